/** Combines the nodes, the queues, the applications and the metrics into one record for each partition. */

import {
  type Amounts,
  getAmount,
  isZero,
  MEM,
  minAmounts,
  NO_AMOUNTS,
  subtractAmounts,
  sumAmounts,
  sumKnownAmounts,
} from '../../model/amounts.ts';
import type { Partition, ResourceTotals } from '../../model/cluster.ts';
import { hasPartitions, type ParsedState, type ResourceMetrics, type ResourceRequest } from './parsed-state.ts';
import { type PartitionNodeSummary, subtractReservedAmounts, summarizeNodes } from './partition-nodes.ts';

export interface PartitionState extends Omit<Partition, 'borrowed'>, PartitionNodeSummary {
  /** As the scheduler counts it, which can exceed the free resources. */
  reserved: Amounts | null;
}

const UNKNOWN_NODE_FIELDS = { nodes: [], nodesWithRoom: [], nodeCount: null, headroom: null };
const UNKNOWN_SIZE = { total: null, allocated: null, idle: null, offerable: null };

/** Whether `apps` has every live application, each with its requests. */
export function isAppListComplete({ apps, metrics, queues, nodes }: ParsedState): boolean {
  if (!apps?.every((app) => app.reportsRequests) || apps.length < (metrics.liveAppCount ?? 0)) return false;
  const pendingCount = queues[0]?.pendingContainerCount ?? metrics.root?.pendingContainerCount ?? 0;
  if (pendingCount > 0 && !apps.some((app) => app.requests.length > 0)) return false;
  const hasAllocation =
    nodes?.some((node) => !isZero(node.allocated)) || !isZero(queues[0]?.partitions.get('')?.allocated ?? NO_AMOUNTS);
  return apps.length > 0 || !hasAllocation;
}

const countContainers = (requests: readonly ResourceRequest[]): number | null =>
  requests.some(({ count }) => count === null) ? null : requests.reduce((sum, { count }) => sum + (count ?? 0), 0);

/** With labels, the root total and "available" of releases before 2.10 and 3.1 belong to no partition. */
function getPartitionMetrics(
  { metrics, scheduler }: ParsedState,
  name: string,
  partitionCount: number,
): Partial<ResourceMetrics> {
  const ownMetrics = hasPartitions(scheduler) ? metrics.byPartition.get(name) : undefined;
  if (ownMetrics) return ownMetrics;
  if (name !== '') {
    // A partition's metrics are created when it is first used.
    const isUnused = metrics.byPartition.size > 0 && name !== 'default';
    return isUnused ? { reserved: NO_AMOUNTS, pending: NO_AMOUNTS, pendingContainerCount: 0 } : {};
  }
  if (partitionCount === 1 || (metrics.acrossPartitions && !metrics.isRootAcrossPartitions)) return metrics.root ?? {};
  return metrics.isRootAcrossPartitions ? {} : { ...metrics.root, total: null };
}

/** Metrics do not follow a node that changes its label, and their totals then add up to more than the cluster's. */
function hasStaleMetrics({ nodes, queues, metrics }: ParsedState, partitions: readonly PartitionState[]): boolean {
  if (nodes || queues.length > 0 || !metrics.acrossPartitions) return false;
  const sum = sumAmounts(partitions, ({ total }) => total ?? NO_AMOUNTS);
  return getAmount(sum, MEM) > getAmount(metrics.acrossPartitions.total, MEM);
}

