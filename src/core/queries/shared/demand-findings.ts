/** The findings about pending demand. */
import { getAmount, MEM, NO_AMOUNTS, sumAmounts } from '../../model/amounts.ts';
import type { Cluster, Partition } from '../../model/cluster.ts';
import type { Demand } from '../../model/demand.ts';
import { getLabelKey } from '../../model/message.ts';
import type { Finding } from '../../model/note.ts';
import { getClusterShare } from './totals.ts';

/** A partition is full below, and idle above, these shares of idle memory. */
const FULL_PARTITION_SHARE = 0.1;
const IDLE_PARTITION_SHARE = 0.5;

/** `demands` is not empty, and all have the same cause. */
function buildDemandFinding(cluster: Cluster, demands: readonly Demand[]): Finding {
  const { cause, fitParams } = demands[0] as Demand;
  const amounts = sumAmounts(demands, ({ amount }) => amount);
  const taskCount = demands.reduce((sum, { count }) => sum + (count ?? Number.NaN), 0);
  const names = [...new Map(demands.map(({ name }) => [getLabelKey(name), name])).values()];
  return {
    kind: 'demand-waiting',
    subject: cause.code,
    message: {
      code: 'finding.demand-waiting',
      taskCount: Number.isNaN(taskCount) ? null : taskCount,
      amounts,
      applicationNames: names.map((name) => (typeof name === 'string' ? name : { message: name })),
      partitions: cluster.partitions.length > 1 ? [...new Set(demands.map(({ partition }) => partition))] : [],
      causeCode: cause.code,
    },
    clusterShare: getClusterShare(cluster, amounts),
    link:
      demands.length === 1 && fitParams
        ? { view: 'fit', params: fitParams }
        : { view: 'pending', params: { cause: cause.code } },
  };
}

/** Returns one finding for each cause that is about capacity or is unknown. */
export function listDemandFindings(cluster: Cluster): Finding[] {
  const demands = (cluster.getPendingDemand().demands ?? []).filter(
    ({ cause }) => cause.kind !== 'other' || cause.code === 'unknown',
  );
  return [...Map.groupBy(demands, ({ cause }) => cause.code).values()].map((group) =>
    buildDemandFinding(cluster, group),
  );
}

/** Returns NaN if the idle amount is unknown. */
const getIdleMemoryShare = ({ idle, total }: Partition): number =>
  idle ? getAmount(idle, MEM) / getAmount(total ?? NO_AMOUNTS, MEM) : Number.NaN;

const getPendingMemory = ({ pending }: Partition): number => getAmount(pending ?? NO_AMOUNTS, MEM);

/** Reports full partitions with pending demand, if others are mostly idle and have none. */
export function detectUnevenPartitions(cluster: Cluster): Finding | null {
  const fullPartitions = cluster.partitions.filter(
    (partition) => getIdleMemoryShare(partition) < FULL_PARTITION_SHARE && getPendingMemory(partition) > 0,
  );
  const idlePartitions = cluster.partitions.filter(
    (partition) => getIdleMemoryShare(partition) > IDLE_PARTITION_SHARE && getPendingMemory(partition) === 0,
  );
  if (fullPartitions.length === 0 || idlePartitions.length === 0) return null;
  const idle = sumAmounts(idlePartitions, (partition) => partition.idle ?? NO_AMOUNTS);
  const pending = sumAmounts(fullPartitions, (partition) => partition.pending ?? NO_AMOUNTS);
  return {
    kind: 'uneven-partitions',
    message: {
      code: 'finding.uneven-partitions',
      fullPartitions: fullPartitions.map(({ name }) => name),
      idlePartitions: idlePartitions.map(({ name }) => name),
      idle,
    },
    clusterShare: Math.min(getClusterShare(cluster, idle), getClusterShare(cluster, pending)),
    link: { view: 'partitions', params: {} },
  };
}
