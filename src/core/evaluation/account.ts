/** The idle account: every unit of every resource is in exactly one line, so the lines add up to the total. */
import { ACCOUNT_REASONS, type AccountReason } from '../model/account-reason.ts';
import {
  type Amounts,
  accumulateAmounts,
  addAmounts,
  clampAmounts,
  createZeroAmounts,
  getDominantShare,
  isZero,
  MEM,
  minAmounts,
  scaleAmounts,
  subtractAmounts,
  sumAmounts,
} from '../model/amounts.ts';
import type { Cluster } from '../model/cluster.ts';
import { getLabelKey, type Label } from '../model/message.ts';
import type { NodeAvailability, NormalizedRequest } from '../model/policy.ts';
import type { AccountLedger, LedgerLine } from './account-ledger.ts';
import type { EvaluationContext } from './context.ts';
import { groupLimitsByPartition } from './limits.ts';
import { classifyAvailableAmounts, type NodeSums, sumNodes } from './node-sums.ts';
import type { CacheSlot } from './result-cache.ts';

export interface AccountEntry {
  reason: AccountReason;
  /** NaN where unknown. */
  amounts: Amounts;
  /** True if nothing was entered in the line. Such a line is shown only if the scheduler can have it. */
  isEmpty: boolean;
  /** Null for an amount that is on no particular node, or that is unknown. */
  nodeCount: number | null;
  /** Who or what withholds the amounts, the largest first. */
  sources: Label[];
}

export interface Account {
  total: Amounts;
  offerable: Amounts;
  getAmounts(reason: AccountReason): Amounts;
  /** One entry for each of ACCOUNT_REASONS. */
  listEntries(): AccountEntry[];
}

/** The tasks that a placement starts. */
interface PlacedTasks {
  request: NormalizedRequest;
  fits: number;
  /** By node index: how many tasks the node has room for. */
  taskCounts: readonly number[];
}

export interface AccountOptions {
  filterMatches?: readonly boolean[] | null;
  /** Without it, `usable` is all that is offerable on the matching nodes. */
  placement?: PlacedTasks;
  /** What each partition holds on nodes that the scheduler does not name. By default, all of the partition's. */
  heldByPartition?: ReadonlyMap<string, Amounts>;
}

const CLUSTER_WIDE_REASONS: readonly AccountReason[] = ['headroom', 'limit'];
const MAX_SOURCES = 6;
/** By filter matches. A change of the task's shape reuses the entry. */
const NODE_SUMS: CacheSlot<NodeSums> = { maxEntries: 2 };

export const getHeldByPartition = ({ partitions }: Cluster): Map<string, Amounts> =>
  new Map(partitions.flatMap(({ name, held }) => (held && !isZero(held) ? [[name, held]] : [])));

function countUsableNodes(
  { availabilities }: EvaluationContext,
  nodeIndexes: readonly number[],
  { lines }: AccountLedger,
  placement?: PlacedTasks,
): void {
  for (const index of nodeIndexes) {
    const taskCount = placement?.taskCounts[index];
    if (taskCount !== 0) lines.usable.nodeCount++;
    if (!placement) continue;
    const availability = availabilities[index] as NodeAvailability;
    const hasRemainder =
      !taskCount ||
      classifyAvailableAmounts(availability, true, taskCount, placement.request.amounts).includes('fragmented');
    if (hasRemainder) lines.fragmented.nodeCount++;
  }
}

/** Enters what the limits and the filter exclude in `ledger`, and returns what remains. */
function applyLimits(
  context: EvaluationContext,
  sums: NodeSums,
  ledger: AccountLedger,
  shape: Amounts | null,
): number[] {
  const limitsByPartition = groupLimitsByPartition(context.policy, shape);
  const remaining = createZeroAmounts();
  for (const [partition, availability] of sums.availabilityByPartition) {
    let limited: Amounts = availability.limited;
    for (const limit of limitsByPartition.get(partition) ?? []) {
      const withinLimit = clampAmounts(limited, limit.remaining);
      ledger.addEntry(limit.reason, subtractAmounts(limited, withinLimit), null, limit.source);
      limited = withinLimit;
    }
    const matching = addAmounts(minAmounts(availability.matchingLimited, limited), availability.matchingQuotaExempt);
    ledger.addEntry('constraint', subtractAmounts(addAmounts(limited, availability.quotaExempt), matching), null);
    accumulateAmounts(remaining, matching);
  }
  return remaining;
}

