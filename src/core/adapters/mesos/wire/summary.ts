import {
  type Amounts,
  addAmountAt,
  createZeroAmounts,
  isZero,
  NO_AMOUNTS,
  type ResourceNames,
  toFixedPoint,
} from '../../../model/amounts.ts';
import { asObject } from '../../../model/json.ts';

const REVOCABLE_SUFFIX = '_revocable';

function parseScalarsByType(summary: unknown, names: ResourceNames, isRevocable: boolean): Amounts {
  const source = asObject(summary);
  const amounts = createZeroAmounts();
  for (const key in source) {
    const value = source[key];
    // Since 1.9, /roles reports `ports` as a count.
    if (typeof value !== 'number' || key === 'ports' || key.endsWith(REVOCABLE_SUFFIX) !== isRevocable) continue;
    if (value > 0)
      addAmountAt(
        amounts,
        names.register(isRevocable ? key.slice(0, -REVOCABLE_SUFFIX.length) : key),
        toFixedPoint(value),
      );
  }
  return isZero(amounts) ? NO_AMOUNTS : amounts;
}

/** Returns the non-revocable scalars of `{ "cpus": 4, "cpus_revocable": 2, "ports": "[1-2]" }`. */
export const parseScalars = (summary: unknown, names: ResourceNames): Amounts =>
  parseScalarsByType(summary, names, false);

export const parseRevocableScalars = (summary: unknown, names: ResourceNames): Amounts =>
  parseScalarsByType(summary, names, true);

export const isRevocableKey = (key: string): boolean => key.endsWith(REVOCABLE_SUFFIX);
