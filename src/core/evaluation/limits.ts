import {
  type Amounts,
  addAmounts,
  clampAmounts,
  combineAmounts,
  getLimit,
  NO_AMOUNTS,
  subtractAmounts,
} from '../model/amounts.ts';
import type { SchedulingPolicy } from '../model/cluster.ts';
import { createLazyGetter, getOrCreate } from '../model/lazy.ts';
import type { ClusterNode } from '../model/node.ts';
import type { NodeAvailability, ResourceLimit } from '../model/policy.ts';

export const groupLimitsByPartition = (policy: SchedulingPolicy, shape: Amounts | null): Map<string, ResourceLimit[]> =>
  Map.groupBy(policy.listLimits(shape), (limit) => limit.partition);

/** Returns what remains under all of `limits`. */
export const intersectLimits = (limits: readonly ResourceLimit[]): Amounts =>
  limits.reduce<Amounts>(
    (intersection, { remaining }) =>
      combineAmounts(intersection, remaining, (_a, _b, index) =>
        Math.min(getLimit(intersection, index), getLimit(remaining, index)),
      ),
    NO_AMOUNTS,
  );

/** Returns a function for the most that one node can offer. Under a limit these amounts overlap, and do not add up. */
export function createOfferableGetter(
  policy: SchedulingPolicy,
): (node: ClusterNode, availability: Pick<NodeAvailability, 'available' | 'quotaExempt'>) => Amounts {
  const getLimits = createLazyGetter(() => groupLimitsByPartition(policy, null));
  const remainingByPartition = new Map<string, Amounts>();
  return ({ partition }, { available, quotaExempt }) => {
    const remaining = getOrCreate(remainingByPartition, partition, () =>
      intersectLimits(getLimits().get(partition) ?? []),
    );
    if (remaining.length === 0) return available;
    return addAmounts(clampAmounts(subtractAmounts(available, quotaExempt), remaining), quotaExempt);
  };
}