export function buildPartitionStates(state: ParsedState): Map<string, PartitionState> {
  const { metrics, scheduler } = state;
  const root = state.queues[0];
  const isPartitioned = hasPartitions(scheduler);
  const hasQueuePending = scheduler === 'capacity' && !!root?.partitions.get('')?.pending;
  const nodesByPartition = Map.groupBy(state.nodes ?? [], (node) => node.partition);
  const requestsByPartition = Map.groupBy(
    (state.apps ?? []).flatMap((app) => app.requests),
    (request) => (isPartitioned ? request.partition : ''),
  );
  const hasAllApps = isAppListComplete(state);
  const labelSources = [nodesByPartition, state.labels, root?.partitions, metrics.byPartition, requestsByPartition];
  const labels = [
    ...labelSources.flatMap((source) => [...(source?.keys() ?? [])]),
    ...state.queues.map((queue) => queue.defaultLabel),
  ];
  const names = new Set(['', ...(isPartitioned ? labels : [])]);
  /** Where queues report usage by partition, they omit a partition that was never used. */
  const omittedAmounts = hasQueuePending ? NO_AMOUNTS : null;

  function computePendingTotals(
    name: string,
    partitionMetrics: Partial<ResourceMetrics>,
  ): Pick<PartitionState, 'pending' | 'pendingTaskCount'> {
    const requests = requestsByPartition.get(name) ?? [];
    const requested = sumAmounts(requests, ({ amount }) => amount);
    const queuePending = root?.partitions.get(name)?.pending ?? omittedAmounts;
    const reported = (hasQueuePending ? queuePending : partitionMetrics.pending) ?? null;
    // Only the requests give GPUs and container counts, so they are preferred if they agree with the reported sum.
    const isConsistent = reported
      ? getAmount(reported, MEM) === getAmount(requested, MEM) && (hasAllApps || !isZero(requested))
      : hasAllApps;
    const pending = isConsistent && !hasQueuePending ? requested : (reported ?? queuePending);
    if (pending && isZero(pending)) return { pending, pendingTaskCount: 0 };
    const containerCount =
      (isConsistent ? countContainers(requests) : null) ??
      (name === '' ? root?.pendingContainerCount : null) ??
      partitionMetrics.pendingContainerCount ??
      null;
    return { pending, pendingTaskCount: pending && containerCount === 0 ? null : containerCount };
  }

  function buildPartitionState(name: string): PartitionState {
    const rootUsage = root?.partitions.get(name);
    const partitionMetrics = getPartitionMetrics(state, name, names.size);
    const reserved =
      rootUsage?.reserved ?? omittedAmounts ?? partitionMetrics.reserved ?? (scheduler === 'fifo' ? NO_AMOUNTS : null);
    const exclusive = name === '' ? null : (state.labels.get(name)?.exclusive ?? null);
    const base = { name, exclusive, reserved, ...computePendingTotals(name, partitionMetrics) };
    if (state.nodes) return { ...base, ...summarizeNodes(state, nodesByPartition.get(name) ?? [], reserved) };

    const total = state.schedulerTotals.get(name) ?? state.labels.get(name)?.total ?? partitionMetrics.total ?? null;
    const queueAllocated = root?.reportsUsage ? rootUsage?.allocated : undefined;
    // Queues that report no partitions omit the containers on labelled nodes.
    const preferredAllocated = scheduler === 'capacity' && !hasQueuePending ? partitionMetrics.allocated : undefined;
    const allocated = preferredAllocated ?? queueAllocated ?? omittedAmounts ?? partitionMetrics.allocated ?? null;
    const free = total && allocated && subtractAmounts(total, allocated);
    return { ...base, ...UNKNOWN_NODE_FIELDS, total, allocated, ...subtractReservedAmounts(free, free, reserved) };
  }

  const partitions = [...names].sort().map(buildPartitionState);
  const isStale = hasStaleMetrics(state, partitions);
  return new Map(
    partitions.map((partition) => [partition.name, isStale ? { ...partition, ...UNKNOWN_SIZE } : partition]),
  );
}

export function computeClusterTotals(state: ParsedState, partitions: readonly PartitionState[]): ResourceTotals {
  // A label with no reported size and no allocation is omitted, like one that no response names.
  const sizedPartitions = partitions.filter(
    ({ name, total, allocated }) => name === '' || total || !allocated || !isZero(allocated),
  );
  const sumField = (key: Exclude<keyof ResourceTotals, 'pendingTaskCount'>): Amounts | null =>
    sumKnownAmounts(key === 'pending' ? partitions : sizedPartitions, (partition) => partition[key]);
  const pendingTaskCount = partitions.reduce((sum, partition) => sum + (partition.pendingTaskCount ?? Number.NaN), 0);
  const totals: ResourceTotals = {
    total: sumField('total'),
    allocated: sumField('allocated'),
    held: sumField('held'),
    idle: sumField('idle'),
    offerable: sumField('offerable'),
    pending: sumField('pending'),
    pendingTaskCount: Number.isNaN(pendingTaskCount) ? null : pendingTaskCount,
  };
  if (state.nodes || !state.metrics.acrossPartitions) return totals;

  // Without the node list, some partitions may be known only through the sums across all partitions.
  const { total, allocated, reserved } = state.metrics.acrossPartitions;
  const free = subtractAmounts(total, allocated);
  const held = reserved && minAmounts(reserved, free);
  const idle = subtractAmounts(free, held ?? NO_AMOUNTS);
  const hasUnlistedPartition =
    state.queues.length === 0 && getAmount(total, MEM) > getAmount(totals.total ?? NO_AMOUNTS, MEM);
  return {
    ...totals,
    total,
    allocated,
    held,
    idle,
    offerable: idle,
    ...(hasUnlistedPartition && { pending: null, pendingTaskCount: null }),
  };
}
