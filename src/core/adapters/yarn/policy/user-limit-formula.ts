/** The terms of the Capacity Scheduler's UsersManager.computeUserLimit. Results are in the compared resources only. */
import {
  type Amounts,
  addAmounts,
  clampAmounts,
  fromFixedPoint,
  isZero,
  toFixedPoint,
} from '../../../model/amounts.ts';
import type { Queue, Quota, SchedulerSettings } from '../parsed-state.ts';
import { compareShares, roundDown, roundUp, selectCalculatorResources } from '../resource-calculator.ts';

const selectLargerAmounts = (total: Amounts, a: Amounts, b: Amounts): Amounts =>
  compareShares(total, a, b) >= 0 ? a : b;

/** Hadoop stores the factor as a float and truncates the product. */
const multiplyAndFloor = (amounts: Amounts, factor: number): Amounts =>
  amounts.map((amount) => toFixedPoint(Math.floor(fromFixedPoint(amount) * Math.fround(factor))));

const divideAndCeil = (amounts: Amounts, divisor: number): Amounts =>
  amounts.map((amount) => toFixedPoint(Math.ceil(fromFixedPoint(amount) / divisor)));

export const applyUserWeight = ({ minimum }: SchedulerSettings, limit: Amounts, weight: number): Amounts =>
  roundDown(multiplyAndFloor(roundUp(limit, minimum), weight), minimum);

/** Returns what user-limit-factor allows a user of weight 1, before rounding; null if an input is unknown. */
export function computeFactorLimit(
  settings: SchedulerSettings,
  { userLimitSettings }: Queue,
  quota: Quota,
  total: Amounts,
): Amounts | null {
  if (!userLimitSettings || !quota.guarantee) return null;
  const { factor, allowsMaximumWithoutGuarantee } = userLimitSettings;
  const guarantee = selectCalculatorResources(settings, quota.guarantee);
  if (factor < 0 || (isZero(guarantee) && allowsMaximumWithoutGuarantee)) {
    return roundDown(clampAmounts(total, quota.maximum ?? total), settings.minimum);
  }
  return multiplyAndFloor(
    selectLargerAmounts(total, guarantee, selectCalculatorResources(settings, settings.minimum)),
    factor,
  );
}

/** Returns the limit of a queue's only active user. */
export function computeMaxUserLimit(
  settings: SchedulerSettings,
  queue: Queue,
  quota: Quota,
  total: Amounts,
  weight = 1,
): Amounts | null {
  const factorLimit = computeFactorLimit(settings, queue, quota, selectCalculatorResources(settings, total));
  return factorLimit && applyUserWeight(settings, factorLimit, weight);
}

/**
 * Active users share the queue evenly, down to minimum-user-limit-percent each. Returns the share of a user of weight
 * 1, before rounding. `consumed` is the whole queue's usage, and `activeUsers` has the sums over the active users.
 */
export function computeSharedLimit(
  settings: SchedulerSettings,
  queue: Queue,
  { total, guarantee, consumed }: { total: Amounts; guarantee: Amounts; consumed: Amounts },
  activeUsers: { used: Amounts; weight: number },
): Amounts {
  const minimum = selectCalculatorResources(settings, settings.minimum);
  const queueCapacity = selectLargerAmounts(total, selectCalculatorResources(settings, guarantee), minimum);
  const currentCapacity =
    compareShares(total, consumed, queueCapacity) < 0 ? queueCapacity : addAmounts(consumed, minimum);
  const minimumShare = divideAndCeil(
    multiplyAndFloor(currentCapacity, queue.userLimitSettings?.minimumPercent ?? 100),
    100,
  );
  const evenShare = divideAndCeil(addAmounts(activeUsers.used, minimum), activeUsers.weight || 1);
  return selectLargerAmounts(total, evenShare, minimumShare);
}
