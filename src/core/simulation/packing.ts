import { type Amounts, countFits, getDominantShare, scaleAmounts, subtractAmounts } from '../model/amounts.ts';
import { type Batch, canFit, groupSizes, mergeBatches, sumCounts } from '../model/batch.ts';
import { findFirstInteger } from '../model/binary-search.ts';

/** Above these counts, bin packing replaces the round-robin simulation, whose extra waste is then relatively small. */
const MAX_SIMULATED_TASKS = 5000;
const MAX_SIMULATED_NODES = 500;

/** Places a batch in `bins` by first fit, updating `bins`. Returns the number of tasks that do not fit. */
function fillBins(bins: Batch[], { size, count }: Batch): number {
  let remainingCount = count;
  for (let index = 0, end = bins.length; index < end && remainingCount > 0; index++) {
    const bin = bins[index] as Batch;
    const tasksPerBin = Math.min(remainingCount, countFits(bin.size, size));
    if (bin.count === 0 || !(tasksPerBin > 0)) continue;
    const fullCount = Math.min(bin.count, Math.floor(remainingCount / tasksPerBin));
    remainingCount -= fullCount * tasksPerBin;
    let unusedCount = bin.count - fullCount;
    if (unusedCount > 0 && remainingCount > 0) {
      bins.push({ size: subtractAmounts(bin.size, scaleAmounts(size, remainingCount)), count: 1 });
      remainingCount = 0;
      unusedCount--;
    }
    if (unusedCount > 0) bins.push({ size: bin.size, count: unusedCount });
    bins[index] = { size: subtractAmounts(bin.size, scaleAmounts(size, tasksPerBin)), count: fullCount };
  }
  return remainingCount;
}

/** First-fit decreasing, which is exact for one size and near the optimum for several. */
function countPackedNodes(batches: readonly Batch[], freeSizes: readonly Amounts[], nodeSize: Amounts): number {
  const bins = groupSizes(freeSizes);
  const getShare = ({ size }: Batch): number => getDominantShare(size, nodeSize);
  let nodeCount = 0;
  for (const batch of batches.toSorted((a, b) => getShare(b) - getShare(a))) {
    const remainingCount = fillBins(bins, batch);
    if (remainingCount === 0) continue;
    const addedCount = Math.ceil(remainingCount / countFits(nodeSize, batch.size));
    const addedBins = [{ size: nodeSize, count: addedCount }];
    fillBins(addedBins, { size: batch.size, count: remainingCount });
    bins.push(...addedBins);
    nodeCount += addedCount;
  }
  return nodeCount;
}

/** Whether every task is placed if the nodes take one each in turn, as on successive heartbeats. Mutates `freeSizes`. */
function canPlaceRoundRobin(batches: readonly Batch[], freeSizes: Amounts[]): boolean {
  let nodeIndex = 0;
  for (const { size, count } of batches) {
    for (let placedCount = 0, skippedCount = 0; placedCount < count; nodeIndex = (nodeIndex + 1) % freeSizes.length) {
      const freeSize = freeSizes[nodeIndex] as Amounts;
      if (canFit(size, freeSize)) {
        freeSizes[nodeIndex] = subtractAmounts(freeSize, size);
        placedCount++;
        skippedCount = 0;
      } else if (++skippedCount >= freeSizes.length) return false;
    }
  }
  return true;
}

/**
 * Returns how many empty nodes of `nodeSize` the batches need in addition to `freeSizes`. A scheduler spreads tasks in
 * request order instead of packing them, so small tasks can fragment the room that large ones need; the result holds
 * for each of `orders`, which are permutations of the same batches. One large task after many small ones would need a
 * node for each small one. The packed count is returned then, and the large task later appears as demand of its own.
 */
export function countRequiredNodes(
  orders: readonly (readonly Batch[])[],
  freeSizes: readonly Amounts[],
  nodeSize: Amounts,
): number {
  const batches = mergeBatches(orders[0] ?? []);
  const packedCount = countPackedNodes(batches, freeSizes, nodeSize);
  if (packedCount === 0 || batches.length < 2 || sumCounts(batches) > MAX_SIMULATED_TASKS) return packedCount;
  const usableSizes = freeSizes.filter((freeSize) => batches.some(({ size }) => canFit(size, freeSize)));
  if (packedCount + usableSizes.length > MAX_SIMULATED_NODES) return packedCount;
  const canPlaceAll = (nodeCount: number): boolean => {
    const addedSizes = Array<Amounts>(nodeCount).fill(nodeSize);
    // The added nodes may send their heartbeats before or after the existing nodes.
    return orders.every(
      (order) =>
        canPlaceRoundRobin(order, [...addedSizes, ...usableSizes]) &&
        canPlaceRoundRobin(order, [...usableSizes, ...addedSizes]),
    );
  };
  const maxCount = 2 * packedCount + 3;
  if (canPlaceAll(packedCount) || !canPlaceAll(maxCount)) return packedCount;
  return findFirstInteger(packedCount + 1, maxCount, canPlaceAll);
}
