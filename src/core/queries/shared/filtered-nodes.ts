import { type ClusterContext, getEvaluationContext } from '../../evaluation/context.ts';
import { createOfferableGetter } from '../../evaluation/limits.ts';
import type { CacheSlot } from '../../evaluation/result-cache.ts';
import { compileFilter } from '../../filter/compile.ts';
import { getTerminology } from '../../messages/formatter.ts';
import { type Amounts, NO_AMOUNTS } from '../../model/amounts.ts';
import type { Cluster } from '../../model/cluster.ts';
import { MissingDataError } from '../../model/errors.ts';
import { createLazyGetter } from '../../model/lazy.ts';
import type { ClusterNode } from '../../model/node.ts';
import { DEFAULT_REQUESTER } from '../../model/request.ts';

const FILTERED_NODES: CacheSlot<readonly ClusterNode[]> = { maxEntries: 1 };

/** Includes the excluded nodes. Throws MissingDataError if the cluster has no node list. */
export function listAllNodes(cluster: Cluster): readonly ClusterNode[] {
  if (cluster.nodes) return cluster.nodes;
  const { scheduler, node } = getTerminology(cluster);
  throw new MissingDataError(`${scheduler} gave no list of its ${node[1]}; the overview's notes say why.`);
}

function createDefaultOfferableGetter(context: ClusterContext): (node: ClusterNode) => Amounts {
  const { policy } = getEvaluationContext(context, DEFAULT_REQUESTER, false);
  const getOfferable = createOfferableGetter(policy);
  return (node) => (node.availability === 'excluded' ? NO_AMOUNTS : getOfferable(node, policy.getAvailability(node)));
}

/** Returns the nodes that match `filter`, the value of `where`, or null if it is blank. `offerable` is to any tenant. */
export function listFilteredNodes(context: ClusterContext, filter: string): readonly ClusterNode[] | null {
  if (!filter.trim()) return null;
  return context.cache.memoize(FILTERED_NODES, filter, () => {
    const isMatch = compileFilter(filter, context.cluster, 'where');
    const getOfferableGetter = createLazyGetter(() => createDefaultOfferableGetter(context));
    return listAllNodes(context.cluster).filter((node) => isMatch(node, () => getOfferableGetter()(node)));
  });
}
