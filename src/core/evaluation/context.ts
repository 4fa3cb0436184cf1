import { getTerminology } from '../messages/formatter.ts';
import type { Cluster, SchedulingPolicy } from '../model/cluster.ts';
import { MissingDataError } from '../model/errors.ts';
import type { ClusterNode } from '../model/node.ts';
import type { NodeAvailability } from '../model/policy.ts';
import type { Requester } from '../model/request.ts';
import { type CacheSlot, ResultCache } from './result-cache.ts';

/** The cached results of one cluster, for all requesters. Its owner passes it to every evaluation. */
export interface ClusterContext {
  cluster: Cluster;
  cache: ResultCache;
  /** Returns the context of a simulated or alternative cluster, which lives as long as that cluster. */
  getContextFor(cluster: Cluster): ClusterContext;
}

/** The availability of each node for one requester. Per-node arrays use the same indexes as `nodes`. */
export interface EvaluationContext {
  clusterContext: ClusterContext;
  cluster: Cluster;
  policy: SchedulingPolicy;
  nodes: readonly ClusterNode[];
  availabilities: readonly NodeAvailability[];
  cache: ResultCache;
}

const COUNTED_NODES: CacheSlot<readonly ClusterNode[]> = { maxEntries: 1 };
/** Enough for the tenants of a wall or of several viewers. Each entry takes about 2 MB at 10,000 nodes. */
const EVALUATION_CONTEXTS: CacheSlot<EvaluationContext> = { maxEntries: 12 };

/** Returns a function that gives each cluster one `ClusterContext`. */
export function createContextProvider(): (cluster: Cluster) => ClusterContext {
  const contexts = new WeakMap<Cluster, ClusterContext>();
  return function getContextFor(cluster): ClusterContext {
    const context = contexts.get(cluster) ?? { cluster, cache: new ResultCache(), getContextFor };
    contexts.set(cluster, context);
    return context;
  };
}

/** Returns the nodes that count in the totals. Throws MissingDataError if the cluster has no node list. */
export function listCountedNodes({ cluster, cache }: ClusterContext): readonly ClusterNode[] {
  const { nodes } = cluster;
  if (nodes) return cache.memoize(COUNTED_NODES, '', () => nodes.filter((node) => node.availability !== 'excluded'));
  throw new MissingDataError(
    `The cluster gave no list of ${getTerminology(cluster).node[1]}, so room on them is unknown; see what \`vacancy doctor\` says.`,
  );
}

/** `hasTask` says that a task shape will be evaluated. Throws InputError for an unknown tenant or partition. */
export function getEvaluationContext(
  clusterContext: ClusterContext,
  requester: Requester,
  hasTask: boolean,
): EvaluationContext {
  const { cluster, cache } = clusterContext;
  const key = JSON.stringify([requester.tenant, requester.partition, requester.user, [...requester.options], hasTask]);
  return cache.memoize(EVALUATION_CONTEXTS, key, () => {
    const policy = cluster.createPolicy(requester, hasTask);
    const nodes = listCountedNodes(clusterContext);
    const availabilities = nodes.map((node) => policy.getAvailability(node));
    return { clusterContext, cluster, policy, nodes, availabilities, cache: new ResultCache() };
  });
}

/** Returns a context of only the nodes at `nodeIndexes`. Its limits are still those of the whole cluster. */
export const narrowContext = (context: EvaluationContext, nodeIndexes: readonly number[]): EvaluationContext => ({
  ...context,
  nodes: nodeIndexes.map((index) => context.nodes[index] as ClusterNode),
  availabilities: nodeIndexes.map((index) => context.availabilities[index] as NodeAvailability),
  cache: new ResultCache(),
});
