/** Changes that make more tasks fit. Each gain is measured by evaluating the fit again after the change. */
import { CPUS, fromFixedPoint, getAmount, isZero, MEM } from '../model/amounts.ts';
import { getLabelKey, type Message } from '../model/message.ts';
import type { ClusterNode } from '../model/node.ts';
import type { Bound } from '../model/note.ts';
import { computeFitBounds } from './bounds.ts';
import { evaluateFit, evaluateOtherSize, type FitEvaluation } from './fit-evaluation.ts';
import { findNodesToFit } from './nodes-to-fit.ts';
import { findBindingLimit } from './placement.ts';

export interface Remedy {
  kind: string;
  message: Message;
  detail: Message;
  /** How many more tasks fit. */
  gain: number;
  bound: Bound;
  /** The same change as a part of a fit request, if a request can express it. */
  change:
    | { type: 'add-nodes'; template: ClusterNode; count: number }
    | { type: 'resize-task'; resource: 'cpus' | 'mem'; value: number }
    | null;
}

const MAX_REMEDIES = 6;
const SHRINK_FRACTIONS = [0.75, 0.5];
/** `step` is in fixed point: 1 MiB and 0.01 CPUs. */
const SHRINKABLE_RESOURCES = [
  { resource: 'mem', index: MEM, step: 1000 },
  { resource: 'cpus', index: CPUS, step: 10 },
] as const;

const measureGain = (before: FitEvaluation, after: FitEvaluation): Pick<Remedy, 'gain' | 'bound'> => ({
  gain: after.placement.fits - before.placement.fits,
  bound: computeFitBounds(after).bound,
});

function listAddNodesRemedy(evaluation: FitEvaluation): Remedy[] {
  const result = findNodesToFit(evaluation);
  if (!result) return [];
  const { template, nodeCount } = result;
  return [
    {
      kind: 'add-nodes',
      message: { code: 'remedy.add-nodes', nodeCount, host: template.host },
      detail: { code: 'remedy.node-size', amounts: template.total },
      ...measureGain(evaluation, result.evaluation),
      change: { type: 'add-nodes', template, count: nodeCount },
    },
  ];
}

/** Lists the smallest reduction of CPUs or memory with which all tasks fit, or else the one that gains the most. */
function listShrinkRemedy(evaluation: FitEvaluation): Remedy[] {
  const { shape, overhead, count } = evaluation.request.task;
  if (!isZero(overhead)) return [];
  const candidates: Remedy[] = [];
  for (const fraction of SHRINK_FRACTIONS) {
    for (const { resource, index, step } of SHRINKABLE_RESOURCES) {
      const originalAmount = getAmount(shape.amounts, index);
      const reducedAmount = Math.floor((originalAmount * fraction) / step) * step;
      if (reducedAmount === 0) continue;
      const reduced = evaluateOtherSize(evaluation, shape.amounts.with(index, reducedAmount));
      const value = fromFixedPoint(getAmount(reduced.placement.request.amounts, index));
      const remedy: Remedy = {
        kind: 'shrink',
        message: { code: 'remedy.shrink-task', resource, value },
        detail: { code: 'remedy.original-size', resource, value: fromFixedPoint(originalAmount) },
        ...measureGain(evaluation, reduced),
        change: { type: 'resize-task', resource, value },
      };
      if (reduced.placement.fits >= count) return [remedy];
      candidates.push(remedy);
    }
  }
  return candidates.sort((a, b) => b.gain - a.gain).slice(0, 1);
}

/** Extends `detail` with what excludes the remaining tasks, if the change lifted the limit that was binding. */
function appendNextBindingLimit(detail: Message, before: FitEvaluation, after: FitEvaluation): Message {
  const [previousSource, nextSource] = [before, after].map(({ placement }) => findBindingLimit(placement)?.source);
  if (!previousSource || after.placement.fits >= after.request.task.count) return detail;
  if (nextSource && getLabelKey(nextSource) === getLabelKey(previousSource)) return detail;
  return {
    code: 'remedy.next-obstacle',
    detail: { message: detail },
    limit: nextSource ? { message: nextSource } : null,
  };
}

function listSchedulerRemedies(evaluation: FitEvaluation): Remedy[] {
  const { context, request, placement } = evaluation;
  const proposals = context.policy.listProposals(placement.request.amounts, request.task.count);
  return proposals.map(({ kind, message, detail, cluster }) => {
    const after = evaluateFit(context.clusterContext.getContextFor(cluster), request);
    return {
      kind,
      message,
      detail: appendNextBindingLimit(detail, evaluation, after),
      ...measureGain(evaluation, after),
      change: null,
    };
  });
}

export function listRemedies(evaluation: FitEvaluation): Remedy[] {
  const shortfall = evaluation.request.task.count - evaluation.placement.fits;
  if (shortfall <= 0) return [];
  // The sort is stable, so among the remedies that cover the shortfall, those that need no new node stay first.
  return [...listSchedulerRemedies(evaluation), ...listShrinkRemedy(evaluation), ...listAddNodesRemedy(evaluation)]
    .filter(({ gain }) => gain > 0)
    .sort((a, b) => Math.min(b.gain, shortfall) - Math.min(a.gain, shortfall))
    .slice(0, MAX_REMEDIES);
}
