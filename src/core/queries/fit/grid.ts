/** The fit of a range of task shapes around the requested one. */
import {
  type Amounts,
  addAmounts,
  CPUS,
  fromFixedPoint,
  getAmount,
  MEM,
  type Resources,
  subtractAmounts,
  toFixedPoint,
} from '../../model/amounts.ts';
import type { Params } from '../../model/link.ts';
import { formatSizeParam } from '../../model/quantity.ts';
import type { FitBounds } from '../../simulation/bounds.ts';
import { computeBoundsAfterChange } from '../../simulation/fit-decision.ts';
import { evaluateFit, evaluateOtherSize, type FitEvaluation } from '../../simulation/fit-evaluation.ts';
import type { Placement } from '../../simulation/placement.ts';
import { simulateChanges } from '../../simulation/simulate-changes.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { Query } from '../query.ts';
import { type FitInput, parseFitInput } from './input.ts';

/** An amount on one axis, and the parameter value that requests it. */
interface GridSize {
  value: number;
  param: string;
  isRequested: boolean;
}

/** Every amount excludes the executor's overhead. */
export interface FitGrid {
  cpus: GridSize[];
  mem: GridSize[];
  /** Indexed by `cpus`, then by `mem`. */
  cells: FitBounds[][];
  /** For each axis, the largest shape that fits if the other resources stay as requested. */
  largestShapes: { shape: Resources; params: Params }[];
}

/** Its amounts are in fixed point. */
interface Axis {
  resource: 'cpus' | 'mem';
  resourceIndex: number;
  formatParam(value: number): string;
  sizeCount: number;
  /** The first amount, unless the axis is shifted to include the requested amount. */
  baseAmount: number;
  /** The precision of the search for the largest amount. */
  step: number;
}

const CPU_AXIS: Axis = {
  resource: 'cpus',
  resourceIndex: CPUS,
  formatParam: String,
  sizeCount: 5,
  baseAmount: toFixedPoint(0.5),
  step: toFixedPoint(0.01),
};
const WHOLE_CPU_AXIS: Axis = { ...CPU_AXIS, baseAmount: toFixedPoint(1), step: toFixedPoint(1) };
const MEM_AXIS: Axis = {
  resource: 'mem',
  resourceIndex: MEM,
  formatParam: formatSizeParam,
  sizeCount: 6,
  baseAmount: toFixedPoint(1024),
  step: toFixedPoint(1),
};

/** Returns `baseAmount` times consecutive powers of two. `requestedAmount` replaces the nearest of them. */
function listAxisAmounts({ sizeCount, baseAmount }: Axis, requestedAmount: number): number[] {
  const nearestExponent = requestedAmount > 0 ? Math.round(Math.log2(requestedAmount / baseAmount)) : null;
  const firstExponent =
    nearestExponent === null ? 0 : Math.max(Math.min(0, nearestExponent), nearestExponent - sizeCount + 1);
  return Array.from({ length: sizeCount }, (_, index) =>
    firstExponent + index === nearestExponent ? requestedAmount : Math.ceil(baseAmount * 2 ** (firstExponent + index)),
  );
}

const getAmountsWithoutOverhead = ({ request: { task } }: FitEvaluation): Amounts =>
  subtractAmounts(task.shape.amounts, task.overhead);

/** Evaluates the same request for a task of `amounts` plus the overhead. */
const evaluateAmounts = (evaluation: FitEvaluation, amounts: Amounts): FitEvaluation =>
  evaluateOtherSize(evaluation, addAmounts(amounts, evaluation.request.task.overhead));

/** Returns null if not even one `step` fits, or if the scheduler does not compare the axis's resource. */
function findLargestShape(
  evaluation: FitEvaluation,
  { resource, resourceIndex, step, formatParam }: Axis,
): FitGrid['largestShapes'][number] | null {
  const { resourceNames, overhead } = evaluation.request.task;
  const requestedAmounts = getAmountsWithoutOverhead(evaluation);
  const computePlacementAtStep = (stepCount: number): Placement =>
    evaluateAmounts(evaluation, requestedAmounts.with(resourceIndex, stepCount * step)).placement;
  const smallest = computePlacementAtStep(1);
  if (smallest.fits === 0 || getAmount(smallest.request.comparedAmounts, resourceIndex) === 0) return null;
  const maxAllocatable = evaluation.context.availabilities.reduce(
    (max, { allocatable }, index) =>
      smallest.taskCounts[index] ? Math.max(max, getAmount(allocatable, resourceIndex)) : max,
    0,
  );
  let [low, high, largest] = [1, Math.floor(maxAllocatable / step) + 1, smallest];
  // A binary search that tries `maxAllocatable` first, since that is nearly always the result.
  for (let stepCount = high - 1; high - low > 1; stepCount = Math.floor((low + high) / 2)) {
    const placement = computePlacementAtStep(stepCount);
    if (placement.fits > 0) [low, largest] = [stepCount, placement];
    else high = stepCount;
  }
  return {
    shape: resourceNames.toResources(subtractAmounts(largest.request.amounts, overhead)),
    params: { [resource]: formatParam(fromFixedPoint(low * step)) },
  };
}

/** Returns `WHOLE_CPU_AXIS` if the scheduler rounds half a CPU. */
function selectCpuAxis(evaluation: FitEvaluation): Axis {
  const { amounts } = evaluation.context.policy.normalizeRequest({
    ...evaluation.request.task.shape,
    amounts: getAmountsWithoutOverhead(evaluation).with(CPUS, CPU_AXIS.baseAmount),
  });
  return getAmount(amounts, CPUS) === CPU_AXIS.baseAmount ? CPU_AXIS : WHOLE_CPU_AXIS;
}

async function computeFitGrid(snapshot: ClusterSnapshot, { request, change }: FitInput): Promise<FitGrid> {
  const simulation = await simulateChanges(snapshot, change);
  const evaluation = evaluateFit(simulation.context, request);
  const requestedAmounts = getAmountsWithoutOverhead(evaluation);
  const cpuAxis = selectCpuAxis(evaluation);
  const cpuAmounts = listAxisAmounts(cpuAxis, getAmount(requestedAmounts, CPUS));
  const memAmounts = listAxisAmounts(MEM_AXIS, getAmount(requestedAmounts, MEM));
  const toGridSize = ({ resourceIndex, formatParam }: Axis, amount: number): GridSize => ({
    value: fromFixedPoint(amount),
    param: formatParam(fromFixedPoint(amount)),
    isRequested: amount === getAmount(requestedAmounts, resourceIndex),
  });
  const computeCell = (cpus: number, mem: number): FitBounds =>
    computeBoundsAfterChange(simulation, evaluateAmounts(evaluation, requestedAmounts.with(CPUS, cpus).with(MEM, mem)));
  const largestShapes = [cpuAxis, MEM_AXIS].flatMap((axis) => findLargestShape(evaluation, axis) ?? []);
  return {
    cpus: cpuAmounts.map((amount) => toGridSize(cpuAxis, amount)),
    mem: memAmounts.map((amount) => toGridSize(MEM_AXIS, amount)),
    cells: cpuAmounts.map((cpus) => memAmounts.map((mem) => computeCell(cpus, mem))),
    largestShapes: [...new Map(largestShapes.map((entry) => [JSON.stringify(entry.shape), entry])).values()],
  };
}

export const fitGrid: Query<FitInput, Promise<FitGrid>> = { parseInput: parseFitInput, run: computeFitGrid };
