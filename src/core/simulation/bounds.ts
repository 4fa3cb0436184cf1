/** The lower and the upper bound of a fit. A positive result requires the lower bound, and a negative one the upper. */
import { MissingDataError } from '../model/errors.ts';
import type { Bound, Note } from '../model/note.ts';
import { evaluateOnVariant, type FitEvaluation, getNormalizedShape } from './fit-evaluation.ts';

export interface FitBounds {
  fits: number;
  fitsAtLeast: number;
  bound: Bound;
}

const PLACEMENT_ORDER_NOTE: Note = {
  kind: 'order',
  message: { code: 'note.placement-order' },
  isUpperBound: true,
  maxFitReduction: 0,
};

/** Evaluates the request under each value that the assumed inputs may have, starting with the default one. */
export function evaluateAlternatives(evaluation: FitEvaluation): FitEvaluation[] {
  const { context, request, placement } = evaluation;
  const alternatives = context.policy.listAlternatives(request.task.shape.amounts).map((cluster) => {
    try {
      return evaluateOnVariant(evaluation, cluster);
    } catch (error) {
      if (!(error instanceof MissingDataError)) throw error;
      // The alternative compares a resource that the nodes do not report, so it may admit no task.
      return { ...evaluation, placement: { ...placement, fitsAtLeast: 0 } };
    }
  });
  return [evaluation, ...alternatives];
}

const selectBestCase = (cases: readonly FitEvaluation[]): FitEvaluation =>
  cases.reduce((best, next) => (next.placement.fits > best.placement.fits ? next : best));

/** Returns the case that gives the upper bound. */
export const findBestCase = (evaluation: FitEvaluation): FitEvaluation =>
  selectBestCase(evaluateAlternatives(evaluation));

/** Lists what the count assumes, and what may lower it. */
export function listFitNotes(evaluation: FitEvaluation): Note[] {
  const { context, placement } = evaluation;
  const notes = context.policy.listNotes(getNormalizedShape(evaluation));
  return placement.fitsAtLeast < placement.fits ? [...notes, PLACEMENT_ORDER_NOTE] : notes;
}

function countGuaranteedFits(evaluation: FitEvaluation): number {
  const { fitsAtLeast } = evaluation.placement;
  if (fitsAtLeast === 0) return 0;
  const totalLoss = listFitNotes(evaluation).reduce(
    (sum, { isUpperBound, maxFitReduction = Number.POSITIVE_INFINITY }) => (isUpperBound ? sum + maxFitReduction : sum),
    0,
  );
  return Math.max(0, fitsAtLeast - totalLoss);
}

export const toFitBounds = (fitsAtLeast: number, fits: number): FitBounds => ({
  fits,
  fitsAtLeast,
  bound: fitsAtLeast === fits ? 'exact' : 'upTo',
});

export function computeFitBounds(evaluation: FitEvaluation): FitBounds {
  const cases = evaluateAlternatives(evaluation);
  // Once the minimum is 0, the remaining cases need not list their notes.
  const fitsAtLeast = cases.reduce(
    (minimum, next) => minimum && Math.min(minimum, countGuaranteedFits(next)),
    Number.POSITIVE_INFINITY,
  );
  return toFitBounds(fitsAtLeast, selectBestCase(cases).placement.fits);
}
