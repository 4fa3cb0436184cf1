import { type Amounts, getDominantShare, isZero } from '../../model/amounts.ts';
import type { Partition } from '../../model/cluster.ts';

export type PartitionStatus =
  'pending-without-nodes' | 'pending' | 'nodes-down' | 'no-nodes' | 'unknown' | 'empty' | 'full' | 'has-room';

export interface PartitionHealth {
  status: PartitionStatus;
  /** Higher is more urgent. The integer part ranks the status, and the fraction is the affected share of the cluster. */
  priority: number;
}

export function assessPartition(
  { nodeCount, total, allocated, pending }: Pick<Partition, 'nodeCount' | 'total' | 'allocated' | 'pending'>,
  downCapacity: Amounts,
  clusterTotal: Amounts,
): PartitionHealth {
  const getShare = (amounts: Amounts): number => Math.min(0.99, getDominantShare(amounts, clusterTotal));
  if (pending && !isZero(pending)) {
    return nodeCount === 0
      ? { status: 'pending-without-nodes', priority: 4 + getShare(pending) }
      : { status: 'pending', priority: 3 + getShare(pending) };
  }
  if (!isZero(downCapacity)) return { status: 'nodes-down', priority: 2 + getShare(downCapacity) };
  const priority = getShare(total ?? []);
  if (nodeCount === 0) return { status: 'no-nodes', priority };
  if (!allocated || !total) return { status: 'unknown', priority };
  if (isZero(allocated)) return { status: 'empty', priority };
  return { status: getDominantShare(allocated, total) >= 1 ? 'full' : 'has-room', priority };
}
