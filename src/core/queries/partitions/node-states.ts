import { type Resources, sumAmounts } from '../../model/amounts.ts';
import type { UnlistedNodeGroup } from '../../model/cluster.ts';
import { formatFilterTerm } from '../../model/filter-term.ts';
import type { ClusterNode } from '../../model/node.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import { getNodeTone } from '../shared/node-tone.ts';
import type { Tone } from '../table/types.ts';

const MAX_STATUS_MESSAGES = 3;

export interface NodeStateGroup {
  state: string;
  availability: ClusterNode['availability'] | 'retired';
  tone: Tone | null;
  nodeCount: number;
  /** Null for nodes that the scheduler counts but does not list. */
  listing: { filterTerm: string; capacity: Resources } | null;
  /** Of the first few nodes that are not schedulable. */
  statusMessages: { id: string; host: string; message: string }[];
}

/** Returns schedulable states first, and then by descending node count. */
export function groupNodesByState(
  { cluster: { resourceNames }, formatter }: ClusterSnapshot,
  nodes: readonly ClusterNode[],
): NodeStateGroup[] {
  return [...Map.groupBy(nodes, (node) => node.state)]
    .map(([state, members]): NodeStateGroup => {
      const firstNode = members[0] as ClusterNode;
      return {
        state,
        availability: firstNode.isRetired ? 'retired' : firstNode.availability,
        tone: getNodeTone(firstNode) ?? null,
        nodeCount: members.length,
        listing: {
          filterTerm: formatFilterTerm('state', '=', state),
          capacity: resourceNames.toResources(sumAmounts(members, (node) => node.total)),
        },
        statusMessages: members
          .filter((node) => node.availability !== 'schedulable' && node.statusMessage)
          .slice(0, MAX_STATUS_MESSAGES)
          .map(({ id, host, statusMessage }) => ({ id, host, message: formatter.formatLabel(statusMessage ?? '') })),
      };
    })
    .sort(
      (a, b) =>
        Number(b.availability === 'schedulable') - Number(a.availability === 'schedulable') ||
        b.nodeCount - a.nodeCount,
    );
}

export const buildUnlistedStateGroup = ({ state, count }: UnlistedNodeGroup): NodeStateGroup => ({
  state,
  availability: 'excluded',
  tone: 'broken',
  nodeCount: count,
  listing: null,
  statusMessages: [],
});
