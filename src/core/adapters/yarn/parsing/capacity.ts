/** Parses the Capacity Scheduler's queue tree. */

import { type Amounts, createZeroAmounts, NO_AMOUNTS, sumAmounts } from '../../../model/amounts.ts';
import type { JsonObject } from '../../../model/json.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import { buildDetailFields, type DetailField } from '../../../model/node.ts';
import type { Queue, QueuePartition, QueueUser } from '../parsed-state.ts';
import { UNLIMITED } from '../resource-calculator.ts';
import type { ResourceParser } from '../wire/resources.ts';
import { assertQueueDepth, listChildQueues } from '../wire/scrub.ts';
import {
  parseBoolean,
  parseCountLimit,
  parseNumber,
  parsePartitionName,
  parseRows,
  parseString,
  parseStrings,
} from '../wire/values.ts';
import { parseCapacityRows, parseQueuePartition, parseUsageRows } from './capacity-partitions.ts';

function parseUser(row: JsonObject, parser: ResourceParser): QueueUser {
  const usageRows = row.resources
    ? [...parseUsageRows(row)]
    : [['', { used: row.resourcesUsed, amUsed: row.AMResourceUsed }] as const];
  const parseByPartition = (key: 'used' | 'amUsed'): Map<string, Amounts> =>
    new Map(usageRows.map(([name, usage]) => [name, parser.parseAmounts(usage[key]) ?? NO_AMOUNTS]));
  return {
    name: parseString(row.username) ?? '',
    weight: parseNumber(row.userWeight) ?? 1,
    isActive: parseBoolean(row.isActive) ?? false,
    activeAppCount: parseNumber(row.numActiveApplications) ?? 0,
    pendingAppCount: parseNumber(row.numPendingApplications) ?? 0,
    used: parseByPartition('used'),
    amUsed: parseByPartition('amUsed'),
  };
}

function parseQueueDetails(row: JsonObject): DetailField[] {
  const labels = parseStrings(row.nodeLabels);
  const factor = parseNumber(row.userLimitFactor);
  const percent = parseNumber(row.userLimit);
  const isPreemptionDisabled = parseBoolean(row.preemptionDisabled);
  const isAutoCreated =
    /^dynamic/.test(parseString(row.creationMethod) ?? '') || parseBoolean(row.isAutoCreatedLeafQueue);
  return buildDetailFields({
    State: parseString(row.state)?.toLowerCase(),
    Mode: parseString(row.mode),
    Created: isAutoCreated ? 'automatically' : null,
    'Accessible labels': labels.includes('*') ? 'all' : labels.join(', '),
    'Default label': parsePartitionName(row.defaultNodeLabelExpression),
    'User limit factor': factor === -1 ? 'none' : factor,
    'Minimum user limit': percent === null ? null : { code: 'yarn.detail.percent', percent },
    Preemption: isPreemptionDisabled === null ? null : isPreemptionDisabled ? 'off' : 'on',
  });
}

/** A queue that names no label can access those on which it has a guarantee. */
function parseAccessibleLabels(row: JsonObject, partitions: Queue['partitions']): Queue['accessibleLabels'] {
  const labels = parseStrings(row.nodeLabels);
  if (labels.includes('*')) return 'all';
  if (labels.length > 0) return new Set(labels);
  return new Set(
    [...partitions].filter(([, { guaranteeSetting }]) => guaranteeSetting.fraction > 0).map(([name]) => name),
  );
}

function parseQueue(
  row: JsonObject,
  baseFields: Pick<Queue, 'parent' | 'isLeaf' | 'partitions' | 'listsPartitions'>,
  parser: ResourceParser,
): Queue {
  const { parent, isLeaf, partitions } = baseFields;
  const name = parseString(row.queueName) ?? (parent ? '' : 'root');
  const state = parseString(row.state)?.toLowerCase();
  const factor = parseNumber(row.userLimitFactor);
  const minimumPercent = parseNumber(row.userLimit) ?? 100;
  const pending = parseNumber(row.numPendingApplications) ?? 0;
  const runnableCount = (parseNumber(row.numActiveApplications) ?? 0) + pending;
  const total = parseNumber(row.numApplications) ?? runnableCount;
  const weight = parseNumber(row.weight) ?? -1;
  const isPreemptionDisabled = parseBoolean(row.preemptionDisabled);
  const users = parseRows(row.users, 'user').map((userRow) => parseUser(userRow, parser));
  return {
    ...baseFields,
    path: parseString(row.queuePath) ?? (parent ? `${parent.path}.${name}` : name),
    isStopped: state === 'stopped' || state === 'draining' || (parent?.isStopped ?? false),
    accessibleLabels: parent ? parseAccessibleLabels(row, partitions) : 'all',
    defaultLabel: parsePartitionName(row.defaultNodeLabelExpression),
    maximumAllocation: parser.parseLimit(row.maximumAllocation),
    reportsUsage: row.resources !== undefined || row.resourcesUsed !== undefined,
    users: new Map(users.map((user) => [user.name, user])),
    userLimitSettings:
      factor === null ? null : { factor, minimumPercent, allowsMaximumWithoutGuarantee: 'queuePath' in row },
    appCounts: { total, running: isLeaf && 'numActiveApplications' in row ? runnableCount : total, pending },
    // The scheduler does not enforce maximum-applications on the queues of a managed parent.
    maxApps: parseCountLimit(row.creationMethod === 'dynamicLegacy' ? null : row.maxApplications),
    maxRunningApps: parseCountLimit(row.maxParallelApps),
    pendingContainerCount: parseNumber(row.pendingContainers),
    isPreemptable: isPreemptionDisabled === null ? null : !isPreemptionDisabled,
    weight: weight >= 0 ? weight : null,
    details: parseQueueDetails(row),
  };
}

