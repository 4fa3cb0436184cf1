import {
  type Amounts,
  addAmounts,
  minAmounts,
  NO_AMOUNTS,
  scaleAmounts,
  subtractAmounts,
} from '../../../model/amounts.ts';
import { canFit } from '../../../model/batch.ts';
import { findFirstInteger } from '../../../model/binary-search.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import type { Queue } from '../parsed-state.ts';
import { applyUserWeight, computeMaxUserLimit, computeSharedLimit } from '../policy/user-limit-formula.ts';
import { getQueuePartition } from '../queues.ts';
import { compareShares, selectCalculatorResources } from '../resource-calculator.ts';
import { type AdmissionContext, UsageIndex } from './admission-context.ts';
import type { PendingRequest } from './requests.ts';

function sumReservedByUser(requests: readonly PendingRequest[]): UsageIndex {
  const reserved = new UsageIndex();
  for (const { app, queue, user } of new Map(requests.map((request) => [request.app, request])).values()) {
    if (app && queue) reserved.add(app.reserved, queue, user);
  }
  return reserved;
}

/**
 * Returns a function that gives how many of a request's first `maxCount` containers the user limit admits. The limit is
 * checked before each container, not after it.
 */
export function createUserLimitCounter(
  context: AdmissionContext,
): (request: PendingRequest, queue: Queue, maxCount: number) => number {
  const { state, backlog, partitionTotal, clusterTotal, admitted } = context;
  const { settings } = state;
  const partitionName = backlog.partition.name;
  const reservedByUser = sumReservedByUser(backlog.requests);
  /** By queue, then by user weight. */
  const maxLimits = new Map<Queue, Map<number, Amounts | null>>();

  return ({ user: userName, size, count: requestedCount }, queue, maxCount) => {
    if (userName === null || maxCount === 0) return maxCount;
    const user = queue.users.get(userName);
    const weight = user?.weight ?? 1;
    const quota = context.getQuota(queue);
    const limitsByWeight = getOrCreate(maxLimits, queue, () => new Map<number, Amounts | null>());
    const maxLimit = getOrCreate(limitsByWeight, weight, () =>
      computeMaxUserLimit(settings, queue, quota, partitionTotal, weight),
    );
    if (!maxLimit) return maxCount;

    // A user's reported usage includes reserved containers, which are also among the pending ones.
    const reported = user?.used.get(partitionName) ?? NO_AMOUNTS;
    const reserved = reservedByUser.get(queue, userName);
    const usedBefore = selectCalculatorResources(
      settings,
      addAmounts(subtractAmounts(reported, reserved), admitted.get(queue, userName)),
    );
    const remainingUsers =
      (queue.userLimitSettings?.minimumPercent ?? 100) < 100 ? backlog.getRemainingActiveUsers(queue) : null;
    const isRemainingUser = remainingUsers?.names.has(userName) ?? false;

    /** Returns null if no other user stays active. */
    const computeLimitAmongUsers = (count: number, used: Amounts): Amounts | null => {
      if (!remainingUsers || remainingUsers.names.size === (isRemainingUser ? 1 : 0)) return null;
      const queueUsed = addAmounts(getQueuePartition(queue, partitionName).allocated, admitted.get(queue));
      const othersUsed = subtractAmounts(remainingUsers.used, isRemainingUser ? reported : NO_AMOUNTS);
      const queueFigures = {
        total: selectCalculatorResources(settings, partitionTotal),
        guarantee: quota.guarantee ?? NO_AMOUNTS,
        consumed: selectCalculatorResources(settings, addAmounts(queueUsed, scaleAmounts(size, count))),
      };
      const activeUsers = {
        used: addAmounts(selectCalculatorResources(settings, othersUsed), used),
        weight: remainingUsers.weight + (isRemainingUser ? 0 : weight),
      };
      return applyUserWeight(settings, computeSharedLimit(settings, queue, queueFigures, activeUsers), weight);
    };

    const isOverLimit = (count: number): boolean => {
      const used = addAmounts(usedBefore, scaleAmounts(size, count));
      const stillReserved = addAmounts(
        minAmounts(reserved, scaleAmounts(size, requestedCount - count)),
        subtractAmounts(reserved, scaleAmounts(size, requestedCount)),
      );
      const usedAndReserved = addAmounts(used, stillReserved);
      // Reservations count too. Only one is released for a container, and it must cover the user's whole excess.
      const isExceeded = (limit: Amounts): boolean =>
        compareShares(clusterTotal, used, limit) > 0 ||
        (compareShares(clusterTotal, usedAndReserved, limit) > 0 &&
          !canFit(subtractAmounts(usedAndReserved, limit), size));
      if (isExceeded(maxLimit)) return true;
      const sharedLimit = computeLimitAmongUsers(count, used);
      return sharedLimit !== null && isExceeded(sharedLimit);
    };
    return isOverLimit(maxCount - 1) ? findFirstInteger(0, maxCount - 1, isOverLimit) : maxCount;
  };
}
