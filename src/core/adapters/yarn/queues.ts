/** Lookups and edits on the queue tree. */

import { NO_AMOUNTS } from '../../model/amounts.ts';
import type { Queue, QueuePartition, QueueUser, Quota } from './parsed-state.ts';

const createEmptyPartition = (fraction: number, quota: Quota): QueuePartition => ({
  ...quota,
  guaranteeSetting: { fraction, absolute: null },
  maximumSetting: { fraction, absolute: null },
  allocated: NO_AMOUNTS,
  reserved: NO_AMOUNTS,
  pending: NO_AMOUNTS,
  amResources: null,
});

const NO_CAPACITY = createEmptyPartition(0, { guarantee: NO_AMOUNTS, maximum: [0, 0] });
const UNKNOWN_CAPACITY = createEmptyPartition(1, { guarantee: null, maximum: null });

/** A queue that can access a label but has no capacity configured on it has a maximum of zero there. */
export const getQueuePartition = (queue: Queue, partitionName: string): QueuePartition =>
  queue.partitions.get(partitionName) ?? (queue.listsPartitions && queue.parent ? NO_CAPACITY : UNKNOWN_CAPACITY);

/** Returns `queue`, then each of its ancestors up to root. */
export function listQueueAndAncestors(queue: Queue): Queue[] {
  const queues = [];
  for (let current: Queue | null = queue; current; current = current.parent) queues.push(current);
  return queues;
}

export const canAccessPartition = ({ accessibleLabels }: Queue, partitionName: string): boolean =>
  partitionName === '' || accessibleLabels === 'all' || accessibleLabels.has(partitionName);

/** Returns `queue` or its nearest ancestor that runs its maximum number of applications. */
export const findQueueAtRunningLimit = (queue: Queue): Queue | undefined =>
  listQueueAndAncestors(queue).find(({ appCounts, maxRunningApps }) => appCounts.running >= maxRunningApps);

export const listActiveUsers = ({ users }: Queue): QueueUser[] =>
  [...users.values()].filter(({ isActive }) => isActive);

/** Returns a copy of the queue tree in which each queue has the fields that `getOverrides` returns for it. */
export function updateQueues(
  queues: readonly Queue[],
  getOverrides: (queue: Queue, index: number) => Partial<Queue>,
): Queue[] {
  const copies = new Map<Queue | null, Queue>();
  for (const [index, queue] of queues.entries()) {
    copies.set(queue, { ...queue, ...getOverrides(queue, index), parent: copies.get(queue.parent) ?? null });
  }
  return [...copies.values()];
}
