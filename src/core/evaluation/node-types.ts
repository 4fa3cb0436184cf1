import type { ClusterNode } from '../model/node.ts';
import { type ClusterContext, listCountedNodes } from './context.ts';
import type { CacheSlot } from './result-cache.ts';

/** The indexes of the counted nodes, grouped by type. */
const NODE_TYPES: CacheSlot<number[][]> = { maxEntries: 1 };

const getNodeTypeKey = ({ partition, variant, total }: ClusterNode): string =>
  `${partition} ${variant} ${total.join()}`;

/**
 * Returns a node of the most common type among those that match. Nodes have the same type if their partition, size and
 * variant are equal. A type is skipped if none of its nodes satisfies `isEligible`.
 */
export function findMostCommonNode(
  clusterContext: ClusterContext,
  filterMatches: readonly boolean[] | null,
  isEligible: (node: ClusterNode) => boolean = () => true,
): ClusterNode | null {
  const nodes = listCountedNodes(clusterContext);
  const getNode = (index: number): ClusterNode => nodes[index] as ClusterNode;
  const indexGroups = clusterContext.cache
    .memoize(NODE_TYPES, '', () => [...Map.groupBy(nodes.keys(), (index) => getNodeTypeKey(getNode(index))).values()])
    .map((indexes) => (filterMatches ? indexes.filter((index) => filterMatches[index]) : indexes))
    .sort((a, b) => b.length - a.length);
  for (const indexes of indexGroups) {
    const eligibleIndex = indexes.find((index) => isEligible(getNode(index)));
    if (eligibleIndex !== undefined) return getNode(eligibleIndex);
  }
  return null;
}
