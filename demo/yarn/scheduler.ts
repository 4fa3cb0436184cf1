/** Serializes `/scheduler` in the format of the Capacity Scheduler of Hadoop 3.4. */

import { getOrCreate } from '../../src/core/model/lazy.ts';
import { getAbsoluteCapacity, type Queue } from './queue-specs.ts';
import {
  createResource,
  encodeResource,
  getDominantShare,
  MAXIMUM_ALLOCATION,
  serializeResponse,
  sumResources,
} from './resources.ts';
import type { AppState, ClusterState } from './state.ts';
import type { UsageIndex } from './usage-index.ts';

const ZERO_RESOURCE = encodeResource(createResource());

function buildPercentages(usageIndex: UsageIndex, queue: Queue, label: string): object {
  const [capacity, maxCapacity] = queue.capacities.get(label) ?? [];
  const { used } = usageIndex.getUsage(queue, label);
  return {
    capacity,
    usedCapacity: 100 * getDominantShare(used, usageIndex.getGuarantee(queue, label)),
    maxCapacity,
    absoluteCapacity: 100 * getAbsoluteCapacity(queue, label, 0),
    absoluteUsedCapacity: 100 * getDominantShare(used, usageIndex.getPartitionTotal(label)),
    absoluteMaxCapacity: 100 * getAbsoluteCapacity(queue, label, 1),
    weight: -1,
    normalizedWeight: 0,
  };
}

function buildCapacities(usageIndex: UsageIndex, queue: Queue): object {
  const queueCapacitiesByPartition = [...queue.capacities.keys()].map((label) => ({
    partitionName: label,
    ...buildPercentages(usageIndex, queue, label),
    maxAMLimitPercentage: queue.children.length > 0 ? 0 : 100 * queue.maxAmFraction,
    configuredMinResource: ZERO_RESOURCE,
    configuredMaxResource: ZERO_RESOURCE,
    effectiveMinResource: encodeResource(usageIndex.getGuarantee(queue, label)),
    effectiveMaxResource: encodeResource(usageIndex.getMaximum(queue, label)),
  }));
  return { queueCapacitiesByPartition };
}

function buildUsages(usageIndex: UsageIndex, queue: Queue, labels: Iterable<string>, user?: string): object {
  const resourceUsagesByPartition = [...labels].map((label) => {
    const { used, reserved, pending, amUsed } = usageIndex.getUsage(queue, label, user);
    const usage = {
      partitionName: label,
      used: encodeResource(used),
      reserved: encodeResource(reserved),
      pending: encodeResource(pending),
    };
    if (queue.children.length > 0) return usage;
    const limit = encodeResource(usageIndex.getAmLimit(queue, label));
    // A user's entry reports no pending resources, and has the user's AM limit as `amLimit`.
    if (user)
      return {
        ...usage,
        pending: ZERO_RESOURCE,
        amUsed: encodeResource(amUsed),
        amLimit: limit,
        userAmLimit: ZERO_RESOURCE,
      };
    return { ...usage, amUsed: encodeResource(amUsed), amLimit: limit, userAmLimit: limit };
  });
  return { resourceUsagesByPartition };
}

function buildApplicationCounts(apps: AppState[]): object {
  const inactiveCount = apps.filter(({ stage }) => stage === 'inactive').length;
  return { numActiveApplications: apps.length - inactiveCount, numPendingApplications: inactiveCount };
}

function buildUserInfo(usageIndex: UsageIndex, leaf: Queue, username: string, apps: AppState[]): object {
  const labels = new Set(['', ...apps.flatMap(({ app, amLabel }) => [amLabel, app.label])]);
  return {
    username,
    resourcesUsed: encodeResource(
      sumResources([...labels].map((label) => usageIndex.getUsage(leaf, label, username).used)),
    ),
    ...buildApplicationCounts(apps),
    AMResourceUsed: encodeResource(usageIndex.getUsage(leaf, '', username).amUsed),
    userResourceLimit: encodeResource(usageIndex.getUserLimit(leaf, apps[0]?.amLabel ?? '')),
    resources: buildUsages(usageIndex, leaf, labels, username),
    userWeight: 1,
    isActive: apps.some(({ stage, pendingCount }) => stage === 'activated' || pendingCount > 0),
  };
}

