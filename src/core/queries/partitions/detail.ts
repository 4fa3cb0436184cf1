import type { Resources } from '../../model/amounts.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { Query } from '../query.ts';
import { parseRequester } from '../shared/parse-request.ts';
import { groupNodesByState, type NodeStateGroup } from './node-states.ts';
import {
  formatPartitionTerm,
  listPartitionRows,
  type PartitionRow,
  type PartitionTotals,
  sumPartitionRows,
} from './rows.ts';

/** A whole partition: no node filter applies. Null is unknown. */
export interface PartitionDetail extends PartitionTotals, Pick<PartitionRow, 'name' | 'nodeCount' | 'exclusive'> {
  /** Matches the partition's nodes. */
  filterTerm: string;
  borrowed: Resources | null;
  scalable: Resources | null;
  blocked: Resources | null;
  nodesToAdd: number | null;
  nodesToLiftLimits: number | null;
  nodeShape: Resources | null;
  nodeStates: NodeStateGroup[];
}

/** Returns null if the cluster has no partition named `name`. */
function buildPartitionDetail(snapshot: ClusterSnapshot, { name }: { name: string | null }): PartitionDetail | null {
  const { cluster, context } = snapshot;
  const { resourceNames } = cluster;
  const row = listPartitionRows(context, '').find((candidate) => candidate.name === name);
  if (!row) return null;
  const { scaling } = row;
  return {
    ...sumPartitionRows(cluster, [row]),
    name: row.name,
    nodeCount: row.nodeCount,
    exclusive: row.exclusive,
    filterTerm: formatPartitionTerm(row.name),
    borrowed: resourceNames.toResources(row.borrowed ?? null),
    scalable: resourceNames.toResources(scaling?.scalable ?? null),
    blocked: resourceNames.toResources(scaling?.blocked ?? null),
    nodesToAdd: scaling?.nodesToAdd ?? null,
    nodesToLiftLimits: scaling?.nodesToLiftLimits ?? null,
    nodeShape: resourceNames.toResources(scaling?.nodeShape ?? null),
    nodeStates: groupNodesByState(snapshot, row.nodes),
  };
}

export const partitionDetail: Query<{ name: string | null }, PartitionDetail | null> = {
  parseInput: (params) => ({ name: parseRequester(params).partition }),
  run: buildPartitionDetail,
};
