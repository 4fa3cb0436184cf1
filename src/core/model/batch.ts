/** Comparison and grouping of task and node sizes. */
import { type Amounts, getAmount, MEM } from './amounts.ts';

/** A number of tasks, or of nodes, of one size. */
export interface Batch {
  size: Amounts;
  count: number;
}

/** Whether no amount of `size` exceeds that of `capacity`. An unknown amount (NaN) is not compared. */
export function canFit(size: Amounts, capacity: Amounts): boolean {
  for (let index = 0; index < size.length; index++) {
    if ((size[index] as number) > getAmount(capacity, index)) return false;
  }
  return true;
}

export const sumCounts = (items: readonly { count: number }[]): number =>
  items.reduce((sum, { count }) => sum + count, 0);

/** Returns one batch for each distinct size, in order of first appearance. */
export const mergeBatches = (batches: readonly Batch[]): Batch[] =>
  [...Map.groupBy(batches, ({ size }) => size.join()).values()].map((group) => ({
    size: (group[0] as Batch).size,
    count: sumCounts(group),
  }));

export const groupSizes = (sizes: readonly Amounts[]): Batch[] =>
  mergeBatches(sizes.map((size) => ({ size, count: 1 })));

/** Returns the Pareto frontier of `sizes` by descending memory. A task that fits in any size fits in one of these. */
export function listMaximalSizes(sizes: readonly Amounts[]): Amounts[] {
  let maximalSizes: Amounts[] = [];
  for (const size of sizes) {
    if (maximalSizes.some((other) => canFit(size, other))) continue;
    maximalSizes = [...maximalSizes.filter((other) => !canFit(other, size)), size];
  }
  return maximalSizes.sort((a, b) => getAmount(b, MEM) - getAmount(a, MEM));
}
