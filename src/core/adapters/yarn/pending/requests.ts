import {
  type Amounts,
  accumulateAmounts,
  CPUS,
  countFits,
  createZeroAmounts,
  getAmount,
  isZero,
  MEM,
  NO_AMOUNTS,
  subtractAmounts,
  sumAmounts,
} from '../../../model/amounts.ts';
import type { Batch } from '../../../model/batch.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import type { Application, Queue, ResourceRequest } from '../parsed-state.ts';
import { createUnsizedRequest } from '../parsing/apps.ts';
import type { PartitionState } from '../partition-state.ts';
import { listActiveUsers } from '../queues.ts';
import { selectCalculatorResources } from '../resource-calculator.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { type AdmissionLimit, findAdmissionLimits } from './admission-limits.ts';

/** An application's pending request, or the part of a queue's demand that no listed application accounts for. */
export interface PendingRequest {
  app: Application | null;
  queue: Queue | null;
  user: string | null;
  partition: PartitionState;
  request: ResourceRequest;
  /** One container, in the compared resources. It and `count` are estimates if the request has no shape. */
  size: Amounts;
  count: number;
  admissionLimit: AdmissionLimit | null;
}

/** A request with no shape or count is divided into the largest possible number of containers. */
function estimateBatch({ settings }: SchedulerState, { shape, count, amount }: ResourceRequest): Batch {
  if (shape && count) return { size: selectCalculatorResources(settings, shape), count };
  const minimumCpus = getAmount(amount, CPUS) > 0 ? getAmount(settings.minimum, CPUS) : 0;
  const maxCount = countFits(amount, [minimumCpus, getAmount(settings.minimum, MEM)]);
  const containerCount = count || (Number.isFinite(maxCount) ? Math.max(1, maxCount) : 1);
  const averageSize = amount.map((sum) => Math.floor(sum / containerCount) || 0);
  return { size: selectCalculatorResources(settings, averageSize), count: containerCount };
}

/** Returns the applications' requests, oldest first, and then the demand that they do not account for. */
export function listPendingRequests(state: SchedulerState): PendingRequest[] {
  const requests: PendingRequest[] = [];
  const getPartition = (name: string): PartitionState =>
    (state.partitions.get(name) ?? state.partitions.get('')) as PartitionState;
  const addRequest = (
    request: ResourceRequest,
    owner: Pick<PendingRequest, 'app' | 'queue' | 'user' | 'admissionLimit'>,
  ): void => {
    requests.push({ ...owner, request, partition: getPartition(request.partition), ...estimateBatch(state, request) });
  };

  const admissionLimits = findAdmissionLimits(state);
  const listedSums = new Map<Queue | null, Map<PartitionState, number[]>>();
  for (const app of state.apps ?? []) {
    const queue = state.findAppQueue(app);
    for (const request of app.requests) {
      const partition = getPartition(request.partition);
      // The application list may be older than the queues' figures.
      const queuePending = queue && state.getQueuePending(queue, partition.name);
      if (queuePending && isZero(queuePending)) continue;
      addRequest(request, { app, queue, user: app.user, admissionLimit: admissionLimits.get(app) ?? null });
      const queueSums = getOrCreate(listedSums, queue, () => new Map<PartitionState, number[]>());
      accumulateAmounts(getOrCreate(queueSums, partition, createZeroAmounts), request.amount);
    }
  }

  const constraints = new Map(
    requests.flatMap(({ queue, request }) => (request.constraint ? [[queue, request.constraint]] : [])),
  );
  const addUnlistedDemand = (
    queue: Queue | null,
    partition: PartitionState,
    amount: Amounts,
    isWholeDemand: boolean,
  ): void => {
    if (!(getAmount(amount, MEM) > 0)) return;
    const count = isWholeDemand && partition.name === '' ? queue?.pendingContainerCount : null;
    const activeUsers = queue ? listActiveUsers(queue) : [];
    const user = activeUsers.length === 1 ? (activeUsers[0]?.name ?? null) : null;
    // Before 3.5 a queue's pending resources still include the containers allocated to a constrained request.
    const constraint = (queue && constraints.get(queue)) ?? null;
    const request = { ...createUnsizedRequest(partition.name, amount, count || null), constraint };
    addRequest(request, { app: null, queue, user, admissionLimit: null });
  };

  const queuesWithUnknownPending: Queue[] = [];
  for (const queue of state.leafQueues) {
    for (const name of queue.partitions.keys()) {
      const partition = getPartition(name);
      const queuePending = state.getQueuePending(queue, name);
      const listed = listedSums.get(queue)?.get(partition);
      if (queuePending)
        addUnlistedDemand(queue, partition, subtractAmounts(queuePending, listed ?? NO_AMOUNTS), !listed);
      else queuesWithUnknownPending.push(queue);
    }
  }

  const requestsByPartition = Map.groupBy(requests, ({ partition }) => partition);
  const fallbackQueue = queuesWithUnknownPending.length === 1 ? (queuesWithUnknownPending[0] as Queue) : null;
  for (const partition of state.partitions.values()) {
    const attributed = sumAmounts(requestsByPartition.get(partition) ?? [], ({ request }) => request.amount);
    const unattributed = subtractAmounts(partition.pending ?? NO_AMOUNTS, attributed);
    addUnlistedDemand(fallbackQueue, partition, unattributed, !listedSums.has(fallbackQueue));
  }
  return requests;
}
