import type { SpreadConstraint } from '../model/request.ts';
import type { FitProbe } from '../model/simulator.ts';
import { findBestCase } from './bounds.ts';
import { type FitEvaluation, getNormalizedShape, getOutlook } from './fit-evaluation.ts';
import { createSpreadValueGetter, findBindingLimit } from './placement.ts';
import { countRejections } from './rejections.ts';

function findSpreadLimit({ context, constraint }: FitEvaluation): SpreadConstraint | undefined {
  const { spreads, filterMatches } = constraint;
  return spreads
    .map(({ field, maxCount }) => {
      const getValue = createSpreadValueGetter(context, field);
      const values = context.nodes.flatMap((node, index) =>
        filterMatches?.[index] === false ? [] : (getValue(node) ?? []),
      );
      return { field, maxCount: new Set(values).size * maxCount };
    })
    .sort((a, b) => a.maxCount - b.maxCount)[0];
}

/** Lists no notes, since an adapter's notes may depend on the probes of its pending demand. */
export const createFitProbe = (evaluation: FitEvaluation): FitProbe => ({
  shape: getNormalizedShape(evaluation),
  fits: evaluation.placement.fits,
  maxFits: findBestCase(evaluation).placement.fits,
  rejection: evaluation.placement.request.rejection,
  outlook: getOutlook(evaluation),
  matchesAnyNode: evaluation.constraint.filterMatches?.includes(true) ?? true,
  bindingLimit: findBindingLimit(evaluation.placement),
  findSpreadLimit: () => findSpreadLimit(evaluation),
  countRejections: () => countRejections(evaluation),
});
