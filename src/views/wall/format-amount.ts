import { formatAmount, formatNumber, type Rounding, UNKNOWN_TEXT } from '../../core/messages/format.ts';
import type { Resources } from '../../core/model/amounts.ts';
import { isSizeResource } from '../../core/model/amounts.ts';
import type { Summary } from '../../core/queries/summary/types.ts';
import { getResourceAmount } from '../../features/amount.tsx';

/** Drops decimals that are unreadable at a distance. Rounds down, so that capacity is never overstated. */
export const floorLargeValue = (value: number): number => (value >= 100 ? Math.floor(value) : value);

/** Formats a size with its unit, and a count without one. */
export function formatCompactAmount(
  amounts: Resources | null,
  resource: string,
  { terminology }: Summary,
  rounding: Rounding = 'down',
): string {
  const value = getResourceAmount(amounts, resource);
  if (value === null) return UNKNOWN_TEXT;
  return isSizeResource(resource) && value > 0
    ? formatAmount(resource, value, terminology, rounding)
    : formatNumber(floorLargeValue(value));
}
