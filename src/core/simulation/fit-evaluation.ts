import { type ClusterContext, type EvaluationContext, getEvaluationContext } from '../evaluation/context.ts';
import { matchNodeFilter } from '../evaluation/filter-matches.ts';
import type { Amounts } from '../model/amounts.ts';
import type { Cluster } from '../model/cluster.ts';
import type { FitRequest, TaskShape } from '../model/request.ts';
import { type Placement, type PlacementConstraint, placeTasks } from './placement.ts';

/** A fit request and its placement on one cluster, under the default value of each assumed input. */
export interface FitEvaluation {
  request: FitRequest;
  context: EvaluationContext;
  constraint: PlacementConstraint;
  placement: Placement;
}

export function evaluateFit(clusterContext: ClusterContext, request: FitRequest): FitEvaluation {
  const { requester, filter, task } = request;
  const context = getEvaluationContext(clusterContext, requester, true);
  const constraint = { filterMatches: matchNodeFilter(context, filter), spreads: task.spreads };
  return { request, context, constraint, placement: placeTasks(context, task.shape, constraint) };
}

/** Returns the task's shape after the scheduler's rounding. */
export const getNormalizedShape = ({ request, placement }: FitEvaluation): TaskShape => ({
  ...request.task.shape,
  amounts: placement.request.amounts,
});

/** later: one task fits once resources are freed. never: no node could host one, even if it were empty. */
export function getOutlook({ request, context, constraint, placement }: FitEvaluation): 'fits' | 'later' | 'never' {
  if (placement.fits >= request.task.count) return 'fits';
  // The nodes that have yet to register may be larger, and the maximum allocation follows the largest node.
  if (!context.cluster.isSettled || placement.fits > 0) return 'later';
  const hasPossibleHost =
    placement.request.rejection === null &&
    context.nodes.some(
      (node, index) =>
        constraint.filterMatches?.[index] !== false && context.policy.canEverHost(node, request.task.shape),
    );
  return hasPossibleHost ? 'later' : 'never';
}

/** Evaluates the same request with other `amounts` per task, which include the overhead. */
export function evaluateOtherSize(evaluation: FitEvaluation, amounts: Amounts): FitEvaluation {
  const { request, context, constraint } = evaluation;
  const task = { ...request.task, shape: { ...request.task.shape, amounts } };
  return { ...evaluation, request: { ...request, task }, placement: placeTasks(context, task.shape, constraint) };
}

/** Evaluates the same request on `cluster`, which must count the same nodes in the same order. */
export function evaluateOnVariant(evaluation: FitEvaluation, cluster: Cluster): FitEvaluation {
  const { request, constraint } = evaluation;
  const clusterContext = evaluation.context.clusterContext.getContextFor(cluster);
  const context = getEvaluationContext(clusterContext, request.requester, true);
  return { ...evaluation, context, placement: placeTasks(context, request.task.shape, constraint) };
}
