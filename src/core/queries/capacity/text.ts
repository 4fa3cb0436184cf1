import { capitalizeText, formatPartitionName, uncapitalizeText } from '../../messages/format.ts';
import type { MessageFormatter } from '../../messages/message-table.ts';
import type { AccountReason } from '../../model/account-reason.ts';
import { type Amounts, CPUS, getAmount, isZero, MEM } from '../../model/amounts.ts';
import type { Bound } from '../../model/note.ts';

/** The values that the headline and the explanation state. */
export interface CapacityTextArgs {
  tenant: string | null;
  partition: string | null;
  isFiltered: boolean;
  usable: Amounts;
  bound: Bound;
  idle: Amounts;
  /** Its `amounts` has only CPUs and memory. */
  largestWithheld: { reason: AccountReason; amounts: Amounts } | undefined;
  hasUnknownWithheldAmounts: boolean;
}

const areCpuAndMemoryUnknown = (amounts: Amounts): boolean =>
  [CPUS, MEM].every((index) => Number.isNaN(getAmount(amounts, index)));

export function formatCapacityHeadline(
  { tenant, partition, isFiltered, usable, bound }: CapacityTextArgs,
  { terminology, formatCpuAndMemory }: MessageFormatter,
): string {
  const scope = [
    tenant === null ? '' : ` to ${terminology.tenant[0]} ${tenant}`,
    partition === null ? '' : ` in partition ${formatPartitionName(partition)}`,
    isFiltered ? ` on the ${terminology.node[1]} that match` : '',
  ].join('');
  if (areCpuAndMemoryUnknown(usable)) return `What is offerable${scope} is unknown`;
  if (usable.every((amount) => amount === 0)) return `Nothing is offerable${scope}`;
  return `${bound === 'upTo' ? 'Up to ' : ''}${formatCpuAndMemory(usable, 'down')} are offerable${scope}`;
}

export function formatCapacityExplanation(
  { idle, largestWithheld, hasUnknownWithheldAmounts }: CapacityTextArgs,
  { terminology, formatAmounts, formatCpuAndMemory }: MessageFormatter,
): string {
  if (areCpuAndMemoryUnknown(idle)) return 'The cluster does not say what is idle.';
  const idleClause = `${capitalizeText(formatCpuAndMemory(idle, 'down'))} are idle in all`;
  if (largestWithheld) {
    const { reason, amounts } = largestWithheld;
    const label = uncapitalizeText(terminology.reasons[reason]?.label ?? reason);
    return `${idleClause}. The largest part withheld is ${formatAmounts(amounts)}: ${label}.`;
  }
  if (hasUnknownWithheldAmounts) return `${idleClause}; how much of that is withheld is unknown.`;
  return isZero(idle.slice(0, MEM + 1)) ? `${idleClause}.` : `${idleClause}, and none of that is withheld.`;
}
