/** The Capacity Scheduler's user limit, now and as a user allocates. All amounts are in the compared resources only. */
import {
  type Amounts,
  addAmounts,
  countFits,
  getDominantShare,
  isZero,
  NO_AMOUNTS,
  scaleAmounts,
  sumAmounts,
} from '../../../model/amounts.ts';
import { findFirstInteger } from '../../../model/binary-search.ts';
import type { Queue, QueueUser, SchedulerSettings } from '../parsed-state.ts';
import type { PartitionState } from '../partition-state.ts';
import { getQueuePartition, listActiveUsers } from '../queues.ts';
import { compareShares, roundUp, selectCalculatorResources } from '../resource-calculator.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { applyUserWeight, computeFactorLimit, computeSharedLimit } from './user-limit-formula.ts';

interface UserLimitStatus {
  used: Amounts;
  limit: Amounts;
  /** Whether `limit` comes from sharing the queue with other active users, and not from user-limit-factor. */
  isShared: boolean;
}

interface UserLimitProjection extends UserLimitStatus {
  /** How many more containers the limit admits. Infinity if the partition would be full first. */
  containerCount: number;
  /** Whether other users would drop below their limits as this user's usage grows, which in turn changes this limit. */
  isUncertain: boolean;
}

interface UserLimitInputs {
  settings: SchedulerSettings;
  queue: Queue;
  partitionName: string;
  clusterTotal: Amounts;
  partitionTotal: Amounts;
  /** The upper bound for a user of weight 1, before rounding. */
  factorLimit: Amounts;
}

/** The limit is checked before each allocation and not after it, so a user can end one container over it. */
function countContainersUntilOverLimit(clusterTotal: Amounts, used: Amounts, limit: Amounts, shape: Amounts): number {
  const maxShare = Math.max(getDominantShare(limit, clusterTotal), getDominantShare(used, clusterTotal));
  const containerShare = getDominantShare(shape, clusterTotal);
  if (containerShare === 0) return Number.POSITIVE_INFINITY;
  const isOver = (count: number): boolean =>
    compareShares(clusterTotal, addAmounts(used, scaleAmounts(shape, count)), limit) > 0;
  return findFirstInteger(0, Math.ceil(maxShare / containerShare) + 1, isOver);
}

/** Returns the first count that `isOver`, or Infinity past `maxCount`. A shared limit is not monotonic, so steps are small. */
function scanForCountOverLimit(maxCount: number, isOver: (count: number) => boolean): number {
  for (let low = 0, count = 0; low <= maxCount; low = count + 1, count = low + Math.floor(low / 16)) {
    if (isOver(count)) return findFirstInteger(low, count, isOver);
  }
  return Number.POSITIVE_INFINITY;
}

/** The user limit of one queue in one partition. A null user name is a user with no usage in the queue. */
class UserLimitCalculator {
  readonly #inputs: UserLimitInputs;
  readonly #guarantee: Amounts;
  readonly #activeUsers: QueueUser[];
  readonly #activeUsage: Amounts;
  readonly #activeWeight: number;
  /** The sum of all users' dominant shares of the partition. */
  readonly #usageRatio: number;

  constructor(inputs: UserLimitInputs) {
    const { queue, partitionName, partitionTotal } = inputs;
    this.#inputs = inputs;
    this.#guarantee = getQueuePartition(queue, partitionName).guarantee ?? NO_AMOUNTS;
    this.#activeUsers = listActiveUsers(queue);
    this.#activeUsage = sumAmounts(this.#activeUsers, (user) => this.#getUsage(user));
    this.#activeWeight = this.#activeUsers.reduce((sum, user) => sum + user.weight, 0);
    this.#usageRatio = [...queue.users.values()].reduce(
      (sum, user) => sum + getDominantShare(this.#getUsage(user), partitionTotal),
      0,
    );
  }

