import { getAllocatableColumn, getPartitionColumn } from '../evaluation/columns.ts';
import type { EvaluationContext } from '../evaluation/context.ts';
import { groupLimitsByPartition } from '../evaluation/limits.ts';
import { createTextGetter, resolveField } from '../filter/field.ts';
import { InputError, MissingDataError } from '../model/errors.ts';
import type { ClusterNode } from '../model/node.ts';
import type { NormalizedRequest, ResourceLimit } from '../model/policy.ts';
import type { SpreadConstraint, TaskShape } from '../model/request.ts';
import { countTasksUnderLimits, type LimitedCount } from './limited-count.ts';

export interface PlacementConstraint {
  /** By node index. Null matches every node. */
  filterMatches: readonly boolean[] | null;
  spreads: readonly SpreadConstraint[];
}

interface PartitionPlacement {
  fits: number;
  /** The limit that excludes the next task. */
  bindingLimit: ResourceLimit | null;
}

export interface Placement {
  request: NormalizedRequest;
  /** The most tasks that can start now. */
  fits: number;
  /** The fewest that start, in any order of offers. */
  fitsAtLeast: number;
  /** By node index: how many tasks the node has room for within the constraint, before limits apply. */
  taskCounts: readonly number[];
  /** By name, the partitions that have a node with room. */
  partitions: ReadonlyMap<string, PartitionPlacement>;
}

const NO_CONSTRAINT: PlacementConstraint = { filterMatches: null, spreads: [] };

const sumCounts = (counts: readonly number[]): number => counts.reduce((sum, count) => sum + count, 0);

/** Returns a function for the value of a spread constraint's field on a node. */
export function createSpreadValueGetter(
  { cluster }: EvaluationContext,
  field: string,
): (node: ClusterNode) => string | undefined {
  const resolvedField = resolveField(field, cluster);
  if (resolvedField.kind === 'resource')
    throw new InputError(`spread: name host or an attribute, not ${field}.`, 'spread');
  return createTextGetter(resolvedField);
}

/** A node that lacks the field takes no task, as in Marathon. */
function applySpread(
  context: EvaluationContext,
  taskCounts: readonly number[],
  { field, maxCount }: SpreadConstraint,
): number[] {
  const getValue = createSpreadValueGetter(context, field);
  const countsByValue = new Map<string, number>();
  return taskCounts.map((taskCount, index) => {
    const value = taskCount > 0 ? getValue(context.nodes[index] as ClusterNode) : undefined;
    if (value === undefined) return 0;
    const previousCount = countsByValue.get(value) ?? 0;
    countsByValue.set(value, Math.min(maxCount, previousCount + taskCount));
    return Math.min(maxCount - previousCount, taskCount);
  });
}

/** A host is inside one group of any other field. Two other fields may cross, so the tighter one is only an upper bound. */
function applySpreads(
  context: EvaluationContext,
  taskCounts: readonly number[],
  spreads: readonly SpreadConstraint[],
): { taskCounts: readonly number[]; isExact: boolean } {
  const isByHost = ({ field }: SpreadConstraint): boolean => field.toLowerCase() === 'host';
  const hostCounts = spreads
    .filter(isByHost)
    .reduce((counts, spread) => applySpread(context, counts, spread), taskCounts);
  const otherCounts = spreads
    .filter((spread) => !isByHost(spread))
    .map((spread) => applySpread(context, hostCounts, spread));
  const [tightestCounts = hostCounts] = otherCounts.sort((a, b) => sumCounts(a) - sumCounts(b));
  return { taskCounts: tightestCounts, isExact: otherCounts.length < 2 };
}

/** Returns how many tasks each node has room for, before spreading and limits apply. */
function countTasksByNode(
  context: EvaluationContext,
  shape: TaskShape,
  request: NormalizedRequest,
  filterMatches: readonly boolean[] | null,
): number[] {
  const { policy, nodes } = context;
  const taskCounts = new Array<number>(nodes.length).fill(0);
  if (request.rejection !== null) return taskCounts;
  const requirements = request.comparedAmounts.flatMap((amount, resourceIndex) =>
    amount > 0 ? { amount, allocatable: getAllocatableColumn(context, resourceIndex) } : [],
  );
  for (let index = 0; index < nodes.length; index++) {
    if (filterMatches?.[index] === false) continue;
    let count = Number.POSITIVE_INFINITY;
    for (const { amount, allocatable } of requirements) {
      count = Math.min(count, Math.floor((allocatable[index] as number) / amount));
    }
    if (count === 0) continue;
    const node = nodes[index] as ClusterNode;
    if (Number.isNaN(count)) throw new MissingDataError(`The cluster does not say what is free on ${node.host}.`);
    taskCounts[index] = Math.min(count, policy.getNodeTaskLimit?.(node, shape)?.maxTaskCount ?? count);
  }
  return taskCounts;
}

/** Counts the tasks of `shape` that start: on each node alone, then within the spread constraints, then under the limits. */
export function placeTasks(
  context: EvaluationContext,
  shape: TaskShape,
  { filterMatches, spreads }: PlacementConstraint = NO_CONSTRAINT,
): Placement {
  const { policy, availabilities } = context;
  const request = policy.normalizeRequest(shape);
  const unspreadCounts = countTasksByNode(context, shape, request, filterMatches);
  const indexesWithRoom: number[] = [];
  for (let index = 0; index < unspreadCounts.length; index++)
    if (unspreadCounts[index] !== 0) indexesWithRoom.push(index);
  const partitionColumn = getPartitionColumn(context);
  const { taskCounts, isExact } = applySpreads(context, unspreadCounts, spreads);
  const limitsByPartition = groupLimitsByPartition(policy, request.amounts);

  const partitions = new Map<string, PartitionPlacement>();
  let [fits, fitsAtLeast] = [0, 0];
  for (const [partition, nodeIndexes] of Map.groupBy(indexesWithRoom, (index) => partitionColumn[index] as string)) {
    const limits = limitsByPartition.get(partition) ?? [];
    const applyLimits = (counts: readonly number[]): LimitedCount =>
      countTasksUnderLimits({ nodeIndexes, availabilities, taskCounts: counts }, request.comparedAmounts, limits);
    const { maxCount, minCount, bindingLimit } = applyLimits(taskCounts);
    // Spreading chose its nodes regardless of reservations, so other nodes may admit more tasks under a limit.
    const partitionFits =
      bindingLimit && taskCounts !== unspreadCounts
        ? Math.min(
            applyLimits(unspreadCounts).maxCount,
            sumCounts(nodeIndexes.map((index) => taskCounts[index] as number)),
          )
        : maxCount;
    partitions.set(partition, { fits: partitionFits, bindingLimit });
    fits += partitionFits;
    fitsAtLeast += minCount;
  }
  return { request, fits, fitsAtLeast: isExact ? fitsAtLeast : 0, taskCounts, partitions };
}

export const findBindingLimit = ({ partitions }: Placement): ResourceLimit | null =>
  [...partitions.values()].find(({ bindingLimit }) => bindingLimit)?.bindingLimit ?? null;