function listLargestSources({ amountsBySource }: LedgerLine, total: Amounts): Label[] {
  return [...Map.groupBy(amountsBySource, ([source]) => getLabelKey(source)).values()]
    .map((entries) => ({
      source: entries[0]?.[0] as Label,
      share: getDominantShare(
        sumAmounts(entries, ([, amounts]) => amounts),
        total,
      ),
    }))
    .sort((a, b) => b.share - a.share)
    .slice(0, MAX_SOURCES)
    .map(({ source }) => source);
}

export function computeAccount(context: EvaluationContext, options: AccountOptions = {}): Account {
  const { placement, filterMatches = null } = options;
  const heldByPartition = options.heldByPartition ?? getHeldByPartition(context.cluster);
  const computeSums = (): NodeSums => sumNodes(context, filterMatches, heldByPartition);
  const sums = options.heldByPartition
    ? computeSums()
    : context.cache.memoize(NODE_SUMS, filterMatches ?? '', computeSums);
  const ledger = sums.ledger.createCopy();
  countUsableNodes(context, sums.usableNodeIndexes, ledger, placement);

  const obtainable = applyLimits(context, sums, ledger, placement?.request.amounts ?? null);
  const usable = placement ? scaleAmounts(placement.request.amounts, placement.fits) : obtainable;
  // A scheduler may let one task exceed a limit, or hold less than it reports. Whatever starts is usable.
  const hasUnattributedHeld = heldByPartition.size > 0;
  for (const reason of hasUnattributedHeld ? [...CLUSTER_WIDE_REASONS, 'held' as const] : CLUSTER_WIDE_REASONS) {
    accumulateAmounts(obtainable, ledger.removeAmounts(reason, subtractAmounts(usable, obtainable)));
  }
  ledger.addEntry('fragmented', subtractAmounts(obtainable, usable), null);
  ledger.addEntry('usable', minAmounts(obtainable, usable), null);

  const total = sumAmounts(Object.values(ledger.lines), (line) => line.amounts);
  // An amount that is unknown on some node is unknown in every line that could hold a part of it.
  const maskUnknown = (amounts: Amounts): Amounts => addAmounts(amounts, sums.unknownMask);
  const countNodes = (reason: AccountReason, { amounts, nodeCount }: LedgerLine): number | null => {
    if (CLUSTER_WIDE_REASONS.includes(reason) || (reason === 'held' && hasUnattributedHeld)) return null;
    if (isZero(amounts)) return 0;
    return reason === 'usable' && placement ? Math.min(nodeCount, placement.fits) : nodeCount;
  };
  const buildEntry = (reason: AccountReason): AccountEntry => {
    const line = ledger.lines[reason];
    const isEmpty = isZero(line.amounts);
    const isUnknown = context.policy.unknownReasons.includes(reason);
    return {
      reason,
      amounts: isUnknown
        ? total.map((amount, index) => (amount > 0 || index <= MEM ? Number.NaN : 0))
        : maskUnknown(line.amounts),
      isEmpty,
      nodeCount: isUnknown ? null : countNodes(reason, line),
      sources: isEmpty ? [] : listLargestSources(line, total),
    };
  };
  return {
    total: maskUnknown(total),
    offerable: maskUnknown(addAmounts(obtainable, ledger.lines.constraint.amounts)),
    getAmounts: (reason) => maskUnknown(ledger.lines[reason].amounts),
    listEntries: () => ACCOUNT_REASONS.map(buildEntry),
  };
}

export const getIdleAmounts = ({ total, getAmounts }: Account): Amounts =>
  subtractAmounts(total, addAmounts(getAmounts('allocated'), getAmounts('held')));
