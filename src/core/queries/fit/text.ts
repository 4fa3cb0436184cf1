import { formatFitLimitReason } from '../../messages/fit.ts';
import { capitalizeText, formatCount, formatNumber } from '../../messages/format.ts';
import type { MessageFormatter } from '../../messages/message-table.ts';
import { findBindingLimit } from '../../simulation/placement.ts';
import { formatEvaluatedShape } from '../shared/task-text.ts';
import type { FitAnalysis } from './analysis.ts';

export function formatFitHeadline(
  { evaluation, decision: { fits, bound, outlook } }: FitAnalysis,
  { terminology }: MessageFormatter,
): string {
  const { count } = evaluation.request.task;
  const clause = `${formatCount(count, terminology.task)} ${count === 1 ? 'fits' : 'fit'}`;
  if (outlook === 'uncertain') return `It is unknown whether ${clause}`;
  const boundedFits = `${bound === 'upTo' ? 'up to ' : ''}${formatNumber(fits)}`;
  if (fits < count) return capitalizeText(`${boundedFits} of ${clause}`);
  return `${formatNumber(count)} of ${clause}${fits > count ? `, with room for ${boundedFits}` : ''}`;
}

export function formatFitExplanation(
  { evaluation, decision: { fitsAtLeast, outlook }, idle, rejections }: FitAnalysis,
  formatter: MessageFormatter,
): string {
  const { context, constraint, placement } = evaluation;
  const { terminology, formatLabel, formatCpuAndMemory } = formatter;
  if (placement.request.rejection !== null) return formatLabel(placement.request.rejection);

  const [[nodeNoun], [taskNoun]] = [terminology.node, terminology.task];
  const { tenant } = context.policy;
  const shape = `${formatEvaluatedShape(evaluation)}${tenant === null ? '' : ` in ${terminology.tenant[0]} ${tenant}`}`;
  if (outlook === 'never') {
    return constraint.filterMatches?.includes(true) === false
      ? `No ${nodeNoun} matches the filter, so a ${taskNoun} of ${shape} can never fit; check the filter.`
      : `A ${taskNoun} of ${shape} can never fit here: no ${nodeNoun} that it may use could hold one, even empty.`;
  }

  const idleClause = `${capitalizeText(formatCpuAndMemory(idle, 'down'))} are idle`;
  const rangeStart = fitsAtLeast < placement.fits ? `${formatNumber(fitsAtLeast)} to ` : '';
  const range = `${rangeStart}${formatCount(placement.fits, terminology.task)}`;
  if (outlook === 'later') {
    const tasks = placement.fits === 0 ? `no ${taskNoun}` : `only ${range}`;
    const limitReason = formatFitLimitReason(findBindingLimit(placement)?.source ?? null, rejections, formatter);
    return `${idleClause}, but ${tasks} of ${shape} can start until something frees up. ${capitalizeText(limitReason)}.`;
  }
  return `${idleClause}, with room for ${range} of ${shape}.`;
}
