import type { Cluster } from '../../model/cluster.ts';
import type { ClusterNode } from '../../model/node.ts';
import { listAllNodes } from '../shared/filtered-nodes.ts';

/** A host name is accepted because a restarted agent may have a new id. Of one host's nodes, a schedulable one is preferred. */
export function findNode(cluster: Cluster, idOrHost: string): ClusterNode | undefined {
  const nodes = listAllNodes(cluster);
  const lowerHost = idOrHost.toLowerCase();
  const hostNodes = nodes.filter((node) => node.host.toLowerCase() === lowerHost);
  return (
    nodes.find((node) => node.id === idOrHost) ??
    hostNodes.find((node) => node.availability === 'schedulable') ??
    hostNodes[0]
  );
}
