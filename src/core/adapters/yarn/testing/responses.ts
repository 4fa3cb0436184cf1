import type { JsonObject } from '../../../model/json.ts';

// Builders of response bodies in the wire format, for clusters whose figures can be computed by hand.

/** MiB, vcores and GPUs. */
export type Size = readonly [mem: number, cpus: number, gpus?: number];

export const buildResource = ([memory, vCores, gpus]: Size): JsonObject => ({
  memory,
  vCores,
  ...(gpus !== undefined && {
    resourceInformations: { resourceInformation: [{ name: 'yarn.io/gpu', value: gpus, units: '' }] },
  }),
});

export interface NodeSpec {
  total: Size;
  used?: Size;
  containers?: number;
  label?: string;
  state?: string;
  count?: number;
}

export function buildNodes(...specs: NodeSpec[]): JsonObject {
  const nodeSpecs = specs.flatMap((spec) => Array<NodeSpec>(spec.count ?? 1).fill(spec));
  const node = nodeSpecs.map(({ total, used = [0, 0], containers = used[1], label, state = 'RUNNING' }, index) => ({
    id: `node-${index + 1}:8041`,
    nodeHostName: `node-${index + 1}`,
    rack: '/default-rack',
    state,
    numContainers: containers,
    ...(label && { nodeLabels: [label] }),
    totalResource: buildResource(total),
    usedResource: buildResource(used),
    availableResource: buildResource([total[0] - used[0], total[1] - used[1], total[2] && total[2] - (used[2] ?? 0)]),
  }));
  return { nodes: { node } };
}

export interface QueuePartitionSpec {
  /** Percentages of the partition. */
  capacity: number;
  maximum?: number;
  used?: Size;
  reserved?: Size;
  pending?: Size;
  amUsed?: Size;
  amLimit?: Size;
}

export interface UserSpec {
  used: Size;
  isActive?: boolean;
  pendingAppCount?: number;
}

/** A Capacity Scheduler queue as 2.9 reports it: in percentages, by partition. */
export function buildQueue(
  queueName: string,
  partitions: Record<string, QueuePartitionSpec>,
  {
    users = {},
    children,
    ...extraFields
  }: { users?: Record<string, UserSpec>; children?: JsonObject[] } & JsonObject = {},
): JsonObject {
  const rows = Object.entries(partitions);
  const user = Object.entries(users).map(([username, { used, isActive = false, pendingAppCount = 0 }]) => ({
    username,
    isActive,
    numActiveApplications: 1,
    numPendingApplications: pendingAppCount,
    resources: { resourceUsagesByPartition: [{ partitionName: '', used: buildResource(used) }] },
  }));
  return {
    queueName,
    state: 'RUNNING',
    nodeLabels: ['*'],
    capacities: {
      queueCapacitiesByPartition: rows.map(([partitionName, { capacity, maximum = 100 }]) => ({
        partitionName,
        absoluteCapacity: capacity,
        absoluteMaxCapacity: maximum,
        maxAMLimitPercentage: 10,
      })),
    },
    resources: {
      resourceUsagesByPartition: rows.map(([partitionName, { capacity, maximum, ...sizes }]) => ({
        partitionName,
        ...Object.fromEntries(Object.entries(sizes).map(([key, size]) => [key, buildResource(size)])),
      })),
    },
    ...(children ? { queues: { queue: children } } : { userLimit: 100, userLimitFactor: -1, users: { user } }),
    ...extraFields,
  };
}

export const buildCapacityScheduler = (...queues: JsonObject[]): JsonObject => ({
  scheduler: { schedulerInfo: { type: 'capacityScheduler', queueName: 'root', queues: { queue: queues } } },
});

export const buildFairScheduler = (cluster: Size, ...queues: JsonObject[]): JsonObject => ({
  scheduler: {
    schedulerInfo: {
      type: 'fairScheduler',
      rootQueue: { queueName: 'root', clusterResources: buildResource(cluster), childQueues: { queue: queues } },
    },
  },
});

export const buildRequest = (size: Size, numContainers: number, nodeLabelExpression = ''): JsonObject => ({
  priority: numContainers,
  resourceName: '*',
  capability: buildResource(size),
  numContainers,
  nodeLabelExpression,
});

export const buildApps = (...rows: JsonObject[]): JsonObject => ({
  apps: {
    app: rows.map((row, index) => ({
      id: `application_1_${index + 1}`,
      user: 'a',
      queue: 'default',
      state: 'RUNNING',
      startedTime: 1000 + index,
      allocatedMB: 1024,
      allocatedVCores: 1,
      ...row,
    })),
  },
});

export const buildConf = (settings: Record<string, string | number> = {}): JsonObject => ({
  properties: Object.entries({
    'yarn.scheduler.minimum-allocation-mb': 1024,
    'yarn.scheduler.maximum-allocation-mb': 65536,
    'yarn.scheduler.maximum-allocation-vcores': 32,
    'yarn.scheduler.capacity.resource-calculator': 'DefaultResourceCalculator',
    ...settings,
  }).map(([key, value]) => ({ key, value: String(value) })),
});
