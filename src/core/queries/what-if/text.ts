import { capitalizeText, formatCount, formatNumber } from '../../messages/format.ts';
import type { MessageFormatter } from '../../messages/message-table.ts';
import type { Terminology } from '../../messages/terminology.ts';
import { type Amounts, isZero, subtractAmounts, sumAmounts } from '../../model/amounts.ts';
import { formatList } from '../../model/list.ts';
import type { SimulationResult } from '../../simulation/simulate-changes.ts';
import type { FitChange, LostResource } from './types.ts';

/** The values that the headline and the explanation state. */
export interface WhatIfTextArgs {
  simulation: SimulationResult;
  /** Null if no change is requested. */
  description: string | null;
  fit: FitChange | null;
  lostResources: readonly LostResource[];
  /** The cluster's idle amounts before the change. */
  idle: Amounts | null;
}

const countLostResources = (lostResources: readonly LostResource[], kind: LostResource['kind']): number =>
  lostResources.filter((resource) => resource.kind === kind).length;

function formatRemovalHeadline({ simulation, lostResources }: WhatIfTextArgs, { task: noun }: Terminology): string {
  const { rescheduledTasks, unschedulableTasks, verdict } = simulation;
  const displacedTasks = [...rescheduledTasks, ...unschedulableTasks];
  const displacedCount = displacedTasks.length;
  if (verdict === 'unknown') {
    return `It is unknown whether ${displacedCount > 0 ? `the ${noun[1]} could move` : 'anything would be lost'}`;
  }
  const isShortfallCertain = unschedulableTasks.length > 0 && !displacedTasks.some(({ task }) => task.isAssumed);
  const volumeCount = countLostResources(lostResources, 'volume');
  if (volumeCount > 0 && !isShortfallCertain) return `${formatCount(volumeCount, ['volume', 'volumes'])} would be lost`;
  if (displacedCount === 0) return `No ${noun[0]} would have to move`;
  if (unschedulableTasks.length > 0) {
    return `${formatNumber(unschedulableTasks.length)} of ${formatCount(displacedCount, noun)} cannot be rescheduled`;
  }
  return displacedCount === 1 ? `The one ${noun[0]} could move` : `All ${formatCount(displacedCount, noun)} could move`;
}

export function formatWhatIfHeadline(textArgs: WhatIfTextArgs, { terminology }: MessageFormatter): string {
  const { simulation, description, fit } = textArgs;
  if (!description) return `What if ${terminology.node[1]} go down, or more join?`;
  if (simulation.removedNodes.length > 0) return formatRemovalHeadline(textArgs, terminology);
  if (!fit?.after) return capitalizeText(description);
  const tasks = `${fit.after.bound === 'upTo' ? 'up to ' : ''}${formatCount(fit.after.fits, terminology.task)}`;
  const comparison = fit.after.fits === fit.before.fits ? 'as now' : `against ${formatNumber(fit.before.fits)} now`;
  return `There would be room for ${tasks} of ${fit.shape}, ${comparison}`;
}

/** Compares what is allocated on the removed nodes with what is idle on the others. */
function formatAllocatedVersusIdle(
  { simulation: { removedNodes, unschedulableTasks }, idle }: WhatIfTextArgs,
  { terminology, formatCpuAndMemory }: MessageFormatter,
): string {
  const removedAllocated = sumAmounts(removedNodes, (node) => node.allocated);
  const removedIdle = sumAmounts(removedNodes, (node) => node.idle);
  const remainingIdle = idle && subtractAmounts(idle, removedIdle);
  const isSumSufficient = remainingIdle !== null && isZero(subtractAmounts(removedAllocated, remainingIdle));
  const caveat =
    isSumSufficient && unschedulableTasks.length > 0 ? ': enough in total, but not where it can be used' : '';
  return `${formatCpuAndMemory(removedAllocated, 'down')} are allocated on the ${formatCount(removedNodes.length, terminology.node)} taken out, and ${formatCpuAndMemory(remainingIdle, 'down')} are idle on the rest${caveat}.`;
}

export function formatWhatIfExplanation(textArgs: WhatIfTextArgs, formatter: MessageFormatter): string {
  const { terminology, formatLabel, formatAmounts } = formatter;
  if (!textArgs.description) {
    return `Pick what to take out. Its ${terminology.task[1]} are placed one by one, to see which cannot be rescheduled.`;
  }
  const { removedNodes, addedNodes, missingInputNotes } = textArgs.simulation;
  const sentences = missingInputNotes.slice(0, 1).map(({ message }) => formatLabel(message));
  if (removedNodes.length > 0) sentences.push(formatAllocatedVersusIdle(textArgs, formatter));
  const losses = (['volume', 'reservation'] as const).flatMap((kind) => {
    const count = countLostResources(textArgs.lostResources, kind);
    return count > 0 ? formatCount(count, [kind, `${kind}s`]) : [];
  });
  if (losses.length > 0) sentences.push(`${formatList(losses)} would be lost.`);
  if (addedNodes) sentences.push(`Each added ${terminology.node[0]} has ${formatAmounts(addedNodes.template.total)}.`);
  return sentences.join(' ');
}
