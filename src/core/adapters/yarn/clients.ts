import { type Amounts, isZero, sumAmounts, sumKnownAmounts } from '../../model/amounts.ts';
import { buildDetailFields, type DetailField } from '../../model/node.ts';
import type { Client } from '../../model/tenant.ts';
import type { Application, Queue, QueueUser } from './parsed-state.ts';
import type { SchedulerState } from './scheduler-state.ts';

const createClient = (queuePath: string, user: string, allocated: Amounts | null, details: DetailField[]): Client => ({
  id: `${user}@${queuePath}`,
  name: user,
  tenants: [queuePath],
  allocated,
  held: null,
  details,
  fitParams: { user },
});

function buildQueueUserClient(state: SchedulerState, queue: Queue, user: QueueUser): Client {
  const names = [...user.used].filter(([, used]) => !isZero(used)).map(([name]) => name);
  const details = buildDetailFields({
    'Active applications': user.activeAppCount,
    'Applications not yet active': user.pendingAppCount || null,
    Weight: user.weight === 1 ? null : user.weight,
    Partitions: state.partitions.size > 1 && names.length > 0 ? { code: 'yarn.detail.partitions', names } : null,
  });
  const allocated = sumAmounts(user.used.values(), (used) => used);
  return createClient(queue.path, user.name, allocated, details);
}

function buildAppOwnerClient(queuePath: string, user: string, apps: readonly Application[]): Client {
  // An application that an ACL hides has no start time, and zero for its allocation.
  const allocated = sumKnownAmounts(apps, (app) => (app.startedAt === null ? null : app.allocated));
  return createClient(queuePath, user, allocated, buildDetailFields({ Applications: apps.length }));
}

/** The Capacity Scheduler lists each queue's users. Under the other schedulers they come from the applications. */
export function listClients(state: SchedulerState): Client[] | null {
  if (state.scheduler === 'capacity' && state.queues.length > 0) {
    return state.leafQueues.flatMap((queue) =>
      [...queue.users.values()].map((user) => buildQueueUserClient(state, queue, user)),
    );
  }
  if (!state.apps) return null;
  const appsByQueue = Map.groupBy(state.apps, (app) => state.findAppQueue(app)?.path ?? app.queueName);
  return [...appsByQueue].flatMap(([queuePath, queueApps]) =>
    [...Map.groupBy(queueApps, (app) => app.user)].map(([user, apps]) => buildAppOwnerClient(queuePath, user, apps)),
  );
}