/** The root quota in a partition that only its children list. */
const UNLISTED_ROOT_QUOTA = {
  guarantee: createZeroAmounts(),
  maximum: UNLIMITED,
  guaranteeSetting: { fraction: 1, absolute: null },
  maximumSetting: { fraction: 1, absolute: null },
  amResources: null,
};

/** Root reports no usage of its own, so this sets it to the sum over `children`. */
function aggregateRootUsage(root: Queue, children: readonly Queue[]): void {
  const childUsages = new Map<string, QueuePartition[]>([...root.partitions.keys()].map((name) => [name, []]));
  for (const child of children) {
    for (const [name, usage] of child.partitions) getOrCreate(childUsages, name, () => []).push(usage);
  }
  const hasPending = children.every((child) => child.partitions.get('')?.pending);
  root.partitions = new Map(
    [...childUsages].map(([name, usages]): [string, QueuePartition] => [
      name,
      {
        ...(root.partitions.get(name) ?? UNLISTED_ROOT_QUOTA),
        allocated: sumAmounts(usages, ({ allocated }) => allocated),
        reserved: hasPending ? sumAmounts(usages, ({ reserved }) => reserved ?? NO_AMOUNTS) : null,
        pending: hasPending ? sumAmounts(usages, ({ pending }) => pending ?? NO_AMOUNTS) : null,
      },
    ]),
  );
  root.reportsUsage = children.every((child) => child.reportsUsage);
  const containerCount = children.reduce((sum, child) => sum + (child.pendingContainerCount ?? Number.NaN), 0);
  root.pendingContainerCount = Number.isNaN(containerCount) ? null : containerCount;
  const appCount = children.reduce((sum, child) => sum + child.appCounts.total, 0);
  root.appCounts = { ...root.appCounts, total: appCount, running: appCount };
}

/** Returns the queues in pre-order. `getPartitionTotal` is needed for the releases that report only percentages. */
export function parseCapacityQueues(
  rootRow: JsonObject,
  parser: ResourceParser,
  getPartitionTotal: (name: string) => Amounts | null,
): Queue[] {
  const queues: Queue[] = [];

  function visitQueue(
    row: JsonObject,
    parent: Queue | null,
    parentCapacities: ReadonlyMap<string, JsonObject>,
    depth: number,
  ): Queue {
    assertQueueDepth(depth);
    const capacities = parseCapacityRows(row);
    const listsPartitions = capacities.size > 0;
    // Before 2.8 a queue has no per-partition rows, and its own fields describe the default partition.
    if (!capacities.has('')) capacities.set('', parent ? row : { absoluteCapacity: 100, absoluteMaxCapacity: 100 });
    const usages = parseUsageRows(row);
    const hasUsageRows = row.resources !== undefined;
    if (!hasUsageRows) {
      usages.set('', {
        used: row.resourcesUsed,
        amUsed: row.usedAMResource,
        amLimit: row.AMResourceLimit,
        userAmLimit: row.userAMResourceLimit,
      });
    }
    const partitions = new Map<string, QueuePartition>();
    for (const name of new Set([...capacities.keys(), ...usages.keys()])) {
      const rows = {
        capacity: capacities.get(name),
        usage: usages.get(name),
        parentCapacity: parentCapacities.get(name),
      };
      const partition = parseQueuePartition(rows, getPartitionTotal(name), parser);
      partitions.set(name, hasUsageRows ? partition : { ...partition, reserved: null, pending: null });
    }

    const childRows = listChildQueues(row);
    const isLeaf =
      !!parent &&
      childRows.length === 0 &&
      row.queueType !== 'parent' &&
      !parseBoolean(row.autoCreateChildQueueEnabled);
    const queue = parseQueue(row, { parent, isLeaf, partitions, listsPartitions }, parser);
    queues.push(queue);
    const children = childRows.map((childRow) => visitQueue(childRow, queue, capacities, depth + 1));
    if (!parent) aggregateRootUsage(queue, children);
    return queue;
  }

  visitQueue(rootRow, null, new Map(), 0);
  return queues;
}