function buildLeafFields(usageIndex: UsageIndex, leaf: Queue, apps: AppState[]): object {
  const appsByUser = Map.groupBy(apps, ({ app }) => app.user);
  const users = [...appsByUser].map(([name, userApps]) => buildUserInfo(usageIndex, leaf, name, userApps));
  return {
    ...buildApplicationCounts(apps),
    numContainers: apps.reduce(
      (sum, appState) => sum + (appState.stage === 'running' ? appState.runningCount + 1 : 0),
      0,
    ),
    maxApplications: 10000,
    maxApplicationsPerUser: 10000,
    userLimit: 100,
    users: users.length > 0 ? { user: users } : {},
    userLimitFactor: leaf.userLimitFactor,
    configuredMaxAMResourceLimit: leaf.maxAmFraction,
    AMResourceLimit: encodeResource(usageIndex.getAmLimit(leaf, '')),
    usedAMResource: encodeResource(usageIndex.getUsage(leaf, '').amUsed),
    userAMResourceLimit: encodeResource(usageIndex.getAmLimit(leaf, '')),
    preemptionDisabled: true,
    intraQueuePreemptionDisabled: true,
    defaultNodeLabelExpression: leaf.defaultLabel,
    defaultPriority: 0,
  };
}

export function serializeScheduler({ spec, apps, usageIndex }: ClusterState): string {
  const appsByQueue = new Map<Queue, AppState[]>();
  for (const appState of apps) {
    for (let queue: Queue | undefined = appState.leaf; queue; queue = queue.parent)
      getOrCreate(appsByQueue, queue, () => []).push(appState);
  }

  function buildCommonFields(queue: Queue): object {
    const isLeaf = queue.children.length === 0;
    return {
      queueName: queue.name,
      queuePath: queue.path,
      maxParallelApps: 2147483647,
      isAbsoluteResource: false,
      queues: isLeaf ? undefined : { queue: queue.children.map(buildQueueInfo) },
      capacities: buildCapacities(usageIndex, queue),
      maximumAllocation: encodeResource(MAXIMUM_ALLOCATION),
      queuePriority: 0,
      orderingPolicyInfo: isLeaf ? 'fifo' : 'utilization',
      mode: 'percentage',
      queueType: isLeaf ? 'leaf' : 'parent',
      creationMethod: 'static',
      autoCreationEligibility: 'off',
    };
  }

  function buildQueueInfo(queue: Queue): object {
    const queueApps = appsByQueue.get(queue) ?? [];
    const isLeaf = queue.children.length === 0;
    // These fields cover only the default partition, as on a real ResourceManager.
    const { used, containerCounts } = usageIndex.getUsage(queue, '');
    return {
      type: isLeaf ? 'capacitySchedulerLeafQueueInfo' : undefined,
      ...buildPercentages(usageIndex, queue, ''),
      numApplications: queueApps.length,
      state: 'RUNNING',
      ...buildCommonFields(queue),
      resourcesUsed: encodeResource(used),
      nodeLabels: [...queue.capacities.keys()].filter((label) => label !== ''),
      allocatedContainers: containerCounts.used - containerCounts.reserved,
      reservedContainers: containerCounts.reserved,
      pendingContainers: containerCounts.pending,
      resources: buildUsages(usageIndex, queue, queue.capacities.keys()),
      minEffectiveCapacity: encodeResource(usageIndex.getGuarantee(queue, '')),
      maxEffectiveCapacity: encodeResource(usageIndex.getMaximum(queue, '')),
      ...(isLeaf ? buildLeafFields(usageIndex, queue, queueApps) : {}),
    };
  }

  const usedCapacity =
    100 * getDominantShare(usageIndex.getUsage(spec.root, '').used, usageIndex.getPartitionTotal(''));
  const root = {
    type: 'capacityScheduler',
    capacity: 100,
    usedCapacity,
    maxCapacity: 100,
    ...buildCommonFields(spec.root),
  };
  return serializeResponse({ scheduler: { schedulerInfo: root } }, spec.hasGpus);
}
