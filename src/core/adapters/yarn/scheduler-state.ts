import { type Amounts, accumulateAmounts, createZeroAmounts, NO_AMOUNTS } from '../../model/amounts.ts';
import type { ResourceTotals } from '../../model/cluster.ts';
import { createLazyGetter, getOrCreate } from '../../model/lazy.ts';
import type { Application, ParsedState, Queue } from './parsed-state.ts';
import {
  buildPartitionStates,
  computeClusterTotals,
  isAppListComplete,
  type PartitionState,
} from './partition-state.ts';
import { listQueueAndAncestors } from './queues.ts';

/** The parsed state with the indexes that the policy and the diagnosis need. */
export interface SchedulerState extends ParsedState {
  partitions: ReadonlyMap<string, PartitionState>;
  totals: ResourceTotals;
  /** In a simulation, the state that was parsed from the responses. */
  observed?: SchedulerState;
  leafQueues: readonly Queue[];
  /** Returns, by partition, the sum of the children's guarantees that are configured as absolute amounts. */
  getAbsoluteChildGuarantees(queue: Queue): ReadonlyMap<string, Amounts>;
  /** Returns the queues that a full path or a short name can refer to. */
  findQueues(name: string): readonly Queue[];
  findAppQueue(app: Application): Queue | null;
  listApps(queue: Queue): readonly Application[];
  getQueuePending(queue: Queue, partitionName: string): Amounts | null;
}

/** Returns the sums by parent queue, then by partition. */
function sumAbsoluteGuarantees(queues: readonly Queue[]): Map<Queue | null, Map<string, number[]>> {
  const sumsByParent = new Map<Queue | null, Map<string, number[]>>();
  for (const { parent, partitions } of queues) {
    const sums = getOrCreate(sumsByParent, parent, () => new Map<string, number[]>());
    for (const [name, { guaranteeSetting }] of partitions) {
      if (!guaranteeSetting.absolute) continue;
      accumulateAmounts(getOrCreate(sums, name, createZeroAmounts), guaranteeSetting.absolute);
    }
  }
  return sumsByParent;
}

/** A parent's sum includes its descendants' requests. */
function sumRequestsByQueue(appsByQueue: ReadonlyMap<Queue | null, Application[]>): Map<Queue, number[]> {
  const sums = new Map<Queue, number[]>();
  for (const [appQueue, apps] of appsByQueue) {
    const requests = apps.flatMap((app) => app.requests);
    for (const queue of appQueue ? listQueueAndAncestors(appQueue) : []) {
      for (const { amount } of requests) accumulateAmounts(getOrCreate(sums, queue, createZeroAmounts), amount);
    }
  }
  return sums;
}

/** Pass `partitions` to reuse those of an earlier state. */
export function createSchedulerState(
  state: ParsedState,
  partitions: ReadonlyMap<string, PartitionState> = buildPartitionStates(state),
): SchedulerState {
  const { queues, scheduler } = state;
  const leafQueues = queues.filter((queue) => queue.isLeaf);
  const getAbsoluteGuarantees = createLazyGetter(() => sumAbsoluteGuarantees(queues));
  const getQueuesByPath = createLazyGetter(() => Map.groupBy(queues, ({ path }) => path));
  const getQueuesByShortName = createLazyGetter(() =>
    Map.groupBy(queues, ({ path }) => path.slice(path.lastIndexOf('.') + 1)),
  );

  function findQueues(name: string): readonly Queue[] {
    const matches =
      getQueuesByPath().get(name) ?? getQueuesByShortName().get(name) ?? getQueuesByPath().get(`root.${name}`);
    if (!matches) return scheduler === 'fifo' && name === 'root.default' ? queues : [];
    const hasLeafAmongSeveral = matches.length > 1 && matches.some((queue) => queue.isLeaf);
    return hasLeafAmongSeveral ? matches.filter((queue) => queue.isLeaf) : matches;
  }

  function findAppQueue(app: Application): Queue | null {
    const matches = scheduler === 'fifo' ? queues : findQueues(app.queueName);
    return (matches.length === 1 ? matches[0] : matches.find((queue) => queue.users.has(app.user))) ?? null;
  }

  const getAppsByQueue = createLazyGetter(() => Map.groupBy(state.apps ?? [], findAppQueue));
  /** For the schedulers that do not report pending resources by queue. It is valid for one partition only. */
  const getRequestSums = createLazyGetter(() =>
    isAppListComplete(state) && !(scheduler === 'capacity' && partitions.size > 1)
      ? sumRequestsByQueue(getAppsByQueue())
      : null,
  );

  function getQueuePending(queue: Queue, partitionName: string): Amounts | null {
    const reported = queue.partitions.get(partitionName)?.pending ?? null;
    if (scheduler === 'capacity' && queue.partitions.get('')?.pending) return reported ?? NO_AMOUNTS;
    if (!queue.parent || (queue.isLeaf && leafQueues.length === 1))
      return partitions.get(partitionName)?.pending ?? null;
    const sums = getRequestSums();
    return sums ? (sums.get(queue) ?? NO_AMOUNTS) : reported;
  }

  return {
    ...state,
    partitions,
    totals: computeClusterTotals(state, [...partitions.values()]),
    leafQueues,
    getAbsoluteChildGuarantees: (queue) => getAbsoluteGuarantees().get(queue) ?? new Map(),
    findQueues,
    findAppQueue,
    listApps: (queue) => getAppsByQueue().get(queue) ?? [],
    getQueuePending,
  };
}
