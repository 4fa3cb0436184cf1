import {
  type Amounts,
  isZero,
  minAmounts,
  NO_AMOUNTS,
  scaleAmounts,
  subtractAmounts,
  sumAmounts,
  sumKnownAmounts,
  toFixedPoint,
} from '../../../model/amounts.ts';
import { canFit, groupSizes, listMaximalSizes, mergeBatches } from '../../../model/batch.ts';
import type { ScalingAdvice } from '../../../model/demand.ts';
import { hasEndpointFailed } from '../../../model/endpoint.ts';
import { type ScaleOutNodeCounts, type ScalingProblem, UNLIMITED_NODE_COUNT } from '../../../model/scaling.ts';
import type { Simulator } from '../../../model/simulator.ts';
import type { YarnNode } from '../parsed-state.ts';
import { selectCalculatorResources } from '../resource-calculator.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { isSettled } from '../settling.ts';
import { listAdmittedCounts } from './admission.ts';
import type { Backlog } from './backlog.ts';
import { isUnaffectedByNodes } from './causes.ts';
import type { PendingRequest } from './requests.ts';

const MAX_CANDIDATE_SIZES = 20;
/** Each amount of the node that is assumed for a partition that never had one. */
const FALLBACK_NODE_AMOUNT = toFixedPoint(100_000);

interface BacklogAdvice {
  advice: ScalingAdvice;
  /** The part of each request that more nodes would satisfy; null if unknown. */
  scalableAmounts: (Amounts | null)[];
}

const createNodeCounts = (count: number | null): ScaleOutNodeCounts => ({
  nodesToAdd: count,
  nodesForRoom: count,
  nodesToLiftLimits: count,
});

/**
 * Returns the most common node size among those that can run the most of the pending container sizes. Excluded nodes
 * are used if the partition has no schedulable node.
 */
function selectNodeShape({ settings }: SchedulerState, { partition, requests }: Backlog): Amounts | null {
  const listNodeSizes = (availability: YarnNode['availability']): Amounts[] =>
    partition.nodes
      .filter((node) => node.availability === availability && !isZero(node.total))
      .map((node) => node.total);
  const schedulableSizes = listNodeSizes('schedulable');
  const nodeSizes = groupSizes(schedulableSizes.length > 0 ? schedulableSizes : listNodeSizes('excluded'))
    .sort((a, b) => b.count - a.count)
    .map(({ size }) => size);
  const scalableRequests = requests.filter((request) => !isUnaffectedByNodes(request));
  if (nodeSizes.length < 2 || scalableRequests.length === 0) return nodeSizes[0] ?? null;
  const batches = mergeBatches(scalableRequests);
  const candidates = [
    ...nodeSizes.slice(0, MAX_CANDIDATE_SIZES),
    ...listMaximalSizes(nodeSizes).slice(0, MAX_CANDIDATE_SIZES),
  ];
  const fitCounts = candidates.map(
    (candidate) => batches.filter(({ size }) => canFit(size, selectCalculatorResources(settings, candidate))).length,
  );
  return candidates[fitCounts.indexOf(Math.max(...fitCounts))] ?? null;
}

/**
 * A sum gives the size of its containers only if it is one container, or if each is the minimum allocation. A remainder
 * beside a complete list of requests is due to that list's age, and is small.
 */
function isSizeKnown({ settings, apps }: SchedulerState, { request, size, app }: PendingRequest): boolean {
  if (request.shape || request.count === 1) return true;
  if (request.count !== null && canFit(size, settings.minimum)) return true;
  return app === null && apps !== null && apps.length > 0 && apps.every(({ reportsRequests }) => reportsRequests);
}

function buildScalingProblem(
  state: SchedulerState,
  backlog: Backlog,
  scalableCounts: readonly number[],
  nodeShape: Amounts,
): ScalingProblem {
  const { partition, requests } = backlog;
  return {
    nodeSize: selectCalculatorResources(state.settings, nodeShape),
    freeSizes: partition.nodesWithRoom.map(({ idle }) => selectCalculatorResources(state.settings, idle)),
    batches: requests.map(({ size, cause }, index) => ({
      size,
      count: scalableCounts[index] as number,
      // The admission treats other users as satisfied, but the limit that they share holds this request now.
      isHeldByLimit: cause.code === 'user-limit',
    })),
    // Within a queue the oldest request is served first. Between queues any order can occur.
    isOrderKnown: requests.every(({ queue }) => queue === requests[0]?.queue),
    listAdmittedCounts: (addedNodeCount, maxCounts) =>
      listAdmittedCounts(state, backlog, scaleAmounts(nodeShape, addedNodeCount), maxCounts),
  };
}

/** Returns how many containers of each request the limits would admit with an unlimited number of nodes. */
function listScalableCounts(state: SchedulerState, backlog: Backlog, nodeShape: Amounts | null): number[] {
  const nodeSize = nodeShape?.map((amount) => amount || 0) ?? state.resourceNames.all.map(() => FALLBACK_NODE_AMOUNT);
  const maxCounts = backlog.requests.map((request) => (isUnaffectedByNodes(request) ? 0 : request.count));
  return listAdmittedCounts(state, backlog, scaleAmounts(nodeSize, UNLIMITED_NODE_COUNT), maxCounts);
}

export function computeScalingAdvice(state: SchedulerState, backlog: Backlog, simulator: Simulator): BacklogAdvice {
  const { requests } = backlog;
  const { pending } = backlog.partition;
  const nodeShape = selectNodeShape(state, backlog);
  const unknownAdvice = { scalable: null, blocked: null, ...createNodeCounts(null), nodeShape };
  if (requests.length === 0) {
    const nodeCounts = createNodeCounts(isSettled(state) ? 0 : null);
    const advice = pending ? { scalable: NO_AMOUNTS, blocked: NO_AMOUNTS, ...nodeCounts, nodeShape } : unknownAdvice;
    return { advice, scalableAmounts: [] };
  }
  if (['apps', 'nodes'].some((name) => hasEndpointFailed(state.endpoints, name))) {
    return { advice: unknownAdvice, scalableAmounts: requests.map(() => null) };
  }

  const scalableCounts = listScalableCounts(state, backlog, nodeShape);
  const scalableAmounts = requests.map(({ queue, request, count }, index) => {
    const scalableCount = scalableCounts[index] as number;
    if (!queue && scalableCount > 0) return null;
    return request.amount.map((amount) => Math.round((amount / count) * scalableCount));
  });
  const scalableSum = sumKnownAmounts(scalableAmounts, (amounts) => amounts);
  if (!pending || !scalableSum) return { advice: unknownAdvice, scalableAmounts };

  const requested = sumAmounts(requests, ({ request }) => request.amount);
  const blocked = minAmounts(pending, subtractAmounts(requested, scalableSum));
  const countNodes = (): ScaleOutNodeCounts => {
    if (!isSettled(state)) return createNodeCounts(null);
    if (scalableCounts.every((count) => count === 0)) return createNodeCounts(0);
    if (!nodeShape || !requests.every((request) => isSizeKnown(state, request))) return createNodeCounts(null);
    return simulator.countNodesToAdd(buildScalingProblem(state, backlog, scalableCounts, nodeShape));
  };
  return {
    advice: { scalable: subtractAmounts(pending, blocked), blocked, ...countNodes(), nodeShape },
    scalableAmounts,
  };
}
