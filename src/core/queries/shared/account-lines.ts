import type { Account } from '../../evaluation/account.ts';
import type { MessageFormatter } from '../../messages/message-table.ts';
import type { AccountReason } from '../../model/account-reason.ts';
import type { Resources } from '../../model/amounts.ts';

/** One line of an account, with the keys of the public JSON. */
export interface AccountLine {
  reason: AccountReason;
  amount: Resources;
  /** The number of nodes that contribute to it; null for a cluster-wide amount. */
  nodes: number | null;
  /** Who or what withholds it, the largest first. */
  by: string[];
}

/** Omits the empty lines that the scheduler never has. */
export const serializeAccountLines = (
  account: Account,
  { terminology, resourceNames, formatLabel }: MessageFormatter,
): AccountLine[] =>
  account
    .listEntries()
    .filter(({ reason, isEmpty }) => !isEmpty || terminology.reasons[reason])
    .map(({ reason, amounts, nodeCount, sources }) => ({
      reason,
      amount: resourceNames.toResources(amounts),
      nodes: nodeCount,
      by: sources.map(formatLabel),
    }));
