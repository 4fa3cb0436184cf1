import {
  type Amounts,
  getDominantShare,
  isZero,
  MEM,
  NO_AMOUNTS,
  subtractAmounts,
  sumAmounts,
} from '../../model/amounts.ts';
import type { Finding } from '../../model/note.ts';
import type { DiagnosedRequest } from './pending/causes.ts';
import { canAccessPartition } from './queues.ts';
import { selectCalculatorResources } from './resource-calculator.ts';
import type { SchedulerState } from './scheduler-state.ts';

const getClusterShare = ({ settings, totals }: SchedulerState, amounts: Amounts): number =>
  Math.min(1, getDominantShare(selectCalculatorResources(settings, amounts), totals.total ?? NO_AMOUNTS) || 1);

/** Pending demand has a finding of its own; this one is for the setting that keeps a guarantee from being enforced. */
function findUnenforcedGuarantees(state: SchedulerState, requests: readonly DiagnosedRequest[]): Finding[] {
  const affectedRequests = requests.filter(({ isPreemptionEnabled }) => isPreemptionEnabled === false);
  if (affectedRequests.length === 0) return [];
  const queues = [...new Set(affectedRequests.flatMap(({ queue }) => queue?.path ?? []))];
  const pending = sumAmounts(affectedRequests, ({ request }) => request.amount);
  return [
    {
      kind: 'guarantee-unenforced',
      message: { code: 'yarn.finding.guarantee-unenforced', queues },
      clusterShare: getClusterShare(state, pending),
      link: { view: 'pending', params: { cause: 'guarantee-lent' } },
    },
  ];
}

/** Finds the exclusive labels on which no leaf queue has capacity. */
function findUnusableLabels(state: SchedulerState): Finding[] {
  if (state.isExclusivityUnknown || !state.leafQueues.some((queue) => queue.listsPartitions)) return [];
  const usableNames = new Set(
    state.leafQueues.flatMap((queue) =>
      [...queue.partitions].flatMap(([name, { maximum }]) =>
        canAccessPartition(queue, name) && maximum?.[MEM] !== 0 ? [name] : [],
      ),
    ),
  );
  const unusablePartitions = [...state.partitions.values()].filter(
    ({ name, exclusive, offerable }) =>
      name !== '' && exclusive !== false && !usableNames.has(name) && !isZero(offerable ?? NO_AMOUNTS),
  );
  if (unusablePartitions.length === 0) return [];
  const idle = sumAmounts(unusablePartitions, ({ offerable }) => offerable ?? NO_AMOUNTS);
  return [
    {
      kind: 'unusable-label',
      message: { code: 'yarn.finding.unusable-label', labels: unusablePartitions.map(({ name }) => name), idle },
      clusterShare: getClusterShare(state, idle),
      link: { view: 'partitions', params: {} },
    },
  ];
}

/** Guarantees that are configured as absolute amounts do not shrink with the cluster. */
function findUnmetGuarantees(state: SchedulerState): Finding[] {
  const [root] = state.queues;
  return [...(root ? state.getAbsoluteChildGuarantees(root) : [])].flatMap(([partition, guaranteed]): Finding[] => {
    const total = state.partitions.get(partition)?.total;
    const shortfall = selectCalculatorResources(state.settings, subtractAmounts(guaranteed, total ?? guaranteed));
    if (isZero(shortfall)) return [];
    return [
      {
        kind: 'guarantees-unmet',
        subject: partition,
        message: { code: 'yarn.finding.guarantees-unmet', partition, shortfall },
        clusterShare: getClusterShare(state, shortfall),
        link: { view: 'tenants', params: {} },
      },
    ];
  });
}

export const listFindings = (state: SchedulerState, requests: readonly DiagnosedRequest[]): Finding[] => [
  ...findUnenforcedGuarantees(state, requests),
  ...findUnusableLabels(state),
  ...findUnmetGuarantees(state),
];
