import { type Amounts, getDominantShare, NO_AMOUNTS, type Resources } from '../../model/amounts.ts';
import type { Cluster, ResourceTotals, UnlistedNodeGroup } from '../../model/cluster.ts';
import type { ClusterNode } from '../../model/node.ts';

/** `ResourceTotals` by resource name. Null is unknown in every field. */
export interface SerializedTotals {
  total: Resources | null;
  allocated: Resources | null;
  held: Resources | null;
  idle: Resources | null;
  offerable: Resources | null;
  pending: Resources | null;
}

export function serializeTotals(
  { resourceNames }: Cluster,
  totals: Omit<ResourceTotals, 'pendingTaskCount'>,
): SerializedTotals {
  return {
    total: resourceNames.toResources(totals.total),
    allocated: resourceNames.toResources(totals.allocated),
    held: resourceNames.toResources(totals.held),
    idle: resourceNames.toResources(totals.idle),
    offerable: resourceNames.toResources(totals.offerable),
    pending: resourceNames.toResources(totals.pending),
  };
}

/** Returns the dominant share of `amounts` in the cluster's total, or 0 if either is unknown. */
export const getClusterShare = ({ totals }: Cluster, amounts: Amounts | null): number =>
  getDominantShare(amounts ?? NO_AMOUNTS, totals.total ?? NO_AMOUNTS);

/** Returns the number of nodes in each state, the most frequent state first. */
export function countNodeStates(
  nodes: readonly ClusterNode[],
  unlistedNodes: readonly UnlistedNodeGroup[],
): Record<string, number> {
  const counts = new Map(unlistedNodes.map(({ state, count }) => [state, count]));
  for (const { state } of nodes) counts.set(state, (counts.get(state) ?? 0) + 1);
  return Object.fromEntries([...counts].sort(([, a], [, b]) => b - a));
}
