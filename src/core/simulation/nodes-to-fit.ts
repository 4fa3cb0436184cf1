/** The search for the fewest added nodes with which a fit request is satisfied. */
import { findMostCommonNode } from '../evaluation/node-types.ts';
import { countFits } from '../model/amounts.ts';
import type { ClusterNode } from '../model/node.ts';
import { evaluateFit, type FitEvaluation } from './fit-evaluation.ts';
import { findBindingLimit } from './placement.ts';
import { MAX_ADDED_NODES } from './simulate-changes.ts';

/** The search at most doubles a cluster, or adds this many nodes to a smaller one. */
const MIN_SEARCH_LIMIT_NODES = 2000;
const MAX_INTERPOLATION_STEPS = 3;

interface Trial {
  nodeCount: number;
  fits: number;
  evaluation: FitEvaluation;
}

/** The fit is almost linear in the node count, so interpolation converges in a few steps. Bisection bounds the rest. */
function searchNodeCount(
  targetFits: number,
  lower: Trial,
  upper: Trial,
  runTrial: (nodeCount: number) => Trial,
): Trial {
  let [low, high] = [lower, upper];
  for (let step = 0; high.nodeCount - low.nodeCount > 1; step++) {
    const fraction = step < MAX_INTERPOLATION_STEPS ? (targetFits - low.fits) / (high.fits - low.fits) : 0.5;
    const trial = runTrial(
      Math.min(high.nodeCount - 1, low.nodeCount + Math.ceil(fraction * (high.nodeCount - low.nodeCount))),
    );
    if (trial.fits >= targetFits) high = trial;
    else low = trial;
  }
  return high;
}

function findTemplateNode({ context, constraint, request }: FitEvaluation): ClusterNode | null {
  const { policy } = context;
  return findMostCommonNode(
    context.clusterContext,
    constraint.filterMatches,
    (node) =>
      node.availability === 'schedulable' &&
      !node.maintenance &&
      (policy.partition === null || node.partition === policy.partition) &&
      policy.canEverHost(node, request.task.shape),
  );
}

/** Returns the fewest nodes of the most common eligible type that reach the requested count, or the most that nodes can. */
export function findNodesToFit(evaluation: FitEvaluation): (Trial & { template: ClusterNode }) | null {
  const { context, request, placement } = evaluation;
  const { cluster, clusterContext } = context;
  const template = cluster.isSettled && placement.request.rejection === null && findTemplateNode(evaluation);
  if (!template) return null;
  const runTrial = (nodeCount: number): Trial => {
    const grownCluster = cluster.applyChange({ add: { template, count: nodeCount } });
    const result = evaluateFit(clusterContext.getContextFor(grownCluster), request);
    return { nodeCount, fits: result.placement.fits, evaluation: result };
  };

  const requestedCount = request.task.count;
  const maxNodeCount = Math.min(MAX_ADDED_NODES, Math.max(MIN_SEARCH_LIMIT_NODES, context.nodes.length));
  const tasksPerNode = Math.max(1, countFits(template.total, placement.request.comparedAmounts));
  const baseline: Trial = { nodeCount: 0, fits: placement.fits, evaluation };
  let previous = baseline;
  let latest = runTrial(
    Math.min(maxNodeCount, Math.max(1, Math.ceil((requestedCount - baseline.fits) / tasksPerNode))),
  );
  // With no limit, the estimate assumes the most tasks that a node can take, so no smaller count does as well.
  const isEstimateMinimal =
    !findBindingLimit(placement) && latest.fits - baseline.fits > (latest.nodeCount - 1) * tasksPerNode;
  while (latest.fits < requestedCount && latest.nodeCount < maxNodeCount) {
    // Unmet guarantees absorb the first new nodes. In any other case, a fit that did not grow will not grow.
    if (latest.fits === previous.fits && findBindingLimit(latest.evaluation.placement)?.reason !== 'headroom') break;
    previous = latest;
    latest = runTrial(Math.min(maxNodeCount, latest.nodeCount * 2));
  }
  const targetFits = Math.min(requestedCount, latest.fits);
  if (targetFits <= baseline.fits) return null;
  if (isEstimateMinimal && previous === baseline) return { ...latest, template };
  return {
    ...searchNodeCount(targetFits, previous.fits < targetFits ? previous : baseline, latest, runTrial),
    template,
  };
}
