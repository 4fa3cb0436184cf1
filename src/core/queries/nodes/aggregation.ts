import { getHeldByPartition } from '../../evaluation/account.ts';
import { createOfferableGetter, groupLimitsByPartition } from '../../evaluation/limits.ts';
import {
  type Amounts,
  accumulateAmounts,
  addAmounts,
  createZeroAmounts,
  NO_AMOUNTS,
  subtractAmounts,
  sumAmounts,
} from '../../model/amounts.ts';
import type { AmountField } from '../../model/filter-term.ts';
import type { ClusterNode } from '../../model/node.ts';
import type { NodeEvaluator } from '../../simulation/node-evaluation.ts';
import { getCountedAmounts } from '../shared/counted-amounts.ts';

/**
 * Sums over any set of nodes, for one request. Per-node values are not additive: the nodes of a partition share its
 * limits, and a partition may hold resources that the scheduler attributes to no node.
 */
export interface NodeAggregator {
  sumField(nodes: readonly ClusterNode[], field: AmountField): Amounts;
  /** Null if the request has no task. */
  countTasks(nodes: readonly ClusterNode[]): number | null;
}

type PartitionEntry = [partition: string, members: ClusterNode[]];

/** Returns null (unknown) if the partition of `node` holds resources that the scheduler attributes to no node. */
export const getHeldAmounts = (node: ClusterNode, heldByPartition: ReadonlyMap<string, Amounts>): Amounts | null =>
  node.availability !== 'excluded' && heldByPartition.has(node.partition) ? null : node.held;

const groupByPartition = (nodes: readonly ClusterNode[]): PartitionEntry[] => [
  ...Map.groupBy(nodes, (node) => node.partition),
];

export function createNodeAggregator({ context, fit, evaluateNode }: NodeEvaluator): NodeAggregator {
  const heldByPartition = getHeldByPartition(context.cluster);
  const nodeCountsByPartition = new Map(context.cluster.partitions.map(({ name, nodeCount }) => [name, nodeCount]));
  const limitsByPartition = groupLimitsByPartition(context.policy, null);
  const getOfferable = createOfferableGetter(context.policy);
  const isHeldUnknown = (node: ClusterNode): boolean => getHeldAmounts(node, heldByPartition) === null;
  // Unattributed held amounts count only for a whole partition: a subset of its nodes may hold none of them.
  const getUnattributedHeld = ([partition, members]: PartitionEntry): Amounts =>
    (nodeCountsByPartition.get(partition) === members.length && heldByPartition.get(partition)) || NO_AMOUNTS;

  function sumPartitionOfferable(entry: PartitionEntry): Amounts {
    const [, members] = entry;
    const [available, quotaExempt] = [createZeroAmounts(), createZeroAmounts()];
    for (const node of members) {
      const { availability } = evaluateNode(node);
      accumulateAmounts(available, availability?.available ?? NO_AMOUNTS);
      accumulateAmounts(quotaExempt, availability?.quotaExempt ?? NO_AMOUNTS);
    }
    return getOfferable(members[0] as ClusterNode, {
      available: subtractAmounts(available, getUnattributedHeld(entry)),
      quotaExempt,
    });
  }

  function sumOfferable(nodes: readonly ClusterNode[]): Amounts {
    const sum = createZeroAmounts();
    const nonAdditiveNodes: ClusterNode[] = [];
    for (const node of nodes) {
      if (node.availability === 'excluded') continue;
      if (isHeldUnknown(node) || limitsByPartition.has(node.partition)) nonAdditiveNodes.push(node);
      else accumulateAmounts(sum, evaluateNode(node).offerable);
    }
    for (const entry of groupByPartition(nonAdditiveNodes)) accumulateAmounts(sum, sumPartitionOfferable(entry));
    return sum;
  }

  return {
    sumField(nodes, field) {
      if (field === 'offerable') return sumOfferable(nodes);
      const sum = sumAmounts(nodes, (node) => getCountedAmounts(node, field));
      if (heldByPartition.size === 0 || field === 'total' || field === 'allocated') return sum;
      const unattributedHeld = sumAmounts(groupByPartition(nodes.filter(isHeldUnknown)), getUnattributedHeld);
      return field === 'held' ? addAmounts(sum, unattributedHeld) : subtractAmounts(sum, unattributedHeld);
    },
    countTasks: (nodes) =>
      fit &&
      groupByPartition(nodes.filter((node) => evaluateNode(node).taskCount)).reduce((sum, [partition, members]) => {
        const perNodeSum = members.reduce((count, node) => count + (evaluateNode(node).taskCount ?? 0), 0);
        return sum + Math.min(perNodeSum, fit.placement.partitions.get(partition)?.fits ?? 0);
      }, 0),
  };
}
