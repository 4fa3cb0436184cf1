import { isZero } from '../../../model/amounts.ts';
import type { Application, Queue } from '../parsed-state.ts';
import { findQueueAtRunningLimit } from '../queues.ts';
import type { SchedulerState } from '../scheduler-state.ts';

/** What keeps an application from being scheduled at all. */
export type AdmissionLimit = 'am-limit' | 'application-count';

/** Adds to `limits` the applications of `queue` whose diagnostics name no limit, but which its counts show as held. */
function inferAdmissionLimits(state: SchedulerState, queue: Queue, limits: Map<Application, AdmissionLimit>): void {
  const apps = state.listApps(queue);
  const listAppsLimitedBy = (limit: AdmissionLimit): Application[] => apps.filter((app) => limits.get(app) === limit);
  const candidates = apps.filter(
    (app) =>
      !limits.has(app) && (app.isAccepted || app.isUnmanaged) && isZero(app.allocated) && !app.status.isActivated,
  );
  const hasRunningLimit = state.scheduler === 'capacity' || findQueueAtRunningLimit(queue);
  const { total, running } = queue.appCounts;
  let nonRunnableCount = hasRunningLimit ? total - running - listAppsLimitedBy('application-count').length : 0;
  const pendingCounts = new Map([...queue.users.values()].map((user) => [user.name, user.pendingAppCount]));
  for (const { user } of listAppsLimitedBy('am-limit')) pendingCounts.set(user, (pendingCounts.get(user) ?? 0) - 1);
  for (const app of candidates.reverse()) {
    const pendingCount = pendingCounts.get(app.user) ?? 0;
    if (nonRunnableCount > 0 && !(pendingCount > 0 && app.status.isAwaitingActivation)) {
      nonRunnableCount--;
      limits.set(app, 'application-count');
    } else if (pendingCount > 0) {
      pendingCounts.set(app.user, pendingCount - 1);
      // No application is activated while the cluster has no resources, which the first node changes.
      if (!app.status.isClusterEmpty) limits.set(app, 'am-limit');
    }
  }
}

/**
 * Diagnostics name no limit for an unmanaged ApplicationMaster or for the Capacity Scheduler's max-parallel-apps. There
 * the queue's counts give the number of held applications, which are the newest of those with no allocation.
 */
export function findAdmissionLimits(state: SchedulerState): Map<Application, AdmissionLimit> {
  const limits = new Map<Application, AdmissionLimit>();
  for (const app of state.apps ?? []) {
    if (app.status.isOverRunningLimit) limits.set(app, 'application-count');
    else if (app.status.isOverAmLimit) limits.set(app, 'am-limit');
  }
  for (const queue of state.leafQueues) inferAdmissionLimits(state, queue, limits);
  return limits;
}
