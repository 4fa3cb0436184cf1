/** The figures of a partition that its nodes determine. */

import {
  type Amounts,
  accumulateAmounts,
  addAmounts,
  clampAmounts,
  createZeroAmounts,
  isZero,
  minAmounts,
  NO_AMOUNTS,
  subtractAmounts,
} from '../../model/amounts.ts';
import { canFit } from '../../model/batch.ts';
import type { ResourceTotals } from '../../model/cluster.ts';
import type { ParsedState, SchedulerSettings, YarnNode } from './parsed-state.ts';
import { computeRemainingLimit, selectCalculatorResources, selectEnforcedResources } from './resource-calculator.ts';

export interface PartitionNodeSummary extends Omit<ResourceTotals, 'pending' | 'pendingTaskCount'> {
  /** In every state. */
  nodes: readonly YarnNode[];
  /** The schedulable nodes that have room for the minimum allocation. */
  nodesWithRoom: readonly YarnNode[];
  nodeCount: number | null;
  /** What the root queue may still allocate, if the nodes' free resources overstate it. */
  headroom: Amounts | null;
}

export const hasRoomForMinimum = (settings: SchedulerSettings, node: YarnNode): boolean =>
  canFit(selectCalculatorResources(settings, settings.minimum), node.idle);

/** `allocatable` is the part of `free` that some container could take. */
export function subtractReservedAmounts(
  free: Amounts | null,
  allocatable: Amounts | null,
  reserved: Amounts | null,
): Pick<ResourceTotals, 'held' | 'idle' | 'offerable'> {
  if (!reserved || isZero(reserved)) return { held: reserved, idle: free, offerable: allocatable };
  const held = free ? minAmounts(reserved, free) : reserved;
  return {
    held,
    idle: free && subtractAmounts(free, held),
    offerable: allocatable && subtractAmounts(allocatable, held),
  };
}

/**
 * The Capacity Scheduler limits a partition's usage to its total. Reserved containers count in full, and the excess on
 * an overcommitted node reduces what the other nodes can allocate.
 */
function computeHeadroom(
  state: ParsedState,
  { total, allocated, free, reserved }: Record<'total' | 'allocated' | 'free' | 'reserved', Amounts>,
): Amounts | null {
  if (state.scheduler !== 'capacity') return null;
  const isBinding =
    !isZero(reserved) || !canFit(selectCalculatorResources(state.settings, free), subtractAmounts(total, allocated));
  return isBinding
    ? computeRemainingLimit(state, selectEnforcedResources(state.settings, total), addAmounts(allocated, reserved))
    : null;
}

export function summarizeNodes(
  state: ParsedState,
  nodes: readonly YarnNode[],
  reserved: Amounts | null,
): PartitionNodeSummary {
  const total = createZeroAmounts();
  const allocated = createZeroAmounts();
  const free = createZeroAmounts();
  const allocatable = createZeroAmounts();
  const nodesWithRoom: YarnNode[] = [];
  let nodeCount = 0;
  for (const node of nodes) {
    if (node.availability === 'excluded') continue;
    nodeCount++;
    accumulateAmounts(total, node.total);
    accumulateAmounts(allocated, node.allocated);
    accumulateAmounts(free, node.idle);
    if (node.availability !== 'schedulable' || !hasRoomForMinimum(state.settings, node)) continue;
    nodesWithRoom.push(node);
    accumulateAmounts(allocatable, node.idle);
  }
  const { held, idle, offerable: unreserved } = subtractReservedAmounts(free, allocatable, reserved);
  const headroom = computeHeadroom(state, { total, allocated, free, reserved: reserved ?? NO_AMOUNTS });
  const offerable = unreserved && headroom ? clampAmounts(unreserved, headroom) : unreserved;
  return { nodes, nodesWithRoom, nodeCount, total, allocated, held, idle, offerable, headroom };
}
