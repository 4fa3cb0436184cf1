import type { ClusterContext } from '../../evaluation/context.ts';
import type { CacheSlot } from '../../evaluation/result-cache.ts';
import { formatPartitionName } from '../../messages/format.ts';
import { type Amounts, isZero, type Resources, sumAmounts, sumKnownAmounts } from '../../model/amounts.ts';
import type { Cluster, Partition } from '../../model/cluster.ts';
import type { ScalingAdvice } from '../../model/demand.ts';
import { formatFilterTerm } from '../../model/filter-term.ts';
import type { ClusterNode } from '../../model/node.ts';
import { getCountedAmounts } from '../shared/counted-amounts.ts';
import { listFilteredNodes } from '../shared/filtered-nodes.ts';
import { matchesSearch } from '../table/row-options.ts';
import { assessPartition, type PartitionHealth } from './status.ts';

/** A partition, or the part of it that matches a filter. */
interface FilteredPartition extends Omit<Partition, 'offerable' | 'borrowed'> {
  /** Undefined if the filter splits the partition: the scheduler reports these only for a whole partition. */
  offerable: Amounts | null | undefined;
  borrowed: Amounts | null | undefined;
}

export interface PartitionRow extends FilteredPartition, PartitionHealth {
  label: string;
  scaling: ScalingAdvice | undefined;
  nodes: readonly ClusterNode[];
  /** Of the nodes that are neither schedulable nor retired. */
  downNodeCount: number;
  downCapacity: Amounts;
}

export type PartitionTotals = Record<'total' | 'allocated' | 'held' | 'idle' | 'pending', Resources | null>;

const ALL_ROWS: CacheSlot<readonly PartitionRow[]> = { maxEntries: 1 };
const FILTERED_ROWS: CacheSlot<readonly PartitionRow[]> = { maxEntries: 1 };

function buildRow(cluster: Cluster, partition: FilteredPartition, nodes: readonly ClusterNode[]): PartitionRow {
  const downNodes = nodes.filter((node) => node.availability !== 'schedulable' && !node.isRetired);
  const downCapacity = sumAmounts(downNodes, (node) => node.total);
  const { status, priority } = assessPartition(partition, downCapacity, cluster.totals.total ?? []);
  // Spreading `partition` is several times slower, which is measurable at 10,000 partitions.
  return {
    name: partition.name,
    label: formatPartitionName(partition.name),
    nodeCount: partition.nodeCount,
    exclusive: partition.exclusive,
    total: partition.total,
    allocated: partition.allocated,
    held: partition.held,
    idle: partition.idle,
    offerable: partition.offerable,
    borrowed: partition.borrowed,
    pending: partition.pending,
    pendingTaskCount: partition.pendingTaskCount,
    scaling: cluster.getPendingDemand().scaling.get(partition.name),
    nodes,
    downNodeCount: downNodes.length,
    downCapacity,
    status,
    priority,
  };
}

function narrowPartition(partition: FilteredPartition, nodes: readonly ClusterNode[]): FilteredPartition {
  const sumNodes = (field: 'total' | 'allocated' | 'idle'): Amounts =>
    sumAmounts(nodes, (node) => getCountedAmounts(node, field));
  return {
    ...partition,
    nodeCount: nodes.filter((node) => node.availability !== 'excluded').length,
    total: sumNodes('total'),
    allocated: sumNodes('allocated'),
    idle: sumNodes('idle'),
    // The scheduler does not report which nodes have a partition's reserved containers.
    held: partition.held && isZero(partition.held) ? partition.held : null,
    offerable: undefined,
    borrowed: undefined,
  };
}

const comparePriority = (a: PartitionRow, b: PartitionRow): number => b.priority - a.priority;

/** Returns the partitions with a node that matches `filter`, or all if it is blank, by descending priority. */
export function listPartitionRows(context: ClusterContext, filter: string): readonly PartitionRow[] {
  const { cluster, cache } = context;
  const allRows = cache.memoize(ALL_ROWS, '', () => {
    const nodesByPartition = Map.groupBy(cluster.nodes ?? [], (node) => node.partition);
    return cluster.partitions
      .map((partition) => buildRow(cluster, partition, nodesByPartition.get(partition.name) ?? []))
      .sort(comparePriority);
  });
  const filteredNodes = listFilteredNodes(context, filter);
  if (!filteredNodes) return allRows;
  return cache.memoize(FILTERED_ROWS, filter, () => {
    const matchedNodes = new Set(filteredNodes);
    const isMatched = (node: ClusterNode): boolean => matchedNodes.has(node);
    return allRows
      .filter((row) => row.nodes.some(isMatched))
      .map((row) => {
        if (row.nodes.every(isMatched)) return row;
        const nodes = row.nodes.filter(isMatched);
        return buildRow(cluster, narrowPartition(row, nodes), nodes);
      })
      .sort(comparePriority);
  });
}

export const searchPartitionRows = (rows: readonly PartitionRow[], searchWords: readonly string[]): PartitionRow[] =>
  rows.filter((row) => matchesSearch(searchWords, row.label));

export function sumPartitionRows({ resourceNames }: Cluster, rows: readonly PartitionRow[]): PartitionTotals {
  const sumField = (field: keyof PartitionTotals): Resources | null =>
    resourceNames.toResources(sumKnownAmounts(rows, (row) => row[field]));
  return {
    total: sumField('total'),
    allocated: sumField('allocated'),
    held: sumField('held'),
    idle: sumField('idle'),
    pending: sumField('pending'),
  };
}

/** Returns the filter term that matches the nodes of the partition `name`. */
export const formatPartitionTerm = (name: string): string =>
  formatFilterTerm('partition', '=', formatPartitionName(name));
