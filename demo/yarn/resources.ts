export interface Resource {
  /** MiB. */
  memory: number;
  vCores: number;
  gpus: number;
}

export function createResource(vCores = 0, memoryGiB = 0, gpus = 0): Resource {
  return { memory: memoryGiB * 1024, vCores, gpus };
}

export const MINIMUM_ALLOCATION = createResource(1, 1);
export const MAXIMUM_ALLOCATION = createResource(32, 256, 4);

export function addResource(sum: Resource, amount: Resource, factor = 1): Resource {
  sum.memory += amount.memory * factor;
  sum.vCores += amount.vCores * factor;
  sum.gpus += amount.gpus * factor;
  return sum;
}

export function subtractResource(total: Resource, amount: Resource): Resource {
  return addResource({ ...total }, amount, -1);
}

export function sumResources(resources: readonly Resource[]): Resource {
  return resources.reduce((sum, resource) => addResource(sum, resource), createResource());
}

/** Rounds down, like a queue's effective capacity. The epsilon keeps 0.6 × 0.5 × 100 from being rounded to 29. */
export function scaleResourceRoundingDown(total: Resource, fraction: number): Resource {
  const scaleAmount = (amount: number): number => Math.floor(amount * fraction + 1e-6);
  return { memory: scaleAmount(total.memory), vCores: scaleAmount(total.vCores), gpus: scaleAmount(total.gpus) };
}

/** Rounds up to a multiple of the minimum allocation, like AM and user limits. */
export function scaleResourceRoundingUp(total: Resource, fraction: number): Resource {
  const scaleAmount = (amount: number, step: number): number =>
    Math.max(0, Math.ceil((amount * fraction) / step - 1e-6)) * step;
  return {
    memory: scaleAmount(total.memory, MINIMUM_ALLOCATION.memory),
    vCores: scaleAmount(total.vCores, 1),
    gpus: scaleAmount(total.gpus, 1),
  };
}

export function countFits(free: Resource, shape: Resource): number {
  const fitCount = Math.min(free.memory / shape.memory, free.vCores / shape.vCores);
  return Math.max(0, Math.floor(shape.gpus > 0 ? Math.min(fitCount, free.gpus / shape.gpus) : fitCount));
}

/** Returns the maximum of `used` / `total` over all resource types. */
export function getDominantShare(used: Resource, total: Resource): number {
  const getShare = (name: keyof Resource): number => (total[name] > 0 ? used[name] / total[name] : 0);
  return Math.max(getShare('memory'), getShare('vCores'), getShare('gpus'));
}

const PLACEHOLDER_PREFIX = '@size';

/** Returns a placeholder string, which `serializeResponse` expands to YARN's JSON for a resource. */
export function encodeResource({ memory, vCores, gpus }: Resource): string {
  return `${PLACEHOLDER_PREFIX} ${memory} ${vCores} ${gpus}`;
}

function serializeResourceInformation(name: string, units: string, value: string): string {
  // The maximum is Long.MAX_VALUE, which a JavaScript number cannot represent.
  return `{"attributes":{},"maximumAllocation":9223372036854775807,"minimumAllocation":0,"name":"${name}","resourceType":"COUNTABLE","units":"${units}","value":${value}}`;
}

/** Serializes `body` and expands each `encodeResource` placeholder in it. */
export function serializeResponse(body: object, hasGpus: boolean): string {
  const types = [
    serializeResourceInformation('memory-mb', 'Mi', '$1'),
    serializeResourceInformation('vcores', '', '$2'),
  ];
  if (hasGpus) types.push(serializeResourceInformation('yarn.io/gpu', '', '$3'));
  const resource = `{"memory":$1,"vCores":$2,"resourceInformations":{"resourceInformation":[${types}]}}`;
  return JSON.stringify(body).replace(new RegExp(`"${PLACEHOLDER_PREFIX} (\\d+) (\\d+) (\\d+)"`, 'g'), resource);
}
