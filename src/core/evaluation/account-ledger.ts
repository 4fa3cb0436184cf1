import { ACCOUNT_REASONS, type AccountReason } from '../model/account-reason.ts';
import { type Amounts, accumulateAmounts, createZeroAmounts, isZero, minAmounts } from '../model/amounts.ts';
import { getOrCreate } from '../model/lazy.ts';
import type { Label } from '../model/message.ts';
import type { ClusterNode } from '../model/node.ts';

export interface LedgerLine {
  amounts: number[];
  nodeCount: number;
  /** The node of the last entry, so that consecutive entries of one node count it once. */
  lastNode: ClusterNode | null;
  /** Keyed by identity: equal messages are merged when the lines are listed. */
  amountsBySource: Map<Label, number[]>;
}

const createLine = (): LedgerLine => ({
  amounts: createZeroAmounts(),
  nodeCount: 0,
  lastNode: null,
  amountsBySource: new Map(),
});

/** The running sums of each line of an idle account. */
export class AccountLedger {
  readonly lines = Object.fromEntries(ACCOUNT_REASONS.map((reason) => [reason, createLine()])) as Record<
    AccountReason,
    LedgerLine
  >;

  /** `node` is null for an amount that is on no particular node. */
  addEntry(reason: AccountReason, amounts: Amounts, node: ClusterNode | null, source?: Label): void {
    if (isZero(amounts)) return;
    const line = this.lines[reason];
    accumulateAmounts(line.amounts, amounts);
    if (source) accumulateAmounts(getOrCreate(line.amountsBySource, source, createZeroAmounts), amounts);
    if (node && node !== line.lastNode) line.nodeCount++;
    line.lastNode = node;
  }

  /** Removes `amounts` from a line, or as much as it has, and returns what was removed. */
  removeAmounts(reason: AccountReason, amounts: Amounts): Amounts {
    const removed = minAmounts(this.lines[reason].amounts, amounts);
    accumulateAmounts(this.lines[reason].amounts, removed, -1);
    return removed;
  }

  createCopy(): AccountLedger {
    const copy = new AccountLedger();
    for (const reason of ACCOUNT_REASONS) {
      const { amounts, nodeCount, amountsBySource } = this.lines[reason];
      const copiedSources = new Map([...amountsBySource].map(([source, part]) => [source, [...part]]));
      copy.lines[reason] = { amounts: [...amounts], nodeCount, lastNode: null, amountsBySource: copiedSources };
    }
    return copy;
  }
}
