import type {
  Amounts,
  Application,
  ContainerRequest,
  Properties,
} from '../../src/core/adapters/yarn/testing/scenario.ts';

export const DOMINANT_CALCULATOR: Properties = {
  'resource-calculator': 'org.apache.hadoop.yarn.util.resource.DominantResourceCalculator',
};
export const GPU_RESOURCE_TYPE: Properties = { 'yarn.resource-types': 'yarn.io/gpu' };
export const LARGE_MAXIMUM_ALLOCATION: Properties = {
  'yarn.scheduler.maximum-allocation-mb': 65536,
  'yarn.scheduler.maximum-allocation-vcores': 32,
};
/** Disables the AM resource limit, for scenarios that test another rule. */
export const NO_AM_LIMIT: Properties = { 'maximum-am-resource-percent': 1 };
export const NO_USER_LIMIT: Properties = { 'user-limit-factor': -1 };

export function buildAmounts(cpus: number, memGiB: number, otherAmounts: Amounts = {}): Amounts {
  return { cpus, mem: memGiB * 1024, ...otherAmounts };
}

export function prefixKeys(prefix: string, properties: Properties): Properties {
  return Object.fromEntries(Object.entries(properties).map(([key, value]) => [`${prefix}.${key}`, value]));
}

/** A queue's `capacity` and `maximum-capacity` on `label`. */
export function buildLabelProperties(label: string, capacity: number | string, maximum?: number): Properties {
  return prefixKeys(`accessible-node-labels.${label}`, { capacity, ...(maximum && { 'maximum-capacity': maximum }) });
}

/** Flattens each queue's properties, keyed by full path, and derives the `PARENT.queues` lists from the paths. */
export function buildQueueProperties(propertiesByPath: Record<string, Properties>): Properties {
  const properties: Properties = {};
  for (const [path, queueProperties] of Object.entries(propertiesByPath)) {
    Object.assign(properties, prefixKeys(path, queueProperties));
    const lastDotIndex = path.lastIndexOf('.');
    if (lastDotIndex < 0) continue;
    const listKey = `${path.slice(0, lastDotIndex)}.queues`;
    properties[listKey] = [properties[listKey], path.slice(lastDotIndex + 1)].filter(Boolean).join(',');
  }
  return properties;
}

export const SINGLE_QUEUE: Properties = {
  ...NO_AM_LIMIT,
  ...buildQueueProperties({ 'root.default': { capacity: 100 } }),
};

/** An application with an ApplicationMaster of 1 vcore and 1 GiB, which requests `count` containers of `shape`. */
export function buildApplication(
  app: string,
  queue: string,
  user: string,
  count: number,
  shape: Amounts,
  placement: Partial<ContainerRequest> = {},
): Application {
  return { app, queue, user, master: buildAmounts(1, 1), asks: count > 0 ? [{ count, shape, ...placement }] : [] };
}
