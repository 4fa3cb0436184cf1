import { type Amounts, type Resources, subtractAmounts, sumAmounts, sumKnownAmounts } from '../../model/amounts.ts';
import type { Demand } from '../../model/demand.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';

export interface WaitTime {
  durationMs: number;
  isLowerBound: boolean;
}

/** A field is null if it is unknown for any demand. */
export interface DemandSum {
  taskCount: number | null;
  amount: Amounts;
  scalable: Amounts | null;
  blocked: Amounts | null;
  /** The longest known wait; null only if none is known. */
  wait: WaitTime | null;
}

/** A `DemandSum` as a query returns it. Null is unknown. */
export interface DemandTotals extends Pick<DemandSum, 'taskCount' | 'wait'> {
  applicationCount: number | null;
  amount: Resources | null;
  scalable: Resources | null;
  blocked: Resources | null;
}

function getLongestWait(demands: readonly Demand[], nowMs: number): WaitTime | null {
  let oldest: Demand | undefined;
  for (const demand of demands) {
    const { waitingSince } = demand;
    if (waitingSince !== null && waitingSince < (oldest?.waitingSince ?? Number.POSITIVE_INFINITY)) oldest = demand;
  }
  if (oldest?.waitingSince == null) return null;
  return {
    durationMs: Math.max(0, nowMs - oldest.waitingSince),
    isLowerBound: oldest.isWaitLowerBound || demands.some(({ waitingSince }) => waitingSince === null),
  };
}

export function sumDemands(demands: readonly Demand[], nowMs: number): DemandSum {
  const amount = sumAmounts(demands, (demand) => demand.amount);
  const scalable = sumKnownAmounts(demands, (demand) => demand.scalable);
  return {
    taskCount: demands.reduce<number | null>(
      (sum, { count }) => (sum === null || count === null ? null : sum + count),
      0,
    ),
    amount,
    scalable,
    blocked: scalable && subtractAmounts(amount, scalable),
    wait: getLongestWait(demands, nowMs),
  };
}

export function buildDemandTotals(
  { cluster: { resourceNames }, capture }: ClusterSnapshot,
  demands: readonly Demand[],
): DemandTotals {
  const { taskCount, amount, scalable, blocked, wait } = sumDemands(demands, capture.fetchedAt);
  return {
    taskCount,
    applicationCount: new Set(demands.map(({ id }) => id)).size,
    amount: resourceNames.toResources(amount),
    scalable: resourceNames.toResources(scalable),
    blocked: resourceNames.toResources(blocked),
    wait,
  };
}
