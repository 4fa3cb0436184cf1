import { type Amounts, getLimit, isZero, MEM, NO_AMOUNTS, sumKnownAmounts } from '../../model/amounts.ts';
import type { Message } from '../../model/message.ts';
import { buildDetailFields, type DetailField } from '../../model/node.ts';
import type { Tenant, TenantPartitionUsage, TenantUsage } from '../../model/tenant.ts';
import type { Queue } from './parsed-state.ts';
import type { PartitionState } from './partition-state.ts';
import { computeQueueOfferable } from './policy/limits.ts';
import { computeMaxUserLimit } from './policy/user-limit-formula.ts';
import { canAccessPartition, getQueuePartition } from './queues.ts';
import { selectCalculatorResources, selectEnforcedResources } from './resource-calculator.ts';
import type { SchedulerState } from './scheduler-state.ts';

/** YARN reserves nothing for a queue; its reserved containers are `held`. */
const NO_USAGE: TenantUsage = {
  allocated: NO_AMOUNTS,
  held: NO_AMOUNTS,
  pending: NO_AMOUNTS,
  reserved: NO_AMOUNTS,
  reservedStatic: NO_AMOUNTS,
  reservedDynamic: NO_AMOUNTS,
  reservedIdle: NO_AMOUNTS,
  reservedPorts: 0,
};

/** A queue has capacity only in the partitions that it lists, which keeps the cost linear in the response's size. */
const listAccessiblePartitions = (state: SchedulerState, queue: Queue): PartitionState[] =>
  [...(queue.listsPartitions && queue.parent ? queue.partitions : state.partitions).keys()]
    .filter((name) => canAccessPartition(queue, name))
    .flatMap((name) => state.partitions.get(name) ?? []);

/** Returns `maximum` for only the resource types that the cluster defines and the scheduler enforces. */
function getEffectiveLimit({ resourceNames, customTypes, settings }: SchedulerState, maximum: Amounts): Amounts {
  const limit = resourceNames.all.map((_, index) => {
    if (index > MEM && !customTypes.has(index)) return Number.POSITIVE_INFINITY;
    return maximum[MEM] === 0 ? 0 : getLimit(maximum, index);
  });
  return selectEnforcedResources(settings, limit);
}

function sumLimits(state: SchedulerState, partitionUsages: readonly TenantPartitionUsage[]): Amounts | null {
  if (partitionUsages.some(({ limit }) => limit === null)) return null;
  const sums = state.resourceNames.all.map((_, index) =>
    partitionUsages.reduce((sum, { limit }) => sum + getLimit(limit ?? NO_AMOUNTS, index), 0),
  );
  return sums.some(Number.isFinite) ? sums : NO_AMOUNTS;
}

function listLimitDetails(state: SchedulerState, queue: Queue): DetailField[] {
  const { settings } = state;
  const { appCounts, defaultLabel, maximumAllocation } = queue;
  const queuePartition = getQueuePartition(queue, defaultLabel);
  const { amResources } = queuePartition;
  const total = state.partitions.get(defaultLabel)?.total;
  const userLimit = total && !isZero(total) ? computeMaxUserLimit(settings, queue, queuePartition, total) : null;
  const labelSuffix = defaultLabel === '' ? '' : ` in ${defaultLabel}`;
  const amUsage: Message | null =
    queue.isLeaf && amResources
      ? {
          code: 'yarn.detail.usage',
          used: selectCalculatorResources(settings, amResources.used),
          limit: selectCalculatorResources(settings, amResources.limit),
        }
      : null;
  return buildDetailFields({
    [`Most for one user${labelSuffix}`]: userLimit && {
      code: 'amounts',
      amounts: selectCalculatorResources(settings, userLimit),
    },
    [`ApplicationMasters${labelSuffix}`]: amUsage,
    Applications: state.scheduler === 'fifo' ? null : appCounts.total,
    'Applications not yet active': appCounts.pending || null,
    'Most applications': queue.maxApps,
    'Most running applications': queue.maxRunningApps,
    'Largest container': maximumAllocation && { code: 'amounts', amounts: maximumAllocation },
  });
}

function buildTenant(state: SchedulerState, queue: Queue): Tenant {
  const partitionUsages = [...queue.partitions].map(
    ([partition, { guarantee, maximum, allocated }]): TenantPartitionUsage => ({
      partition,
      guarantee,
      limit: maximum && getEffectiveLimit(state, maximum),
      allocated: queue.reportsUsage ? allocated : null,
      pending: state.getQueuePending(queue, partition),
    }),
  );
  const accessiblePartitions = listAccessiblePartitions(state, queue);
  // Before 2.8 a queue reports its figures for the default partition only.
  const unreportedPartitions = queue.listsPartitions
    ? []
    : accessiblePartitions.filter(({ name }) => !queue.partitions.has(name));
  const canHaveUnreportedUsage = unreportedPartitions.some(({ allocated }) => !allocated || !isZero(allocated));
  const usage: TenantUsage = {
    ...NO_USAGE,
    allocated: canHaveUnreportedUsage ? null : sumKnownAmounts(partitionUsages, ({ allocated }) => allocated),
    held: sumKnownAmounts(queue.partitions.values(), ({ reserved }) => reserved),
    pending: sumKnownAmounts(partitionUsages, ({ pending }) => pending),
  };
  const accessibleUsages = partitionUsages.filter(({ partition }) => canAccessPartition(queue, partition));
  return {
    name: queue.path,
    parent: queue.parent?.path ?? null,
    acceptsTasks: queue.isLeaf,
    own: queue.isLeaf ? usage : NO_USAGE,
    withDescendants: usage,
    offerable: sumKnownAmounts(accessiblePartitions, (partition) => computeQueueOfferable(state, queue, partition)),
    guarantee:
      queue.parent || state.scheduler !== 'capacity'
        ? sumKnownAmounts(accessibleUsages, ({ guarantee }) => guarantee)
        : state.totals.total,
    limit: unreportedPartitions.length > 0 ? null : sumLimits(state, accessibleUsages),
    weight: queue.weight,
    partitions: partitionUsages,
    details: [...queue.details, ...listLimitDetails(state, queue)],
  };
}

export const listTenants = (state: SchedulerState): Tenant[] => state.queues.map((queue) => buildTenant(state, queue));
