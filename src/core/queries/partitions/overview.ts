import { isZero } from '../../model/amounts.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { Query } from '../query.ts';
import { listFilteredNodes } from '../shared/filtered-nodes.ts';
import { countItemsWithPendingDemand } from '../shared/pending-count.ts';
import { buildUnlistedStateGroup, groupNodesByState, type NodeStateGroup } from './node-states.ts';
import { listPartitionRows, type PartitionRow, type PartitionTotals, sumPartitionRows } from './rows.ts';

const MAX_CHART_PARTITIONS = 10;

interface NodeAdvice {
  /** The sum over the partitions whose advice is known. Null instead of 0 if any advice is unknown. */
  nodesToAdd: number | null;
  isNodesToAddLowerBound: boolean;
}

export interface PartitionOverview extends PartitionTotals, NodeAdvice {
  partitionCount: number;
  /** Null if unknown. */
  pendingPartitionCount: number | null;
  /** The totals in the scheduler's own metrics. Null if there are none, or with a filter. */
  reportedTotals: Pick<PartitionTotals, 'total' | 'idle' | 'pending'> | null;
  /** The partitions with the highest priority. */
  chartPartitions: (PartitionTotals & Pick<PartitionRow, 'name' | 'label'>)[];
  nodeStates: NodeStateGroup[];
}

function sumNodeAdvice(rows: readonly PartitionRow[]): NodeAdvice {
  const counts = rows
    .filter(({ pending }) => pending === null || !isZero(pending))
    .map(({ scaling }) => scaling?.nodesToAdd ?? null);
  const knownSum = counts.reduce<number>((sum, count) => sum + (count ?? 0), 0);
  const hasUnknown = counts.includes(null);
  return { nodesToAdd: hasUnknown && knownSum === 0 ? null : knownSum, isNodesToAddLowerBound: hasUnknown };
}

function buildPartitionOverview(snapshot: ClusterSnapshot, { filter }: { filter: string }): PartitionOverview {
  const { cluster, context } = snapshot;
  const { resourceNames, reportedTotals } = cluster;
  const rows = listPartitionRows(context, filter);
  const filteredNodes = listFilteredNodes(context, filter);
  const totals = sumPartitionRows(cluster, rows);
  return {
    ...totals,
    ...sumNodeAdvice(rows),
    pending: filteredNodes ? totals.pending : resourceNames.toResources(cluster.totals.pending),
    partitionCount: rows.length,
    pendingPartitionCount: countItemsWithPendingDemand(rows, filteredNodes !== null || cluster.totals.pending !== null),
    reportedTotals:
      filteredNodes || !reportedTotals
        ? null
        : {
            total: resourceNames.toResources(reportedTotals.total),
            idle: resourceNames.toResources(reportedTotals.idle),
            pending: resourceNames.toResources(reportedTotals.pending),
          },
    chartPartitions: rows
      .slice(0, MAX_CHART_PARTITIONS)
      .map((row) => ({ name: row.name, label: row.label, ...sumPartitionRows(cluster, [row]) })),
    nodeStates: filteredNodes
      ? groupNodesByState(snapshot, filteredNodes)
      : [...groupNodesByState(snapshot, cluster.nodes ?? []), ...cluster.unlistedNodes.map(buildUnlistedStateGroup)],
  };
}

export const partitionOverview: Query<{ filter: string }, PartitionOverview> = {
  parseInput: ({ where = '' }) => ({ filter: where }),
  run: buildPartitionOverview,
};
