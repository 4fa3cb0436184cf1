/** The part of the idle account that does not depend on a task's shape. */
import type { AccountReason } from '../model/account-reason.ts';
import {
  type Amounts,
  accumulateAmounts,
  createZeroAmounts,
  isZero,
  minAmounts,
  NO_AMOUNTS,
  scaleAmounts,
  subtractAmounts,
} from '../model/amounts.ts';
import { getOrCreate } from '../model/lazy.ts';
import type { ClusterNode } from '../model/node.ts';
import type { NodeAvailability } from '../model/policy.ts';
import { AccountLedger } from './account-ledger.ts';
import type { EvaluationContext } from './context.ts';

/** What one partition's nodes have available, before its limits apply. */
interface PartitionAvailability {
  limited: number[];
  quotaExempt: number[];
  /** The same two sums, over the nodes that match the filter and the pools that the requester accepts. */
  matchingLimited: number[];
  matchingQuotaExempt: number[];
}

export interface NodeSums {
  ledger: AccountLedger;
  availabilityByPartition: Map<string, PartitionAvailability>;
  /** The nodes that match the filter and have something available. */
  usableNodeIndexes: number[];
  /** NaN for each resource that is unknown on some node, and otherwise zero. */
  unknownMask: Amounts;
}

/**
 * Returns the account lines that hold a node's available amounts. A limit is never among them, since it applies to no
 * particular node. `taskCount` is how many tasks of `shape` the node has room for, or null if there is no task.
 */
export function classifyAvailableAmounts(
  availability: NodeAvailability,
  matchesFilter: boolean,
  taskCount: number | null,
  shape: Amounts,
): AccountReason[] {
  const { available, quotaExempt, declinedPool } = availability;
  if (isZero(available)) return [];
  if (!matchesFilter) return ['constraint'];
  if (declinedPool) {
    const accepted = declinedPool === 'unreserved' ? quotaExempt : subtractAmounts(available, quotaExempt);
    const reasons = classifyAvailableAmounts(
      { ...availability, available: accepted, declinedPool: null },
      true,
      taskCount,
      shape,
    );
    return isZero(subtractAmounts(available, accepted)) ? reasons : ['constraint', ...reasons];
  }
  if (taskCount === null) return ['usable'];
  if (taskCount === 0) return ['fragmented'];
  return isZero(subtractAmounts(available, scaleAmounts(shape, taskCount))) ? ['usable'] : ['fragmented', 'usable'];
}

const createPartitionAvailability = (): PartitionAvailability => ({
  limited: createZeroAmounts(),
  quotaExempt: createZeroAmounts(),
  matchingLimited: createZeroAmounts(),
  matchingQuotaExempt: createZeroAmounts(),
});

/** `heldByPartition` is what each partition holds on nodes that the scheduler does not name. */
export function sumNodes(
  { nodes, availabilities }: EvaluationContext,
  filterMatches: readonly boolean[] | null,
  heldByPartition: ReadonlyMap<string, Amounts>,
): NodeSums {
  const ledger = new AccountLedger();
  const usableNodeIndexes: number[] = [];
  const unknownMask = createZeroAmounts();
  const remainingHeld = new Map(heldByPartition);
  const availabilityByPartition = new Map<string, PartitionAvailability>();

  /** Enters as much of `amounts` as held as the partition still has unassigned, and returns the rest. */
  const deductHeld = ({ partition }: ClusterNode, amounts: Amounts): Amounts => {
    const held = remainingHeld.get(partition);
    if (!held) return amounts;
    ledger.addEntry('held', minAmounts(held, amounts), null);
    remainingHeld.set(partition, subtractAmounts(held, amounts));
    return subtractAmounts(amounts, held);
  };

  nodes.forEach((node, index) => {
    const availability = availabilities[index] as NodeAvailability;
    const { available, quotaExempt, declinedPool } = availability;
    ledger.addEntry('allocated', minAmounts(node.allocated, node.total), node);
    ledger.addEntry('held', node.held, node);
    accumulateAmounts(unknownMask, node.idle, 0);
    if (available.length === 0) return;

    const sums = getOrCreate(availabilityByPartition, node.partition, createPartitionAvailability);
    const limited = subtractAmounts(available, quotaExempt);
    const matchesFilter = filterMatches?.[index] !== false;
    accumulateAmounts(sums.limited, deductHeld(node, limited));
    accumulateAmounts(sums.quotaExempt, quotaExempt);
    if (matchesFilter && declinedPool !== 'unreserved') accumulateAmounts(sums.matchingLimited, limited);
    if (matchesFilter && declinedPool !== 'reserved') accumulateAmounts(sums.matchingQuotaExempt, quotaExempt);
    const reasons = classifyAvailableAmounts(availability, matchesFilter, null, NO_AMOUNTS);
    if (reasons.includes('constraint')) ledger.lines.constraint.nodeCount++;
    if (reasons.includes('usable')) usableNodeIndexes.push(index);
  });
  // A scheduler holds resources where tasks could start, so only the remainder is deducted from withheld amounts.
  nodes.forEach((node, index) => {
    for (const { reason, amounts, source } of (availabilities[index] as NodeAvailability).withheld) {
      ledger.addEntry(reason, deductHeld(node, amounts), node, source);
    }
  });
  return { ledger, availabilityByPartition, usableNodeIndexes, unknownMask };
}
