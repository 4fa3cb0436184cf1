import { type Amounts, getDominantShare, isZero, type Resources, sumAmounts } from '../../model/amounts.ts';
import type { Cluster } from '../../model/cluster.ts';
import type { Demand } from '../../model/demand.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { Query } from '../query.ts';
import { type FormattedCause, formatCause } from './causes.ts';
import { type DemandSelection, needsApplicationList, parseDemandSelection, selectDemands } from './selection.ts';
import { buildDemandTotals, type DemandTotals } from './sums.ts';

const MAX_ADVICE_PARTITIONS = 5;

const UNKNOWN_TOTALS: DemandTotals = {
  taskCount: null,
  applicationCount: null,
  amount: null,
  scalable: null,
  blocked: null,
  wait: null,
};

interface CauseSummary extends DemandTotals, FormattedCause {
  largestDemand: { name: string; explanation: string };
}

/** Null is unknown. */
interface PartitionAdvice {
  partition: string;
  nodesToAdd: number | null;
  nodesToLiftLimits: number | null;
  nodeShape: Resources | null;
}

export interface PendingOverview extends DemandTotals {
  /** Whether the scheduler lists pending requests. */
  hasDemandList: boolean;
  /** False if an application may be waiting that the list does not name. */
  namesAllApplications: boolean;
  isSettled: boolean;
  /** By descending share of the cluster. */
  causes: CauseSummary[];
  /** Truncated, by descending `nodesToAdd`. Each entry covers all demand in its partition, whatever the selection. */
  advice: PartitionAdvice[];
  /** The number of partitions omitted from `advice`. */
  omittedAdviceCount: number;
}

/** Returns the scheduler's own totals for the selected tenant and partition, for use without a list of demands. */
function getReportedTotals(cluster: Cluster, selection: DemandSelection): DemandTotals {
  if (needsApplicationList(selection)) return UNKNOWN_TOTALS;
  const { tenant: tenantName, partition } = selection;
  if (tenantName === null) {
    const totals = partition === null ? cluster.totals : cluster.partitions.find(({ name }) => name === partition);
    const amount = cluster.resourceNames.toResources(totals?.pending ?? null);
    return { ...UNKNOWN_TOTALS, taskCount: totals?.pendingTaskCount ?? null, amount };
  }
  const tenant = cluster.tenants.find(({ name }) => name === tenantName);
  const usage =
    partition === null ? tenant?.withDescendants : tenant?.partitions.find((entry) => entry.partition === partition);
  return { ...UNKNOWN_TOTALS, amount: cluster.resourceNames.toResources(usage?.pending ?? null) };
}

function summarizeCauses(snapshot: ClusterSnapshot, demands: readonly Demand[]): CauseSummary[] {
  const { cluster, formatter } = snapshot;
  const getShare = (amount: Amounts): number => getDominantShare(amount, cluster.totals.total ?? []);
  return [...Map.groupBy(demands, (demand) => demand.cause.code).values()]
    .map((members) => ({ members, share: getShare(sumAmounts(members, ({ amount }) => amount)) }))
    .sort((a, b) => b.share - a.share)
    .map(({ members }) => {
      const { cause, name, explanation } = members.reduce((a, b) => (getShare(b.amount) > getShare(a.amount) ? b : a));
      return {
        ...formatCause(cause, formatter),
        ...buildDemandTotals(snapshot, members),
        largestDemand: { name: formatter.formatLabel(name), explanation: formatter.formatLabel(explanation) },
      };
    });
}

function listAdvice(cluster: Cluster, demands: readonly Demand[]): PartitionAdvice[] {
  if (!cluster.isSettled) return [];
  const partitionNames = new Set(demands.map((demand) => demand.partition));
  return [...cluster.getPendingDemand().scaling]
    .filter(
      ([name, advice]) => partitionNames.has(name) && advice.nodesToLiftLimits !== 0 && !isZero(advice.scalable ?? []),
    )
    .map(([partition, { nodesToAdd, nodesToLiftLimits, nodeShape }]) => ({
      partition,
      nodesToAdd,
      nodesToLiftLimits,
      nodeShape: cluster.resourceNames.toResources(nodeShape),
    }))
    .sort((a, b) => (b.nodesToAdd ?? 0) - (a.nodesToAdd ?? 0));
}

function buildPendingOverview(snapshot: ClusterSnapshot, selection: DemandSelection): PendingOverview {
  const { cluster } = snapshot;
  const pendingDemand = cluster.getPendingDemand();
  const demands = selectDemands(snapshot, selection);
  const advice = listAdvice(cluster, demands ?? []);
  return {
    ...(demands ? buildDemandTotals(snapshot, demands) : getReportedTotals(cluster, selection)),
    hasDemandList: pendingDemand.demands !== null,
    namesAllApplications: pendingDemand.namesAllApplications,
    isSettled: cluster.isSettled,
    causes: summarizeCauses(snapshot, demands ?? []),
    advice: advice.slice(0, MAX_ADVICE_PARTITIONS),
    omittedAdviceCount: Math.max(0, advice.length - MAX_ADVICE_PARTITIONS),
  };
}

export const pendingOverview: Query<DemandSelection, PendingOverview> = {
  parseInput: parseDemandSelection,
  run: buildPendingOverview,
};
