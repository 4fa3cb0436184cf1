/** Parses the Fair Scheduler's queue tree, and creates the FIFO Scheduler's only queue. */

import {
  type Amounts,
  getAmount,
  getDominantShare,
  getLimit,
  MEM,
  NO_AMOUNTS,
  subtractAmounts,
  sumAmounts,
  sumKnownAmounts,
} from '../../../model/amounts.ts';
import type { JsonObject } from '../../../model/json.ts';
import type { Message } from '../../../model/message.ts';
import { buildDetailFields, type DetailField } from '../../../model/node.ts';
import type { CapacitySetting, Queue, QueuePartition } from '../parsed-state.ts';
import { UNLIMITED } from '../resource-calculator.ts';
import type { ResourceParser } from '../wire/resources.ts';
import { assertQueueDepth, listChildQueues } from '../wire/scrub.ts';
import { parseBoolean, parseCountLimit, parseNumber, parseString } from '../wire/values.ts';

const FULL_CAPACITY_SETTING: CapacitySetting = { fraction: 1, absolute: null };
const NO_LIMIT = Number.POSITIVE_INFINITY;

const UNRESTRICTED_PARTITION: QueuePartition = {
  guarantee: null,
  maximum: UNLIMITED,
  guaranteeSetting: FULL_CAPACITY_SETTING,
  maximumSetting: FULL_CAPACITY_SETTING,
  allocated: NO_AMOUNTS,
  reserved: NO_AMOUNTS,
  pending: null,
  amResources: null,
};

const UNRESTRICTED_QUEUE: Queue = {
  path: 'default',
  parent: null,
  isLeaf: true,
  isStopped: false,
  accessibleLabels: 'all',
  defaultLabel: '',
  maximumAllocation: null,
  partitions: new Map(),
  listsPartitions: false,
  reportsUsage: true,
  users: new Map(),
  userLimitSettings: null,
  appCounts: { total: 0, running: 0, pending: 0 },
  maxApps: NO_LIMIT,
  maxRunningApps: NO_LIMIT,
  pendingContainerCount: null,
  isPreemptable: null,
  weight: null,
  details: [],
};

export const createFifoQueue = (allocated: Amounts, total: Amounts | null): Queue => ({
  ...UNRESTRICTED_QUEUE,
  partitions: new Map([['', { ...UNRESTRICTED_PARTITION, guarantee: total, allocated }]]),
});

/** `demandResources` is capped at the queue's maximum, and at the cap it no longer gives the pending amount. */
function computePendingAmounts(
  row: JsonObject,
  demand: Amounts | null,
  used: Amounts,
  maximum: Amounts,
): Amounts | null {
  const isCapped = demand?.some((amount, index) => amount === getLimit(maximum, index) && (amount > 0 || index <= MEM));
  if (demand && !isCapped) return subtractAmounts(demand, used);
  return parseNumber(row.pendingContainers) === 0 ? NO_AMOUNTS : null;
}

function parseDefaultPartition(row: JsonObject, clusterTotal: Amounts | null, parser: ResourceParser): QueuePartition {
  // The reported maximum is capped at the cluster's total, so one of that size is no limit.
  const reportedMaximum = parser.parseLimit(row.maxResources) ?? UNLIMITED;
  const maximum = reportedMaximum.map((amount, index) =>
    clusterTotal && amount >= getAmount(clusterTotal, index) ? NO_LIMIT : amount,
  );
  const guarantee = parser.parseAmounts(row.minResources);
  const allocated = parser.parseAmounts(row.usedResources) ?? NO_AMOUNTS;
  const amLimit = parser.parseAmounts(row.amMaxResources);
  const fairShare = parser.parseAmounts(row.fairResources);
  return {
    guarantee,
    maximum,
    guaranteeSetting: { fraction: 0, absolute: guarantee },
    maximumSetting: { fraction: 1, absolute: maximum },
    allocated,
    reserved:
      parser.parseAmounts(row.reservedResources) ?? (parseNumber(row.reservedContainers) === 0 ? NO_AMOUNTS : null),
    pending: computePendingAmounts(row, parser.parseAmounts(row.demandResources), allocated, reportedMaximum),
    amResources:
      amLimit && getAmount(amLimit, MEM) > 0
        ? {
            used: parser.parseAmounts(row.amUsedResources) ?? NO_AMOUNTS,
            limit: amLimit,
            userLimit: null,
            limitFraction: (fairShare && getDominantShare([0, getAmount(amLimit, MEM)], fairShare)) || null,
          }
        : null,
  };
}