  getCurrentStatus(userName: string | null): UserLimitStatus & { isOverLimit: boolean } {
    const user = this.#findUser(userName);
    return { ...this.#getStatus(user, NO_AMOUNTS), isOverLimit: this.#isOverLimit(user, NO_AMOUNTS) };
  }

  /** Returns the status after the user has allocated every container that the limit admits. A shared limit grows meanwhile. */
  projectStatus(userName: string | null, roundedShape: Amounts): UserLimitProjection {
    const { settings, clusterTotal, partitionTotal } = this.#inputs;
    const user = this.#findUser(userName);
    const shape = selectCalculatorResources(settings, roundedShape);
    const maxCount = isZero(shape) ? 0 : countFits(partitionTotal, shape) || 0;
    const isOver = (count: number): boolean => this.#isOverLimit(user, scaleAmounts(shape, count));
    // The only active user stays over the limit once past it, so a binary search is exact.
    const bisectForCountOverLimit = (): number =>
      isOver(maxCount) ? findFirstInteger(0, maxCount, isOver) : Number.POSITIVE_INFINITY;
    const containerCount = this.#isOnlyActiveUser(user)
      ? bisectForCountOverLimit()
      : scanForCountOverLimit(maxCount, isOver);
    const added = scaleAmounts(shape, Math.min(containerCount, maxCount));
    const status = this.#getStatus(user, added);

    // The unweighted limit is the same for all active users.
    const limitBefore = this.#computeUnweightedLimit(this.#activeUsers[0], NO_AMOUNTS);
    const limitAfter = this.#computeUnweightedLimit(user, added);
    const isUserOverLimit = (other: QueueUser, limit: Amounts): boolean =>
      compareShares(clusterTotal, this.#getUsage(other), applyUserWeight(settings, limit, other.weight)) > 0;
    const isUnblocked = (other: QueueUser): boolean =>
      other !== user && isUserOverLimit(other, limitBefore) && !isUserOverLimit(other, limitAfter);
    if (!status.isShared || !this.#activeUsers.some(isUnblocked))
      return { ...status, containerCount, isUncertain: false };
    const limit = this.#getMaxLimit(user);
    const upperBound = countContainersUntilOverLimit(clusterTotal, status.used, limit, shape);
    return { ...status, limit, containerCount: Math.max(containerCount, upperBound), isUncertain: true };
  }

  #findUser(name: string | null): QueueUser | undefined {
    return name === null ? undefined : this.#inputs.queue.users.get(name);
  }

  #getUsage(user: QueueUser | undefined): Amounts {
    return selectCalculatorResources(this.#inputs.settings, user?.used.get(this.#inputs.partitionName) ?? NO_AMOUNTS);
  }

  #isOnlyActiveUser(user: QueueUser | undefined): boolean {
    return this.#activeUsers.length === (user?.isActive ? 1 : 0);
  }

  #getMaxLimit(user: QueueUser | undefined): Amounts {
    return applyUserWeight(this.#inputs.settings, this.#inputs.factorLimit, user?.weight ?? 1);
  }

  /** Returns the limit for a weight of 1, once `user` is active and has allocated `added`. */
  #computeUnweightedLimit(user: QueueUser | undefined, added: Amounts): Amounts {
    const { settings, queue, partitionTotal: total, factorLimit } = this.#inputs;
    const used = this.#getUsage(user);
    const ratio = this.#usageRatio - getDominantShare(used, total) + getDominantShare(addAmounts(used, added), total);
    const consumed = roundUp(scaleAmounts(total, ratio * (1 - 1e-9)), settings.minimum);
    const activeUsers = {
      used: addAmounts(this.#activeUsage, user?.isActive ? added : addAmounts(used, added)),
      weight: this.#activeWeight + (user?.isActive ? 0 : (user?.weight ?? 1)),
    };
    const sharedLimit = computeSharedLimit(
      settings,
      queue,
      { total, guarantee: this.#guarantee, consumed },
      activeUsers,
    );
    return compareShares(total, sharedLimit, factorLimit) <= 0 ? sharedLimit : factorLimit;
  }

  #computeLimit(user: QueueUser | undefined, added: Amounts): Amounts {
    return applyUserWeight(this.#inputs.settings, this.#computeUnweightedLimit(user, added), user?.weight ?? 1);
  }

  #isOverLimit(user: QueueUser | undefined, added: Amounts): boolean {
    const used = addAmounts(this.#getUsage(user), added);
    return compareShares(this.#inputs.clusterTotal, used, this.#computeLimit(user, added)) > 0;
  }

  /** The limit of the only active user stays one minimum allocation above the usage, until it reaches the factor limit. */
  #getStatus(user: QueueUser | undefined, added: Amounts): UserLimitStatus {
    const { queue, partitionTotal } = this.#inputs;
    const maxLimit = this.#getMaxLimit(user);
    const canTakeWholeQueue = (queue.userLimitSettings?.minimumPercent ?? 100) >= 100 && (user?.weight ?? 1) >= 1;
    const limit = this.#isOnlyActiveUser(user) || canTakeWholeQueue ? maxLimit : this.#computeLimit(user, added);
    const isShared = compareShares(partitionTotal, limit, maxLimit) < 0;
    return { used: this.#getUsage(user), limit: isShared ? limit : maxLimit, isShared };
  }
}

/** Returns null if no user limit applies or its inputs are unknown. The factor does not apply on a borrowed label. */
export function createUserLimitCalculator(
  { settings, totals }: SchedulerState,
  queue: Queue,
  partition: PartitionState,
  isBorrowing: boolean,
): UserLimitCalculator | null {
  if (!queue.userLimitSettings || !partition.total || !totals.total) return null;
  const partitionName = partition.name;
  const partitionTotal = selectCalculatorResources(settings, partition.total);
  const factorLimit = isBorrowing
    ? partitionTotal
    : computeFactorLimit(settings, queue, getQueuePartition(queue, partitionName), partitionTotal);
  if (!factorLimit || isZero(partitionTotal)) return null;
  const clusterTotal = selectCalculatorResources(settings, totals.total);
  return new UserLimitCalculator({ settings, queue, partitionName, clusterTotal, partitionTotal, factorLimit });
}
