import { type Amounts, addAmounts, getAmount, getLimit, isZero, NO_AMOUNTS } from '../../../model/amounts.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import type { Queue, Quota } from '../parsed-state.ts';
import { createQuotaResolver, type KnownQuota } from '../policy/quotas.ts';
import { getQueuePartition, listQueueAndAncestors } from '../queues.ts';
import { selectCalculatorResources, selectEnforcedResources, UNLIMITED } from '../resource-calculator.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import type { Backlog } from './backlog.ts';

/** Sums of amounts by queue, or by queue and user. */
export class UsageIndex {
  readonly #sums = new Map<Queue, Map<string | null, Amounts>>();

  get(queue: Queue, user: string | null = null): Amounts {
    return this.#sums.get(queue)?.get(user) ?? NO_AMOUNTS;
  }

  add(amounts: Amounts, queue: Queue, user: string | null = null): void {
    getOrCreate(this.#sums, queue, () => new Map()).set(user, addAmounts(this.get(queue, user), amounts));
  }
}

/** A partition after a simulated growth, while its backlog is admitted. */
export interface AdmissionContext {
  state: SchedulerState;
  backlog: Backlog;
  hasGrown: boolean;
  partitionTotal: Amounts;
  /** In the compared resources. */
  clusterTotal: Amounts;
  /** The containers admitted so far. A parent queue's sum includes its descendants'. */
  admitted: UsageIndex;
  /** Returns the quota that the queue's settings give at `partitionTotal`. */
  computeQuota(queue: Queue): KnownQuota;
  /** Returns the reported quota if the partition has not grown. An unknown guarantee stays unknown. */
  getQuota(queue: Queue): Quota;
  /** Returns what `queue` may still allocate under its own and its ancestors' maximums. */
  getHeadroom(queue: Queue): Amounts;
}

export function createAdmissionContext(state: SchedulerState, backlog: Backlog, growth: Amounts): AdmissionContext {
  const { settings } = state;
  const { partition } = backlog;
  const hasGrown = !isZero(growth);
  const partitionTotal = addAmounts(partition.total ?? NO_AMOUNTS, growth);
  const clusterTotal = selectCalculatorResources(
    settings,
    addAmounts(state.totals.total ?? partition.total ?? NO_AMOUNTS, growth),
  );
  const admitted = new UsageIndex();
  const computeQuota = createQuotaResolver(state, partition.name, partitionTotal);
  const getQuota = (queue: Queue): Quota => {
    const reported = getQueuePartition(queue, partition.name);
    if (!hasGrown) return reported;
    const quota = computeQuota(queue);
    return reported.guarantee ? quota : { guarantee: null, maximum: quota.maximum };
  };
  const getHeadroom = (leaf: Queue): Amounts =>
    listQueueAndAncestors(leaf).reduce((headroom: Amounts, queue) => {
      const used = addAmounts(getQueuePartition(queue, partition.name).allocated, admitted.get(queue));
      const maximum = selectEnforcedResources(settings, getQuota(queue).maximum ?? UNLIMITED);
      return partitionTotal.map((_, index) =>
        Math.min(getLimit(headroom, index), Math.max(0, getLimit(maximum, index) - getAmount(used, index))),
      );
    }, UNLIMITED);
  return { state, backlog, hasGrown, partitionTotal, clusterTotal, admitted, computeQuota, getQuota, getHeadroom };
}