function parseQueueDetails(row: JsonObject, parser: ResourceParser): DetailField[] {
  const parseShare = (value: unknown): Message | null => {
    const amounts = parser.parseAmounts(value);
    return amounts && { code: 'yarn.detail.cpu-and-memory', amounts };
  };
  const isPreemptable = parseBoolean(row.preemptable);
  return buildDetailFields({
    Policy: parseString(row.schedulingPolicy),
    'Fair share now': parseShare(row.fairResources),
    'Steady fair share': parseShare(row.steadyFairResources),
    Preemptable: isPreemptable === null ? null : isPreemptable ? 'yes' : 'no',
  });
}

/** Sets the figures of `queue` and of its `partition` that a parent's row lacks. */
function aggregateChildren(queue: Queue, partition: QueuePartition, children: readonly Queue[]): void {
  partition.pending = sumKnownAmounts(children, (child) => child.partitions.get('')?.pending ?? null);
  if (!queue.reportsUsage) {
    partition.allocated = sumAmounts(children, (child) => child.partitions.get('')?.allocated ?? NO_AMOUNTS);
    queue.reportsUsage = children.every((child) => child.reportsUsage);
  }
  for (const { appCounts } of children) {
    queue.appCounts.total += appCounts.total;
    queue.appCounts.running += appCounts.running;
  }
}

/** Only a leaf's row has `numActiveApps`, which distinguishes it from a childless parent. Old releases omit it. */
const hasAppCounts = (row: JsonObject): boolean => 'numActiveApps' in row || listChildQueues(row).some(hasAppCounts);

/** Returns the queues in pre-order. */
export function parseFairQueues(rootRow: JsonObject, parser: ResourceParser): Queue[] {
  const queues: Queue[] = [];
  const clusterTotal = parser.parseAmounts(rootRow.clusterResources);
  const hasLeafMarkers = hasAppCounts(rootRow);

  function visitQueue(row: JsonObject, parent: Queue | null, depth: number): Queue {
    assertQueueDepth(depth);
    const childRows = listChildQueues(row);
    const partition = parseDefaultPartition(row, clusterTotal, parser);
    const running = parseNumber(row.numActiveApps) ?? 0;
    const queue: Queue = {
      ...UNRESTRICTED_QUEUE,
      path: parseString(row.queueName) ?? 'root',
      parent,
      isLeaf: !!parent && childRows.length === 0 && (!hasLeafMarkers || 'numActiveApps' in row),
      maximumAllocation: parser.parseLimit(row.maxContainerAllocation),
      partitions: new Map([['', partition]]),
      reportsUsage: row.usedResources !== undefined,
      appCounts: { total: running + (parseNumber(row.numPendingApps) ?? 0), running, pending: 0 },
      maxRunningApps: parseCountLimit(row.maxApps),
      pendingContainerCount: parseNumber(row.pendingContainers),
      isPreemptable: parseBoolean(row.preemptable),
      details: parseQueueDetails(row, parser),
    };
    queues.push(queue);
    const children = childRows.map((childRow) => visitQueue(childRow, queue, depth + 1));
    if (children.length > 0) aggregateChildren(queue, partition, children);
    return queue;
  }

  visitQueue(rootRow, null, 0);
  return queues;
}
