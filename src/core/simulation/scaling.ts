import { getDominantShare } from '../model/amounts.ts';
import { type Batch, canFit, listMaximalSizes } from '../model/batch.ts';
import { findFirstInteger } from '../model/binary-search.ts';
import { type ScaleOutNodeCounts, type ScalingProblem, UNLIMITED_NODE_COUNT } from '../model/scaling.ts';
import { countRequiredNodes } from './packing.ts';

/** Returns the nodes needed for `taskCounts[i]` tasks of each batch of `problem`, followed by `extraBatches`. */
function countNodesForTasks(
  { batches, freeSizes, nodeSize, isOrderKnown }: ScalingProblem,
  taskCounts: readonly number[],
  extraBatches: readonly Batch[] = [],
): number {
  const oldestFirst = batches
    .map(({ size }, index) => ({ size, count: taskCounts[index] as number }))
    .filter(({ count }) => count > 0);
  const getShare = ({ size }: Batch): number => getDominantShare(size, nodeSize);
  // Of all possible orders, smallest first fragments the nodes most.
  const orders = isOrderKnown
    ? [oldestFirst]
    : [oldestFirst, oldestFirst.toSorted((a, b) => getShare(a) - getShare(b))];
  return countRequiredNodes(
    orders.map((order) => [...order, ...extraBatches]),
    freeSizes,
    nodeSize,
  );
}

function findNodesToAdd(problem: ScalingProblem, taskCounts: readonly number[], nodesForRoom: number): number {
  const { batches } = problem;
  /** Whether there is room for every admitted task, and for one more of each size that a limit excludes. */
  const isRoomSufficient = (nodeCount: number): boolean => {
    const maxCounts = taskCounts.map((count, index) => (nodeCount === 0 && batches[index]?.isHeldByLimit ? 0 : count));
    const admittedCounts = problem.listAdmittedCounts(nodeCount, maxCounts);
    const limitedSizes = batches.flatMap(({ size }, index) =>
      admittedCounts[index] === taskCounts[index] ? [] : [size],
    );
    if (limitedSizes.length === 0) return countNodesForTasks(problem, admittedCounts) <= nodeCount;
    return listMaximalSizes(limitedSizes).every(
      (size) => countNodesForTasks(problem, admittedCounts, [{ size, count: 1 }]) <= nodeCount,
    );
  };
  if (nodesForRoom === 0 || isRoomSufficient(0)) return 0;
  return isRoomSufficient(nodesForRoom - 1) ? findFirstInteger(1, nodesForRoom - 1, isRoomSufficient) : nodesForRoom;
}

function findNodesToLiftLimits(problem: ScalingProblem, taskCounts: readonly number[], nodesForRoom: number): number {
  const isAllAdmitted = (nodeCount: number): boolean =>
    problem.listAdmittedCounts(nodeCount, taskCounts).every((count, index) => count === taskCounts[index]);
  if (isAllAdmitted(nodesForRoom)) return nodesForRoom;
  let high = nodesForRoom + 1;
  while (high < UNLIMITED_NODE_COUNT && !isAllAdmitted(high)) high *= 2;
  return findFirstInteger(Math.max(nodesForRoom + 1, Math.floor(high / 2)), high, isAllAdmitted);
}

/** Tasks that are larger than `problem.nodeSize` are ignored, since no added node could run them. */
export function countNodesToAdd(problem: ScalingProblem): ScaleOutNodeCounts {
  const taskCounts = problem.batches.map(({ size, count }) => (canFit(size, problem.nodeSize) ? count : 0));
  const nodesForRoom = countNodesForTasks(problem, taskCounts);
  return {
    nodesToAdd: findNodesToAdd(problem, taskCounts, nodesForRoom),
    nodesForRoom,
    nodesToLiftLimits: findNodesToLiftLimits(problem, taskCounts, nodesForRoom),
  };
}
