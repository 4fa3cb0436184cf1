/** The bounds and the verdict of a fit on a simulated cluster. */
import { countMaxDisplacedTasks } from '../model/displacement.ts';
import { computeFitBounds, evaluateAlternatives, type FitBounds, toFitBounds } from './bounds.ts';
import { evaluateOnVariant, type FitEvaluation, getOutlook } from './fit-evaluation.ts';
import type { SimulationResult } from './simulate-changes.ts';

export type FitOutlook = 'fits' | 'uncertain' | 'later' | 'never';

export interface FitDecision extends FitBounds {
  outlook: FitOutlook;
  /** Combines `outlook` with the verdict on the removed nodes. */
  decision: 'yes' | 'no' | 'unknown';
}

const computeBoundsBeforeRescheduling = (simulation: SimulationResult, evaluation: FitEvaluation): FitBounds =>
  computeFitBounds(evaluateOnVariant(evaluation, simulation.contextBeforeRescheduling.cluster));

/** The scheduler may place the displaced tasks differently, so the lower bound holds wherever they start. */
export function computeBoundsAfterChange(simulation: SimulationResult, evaluation: FitEvaluation): FitBounds {
  const bounds = computeFitBounds(evaluation);
  const tasks = [...simulation.rescheduledTasks, ...simulation.unschedulableTasks].map(({ task }) => task);
  if (tasks.length === 0 || bounds.fitsAtLeast === 0) return bounds;
  if (tasks.some(({ isAssumed }) => isAssumed)) return toFitBounds(0, bounds.fits);
  const maxFitReduction = countMaxDisplacedTasks(
    { ...evaluation.request.task.shape, amounts: evaluation.placement.request.comparedAmounts },
    tasks.map(({ amounts, ports }) => ({ amounts, ports, count: 1 })),
  );
  const guaranteedCount = computeBoundsBeforeRescheduling(simulation, evaluation).fitsAtLeast - maxFitReduction;
  return toFitBounds(Math.max(0, Math.min(bounds.fitsAtLeast, guaranteedCount)), bounds.fits);
}

function resolveOutlook(simulation: SimulationResult, evaluation: FitEvaluation, bounds: FitBounds): FitOutlook {
  const { count } = evaluation.request.task;
  if (bounds.fitsAtLeast >= count) return 'fits';
  if (bounds.fits >= count) return 'uncertain';
  // Displaced tasks of unknown size may leave more room than the assumed ones do.
  const hasAssumedTasks = simulation.rescheduledTasks.some(({ task }) => task.isAssumed);
  if (hasAssumedTasks && computeBoundsBeforeRescheduling(simulation, evaluation).fits >= count) return 'uncertain';
  return evaluateAlternatives(evaluation).every((fitCase) => getOutlook(fitCase) === 'never') ? 'never' : 'later';
}

/** `evaluation` is the request's evaluation on `simulation.context`. */
export function decideFit(simulation: SimulationResult, evaluation: FitEvaluation): FitDecision {
  const bounds = computeBoundsAfterChange(simulation, evaluation);
  const outlook = resolveOutlook(simulation, evaluation, bounds);
  const { verdict } = simulation;
  if (verdict === 'unsafe' || outlook === 'later' || outlook === 'never') return { ...bounds, outlook, decision: 'no' };
  return { ...bounds, outlook, decision: outlook === 'fits' && verdict === 'safe' ? 'yes' : 'unknown' };
}
