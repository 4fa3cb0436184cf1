/** How many tasks start under a partition's limits, where the order of offers decides what the limits are charged. */
import { intersectLimits } from '../evaluation/limits.ts';
import { type Amounts, countFits, getAmount, getLimit } from '../model/amounts.ts';
import type { NodeAvailability, ResourceLimit } from '../model/policy.ts';

/** Some nodes of one partition. The two arrays are by node index. */
export interface CandidateNodes {
  nodeIndexes: readonly number[];
  availabilities: readonly NodeAvailability[];
  /** How many tasks each node has room for. */
  taskCounts: readonly number[];
}

export interface LimitedCount {
  /** The bounds over every order of offers. */
  maxCount: number;
  minCount: number;
  /** The limit that excludes the next task. */
  bindingLimit: ResourceLimit | null;
}

/**
 * Returns the most tasks of `taskAmount` that fit in `budget` for one resource. On each node, reservations cover some
 * tasks completely and one in part, and the others are charged in full. The lowest charges first is the best order.
 */
function countMaxWithinBudget(
  { nodeIndexes, availabilities, taskCounts }: CandidateNodes,
  resourceIndex: number,
  taskAmount: number,
  budget: number,
): number {
  let count = 0;
  let fullyChargedCount = 0;
  const partialCharges: number[] = [];
  for (const index of nodeIndexes) {
    const taskCount = taskCounts[index] as number;
    const exemptAmount = getAmount((availabilities[index] as NodeAvailability).allocatableQuotaExempt, resourceIndex);
    const exemptCount = Math.min(taskCount, Math.floor(exemptAmount / taskAmount));
    const hasPartialCharge = exemptCount < taskCount && exemptAmount % taskAmount > 0;
    if (hasPartialCharge) partialCharges.push(taskAmount - (exemptAmount % taskAmount));
    count += exemptCount;
    fullyChargedCount += taskCount - exemptCount - Number(hasPartialCharge);
  }
  let remainingBudget = budget;
  for (const charge of partialCharges.sort((a, b) => a - b)) {
    if (charge > remainingBudget) return count;
    remainingBudget -= charge;
    count++;
  }
  return count + Math.min(fullyChargedCount, Math.floor(remainingBudget / taskAmount));
}

function countMaxUnderLimit(
  candidates: CandidateNodes,
  shape: Amounts,
  limit: ResourceLimit,
  unlimitedCount: number,
): number {
  if (limit.maxTaskCount !== undefined) return Math.min(unlimitedCount, limit.maxTaskCount);
  return shape.reduce((maxCount, taskAmount, resourceIndex) => {
    const budget = getLimit(limit.remaining, resourceIndex);
    if (!(taskAmount * unlimitedCount > budget)) return maxCount;
    return Math.min(maxCount, countMaxWithinBudget(candidates, resourceIndex, taskAmount, budget));
  }, unlimitedCount);
}

export function countTasksUnderLimits(
  candidates: CandidateNodes,
  shape: Amounts,
  limits: readonly ResourceLimit[],
): LimitedCount {
  const { nodeIndexes, availabilities, taskCounts } = candidates;
  const unlimitedCount = nodeIndexes.reduce((sum, index) => sum + (taskCounts[index] as number), 0);
  let maxCount = unlimitedCount;
  let bindingLimit: ResourceLimit | null = null;
  for (const limit of limits) {
    const count = countMaxUnderLimit(candidates, shape, limit, unlimitedCount);
    if (count < maxCount) [maxCount, bindingLimit] = [count, limit];
  }
  if (!bindingLimit) return { maxCount, minCount: maxCount, bindingLimit };

  // In any order, the tasks that reservations cover start, and no other is charged more than its whole shape.
  const budget = intersectLimits(limits.filter((limit) => limit.maxTaskCount === undefined));
  const chargedShape = shape.map((amount, index) =>
    getLimit(budget, index) === Number.POSITIVE_INFINITY ? 0 : amount,
  );
  const exemptCount = nodeIndexes.reduce((sum, index) => {
    const { allocatableQuotaExempt } = availabilities[index] as NodeAvailability;
    return sum + Math.min(taskCounts[index] as number, countFits(allocatableQuotaExempt, chargedShape));
  }, 0);
  return { maxCount, minCount: Math.min(maxCount, exemptCount + countFits(budget, chargedShape)), bindingLimit };
}
