import {
  type Amounts,
  addAmountAt,
  createZeroAmounts,
  type ResourceNames,
  subtractAmounts,
  sumAmounts,
  toFixedPoint,
} from '../../../model/amounts.ts';
import type { JsonObject } from '../../../model/json.ts';
import { listQuotaSums, type QuotaSumKind } from '../wire/metrics.ts';
import type { Role } from './roles.ts';

/** Sums over all roles, including those that ACLs hide from `/roles`. */
export type QuotaSums = Record<QuotaSumKind, Amounts>;

/** Returns null for a snapshot that was saved without the sums, which has no `master/elected` either. */
export function parseQuotaSums(metrics: JsonObject, resourceNames: ResourceNames): QuotaSums | null {
  if (!('master/elected' in metrics) && listQuotaSums(metrics).length === 0) return null;
  const sums = { guarantee: createZeroAmounts(), limit: createZeroAmounts(), unused_guarantee: createZeroAmounts() };
  for (const [kind, resource, amount] of listQuotaSums(metrics)) {
    // A quota on a resource that no agent has restricts nothing.
    const index = resourceNames.findIndex(resource);
    if (index !== undefined) addAmountAt(sums[kind], index, toFixedPoint(amount));
  }
  return sums;
}

export function subtractVisibleQuota(sums: QuotaSums, roles: ReadonlyMap<string, Role>): QuotaSums {
  const guarantees = sumAmounts(roles.values(), ({ guarantee }) => guarantee);
  const limits = sumAmounts(roles.values(), ({ limit }) =>
    limit.map((amount) => (Number.isFinite(amount) ? amount : 0)),
  );
  return {
    ...sums,
    guarantee: subtractAmounts(sums.guarantee, guarantees),
    limit: subtractAmounts(sums.limit, limits),
  };
}

/** `RegistrarProcess::_registry_size_bytes` fails until the registry is recovered, and a failed gauge is omitted. */
export const isRecoveringRegistry = (metrics: JsonObject): boolean =>
  'master/elected' in metrics && !('registrar/registry_size_bytes' in metrics);
