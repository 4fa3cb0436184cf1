import { type Amounts, NO_AMOUNTS, sumAmounts } from '../../../model/amounts.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import type { Queue } from '../parsed-state.ts';
import type { PartitionState } from '../partition-state.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { type DiagnosedRequest, isUnaffectedByNodes } from './causes.ts';

/** The users of a queue who will still be active once a partition's demand is met. */
interface RemainingActiveUsers {
  names: ReadonlySet<string>;
  /** Their usage in that partition. */
  used: Amounts;
  weight: number;
}

/** The pending requests of one partition. */
export interface Backlog {
  partition: PartitionState;
  requests: readonly DiagnosedRequest[];
  getRemainingActiveUsers(queue: Queue): RemainingActiveUsers;
}

function findRemainingActiveUsers(
  queue: Queue,
  partition: PartitionState,
  queueRequests: readonly DiagnosedRequest[],
): RemainingActiveUsers {
  const unmetRequests = queueRequests.filter(
    (request) => !request.admissionLimit && (request.partition !== partition || isUnaffectedByNodes(request)),
  );
  const names = new Set(unmetRequests.flatMap(({ user }) => (user !== null && queue.users.has(user) ? [user] : [])));
  const users = [...names].flatMap((name) => queue.users.get(name) ?? []);
  return {
    names,
    used: sumAmounts(users, ({ used }) => used.get(partition.name) ?? NO_AMOUNTS),
    weight: users.reduce((sum, { weight }) => sum + weight, 0),
  };
}

/** Each backlog assumes that no other partition gets nodes, so its advice holds on its own. */
export function listBacklogs(state: SchedulerState, requests: readonly DiagnosedRequest[]): Backlog[] {
  const requestsByPartition = Map.groupBy(requests, ({ partition }) => partition);
  const requestsByQueue = Map.groupBy(requests, ({ queue }) => queue);
  return [...state.partitions.values()].map((partition) => {
    const usersByQueue = new Map<Queue, RemainingActiveUsers>();
    return {
      partition,
      requests: requestsByPartition.get(partition) ?? [],
      getRemainingActiveUsers: (queue) =>
        getOrCreate(usersByQueue, queue, () =>
          findRemainingActiveUsers(queue, partition, requestsByQueue.get(queue) ?? []),
        ),
    };
  });
}
