/** Infers the settings that no response states from their effects on nodes, queues and applications. */
import { type Amounts, CPUS, getAmount, getLimit, MEM, NO_AMOUNTS, toFixedPoint } from '../../../model/amounts.ts';
import type { YarnSchedulerType } from '../../../model/codes/yarn.ts';
import type { JsonObject } from '../../../model/json.ts';
import type { Application, Queue, QueuePartition, YarnNode } from '../parsed-state.ts';
import { computeGreatestCommonDivisor } from '../resource-calculator.ts';
import type { ResourceParser } from '../wire/resources.ts';
import { parseNumber, parseRows, parseString } from '../wire/values.ts';

export const ONE_VCORE = toFixedPoint(1);
export const DEFAULT_MEMORY_INCREMENT = toFixedPoint(1024);

export interface SettingsEvidence {
  scheduler: YarnSchedulerType | null;
  nodes: readonly YarnNode[];
  queues: readonly Queue[];
  apps: readonly Application[];
}

/** Returns sizes that are sums of normalized containers. */
const listNormalizedSizes = ({ nodes, apps }: SettingsEvidence): Amounts[] => [
  ...nodes.map(({ allocated }) => allocated),
  ...apps.flatMap(({ requests }) => requests.map(({ shape }) => shape ?? NO_AMOUNTS)),
];

/**
 * Every container and every AM resource limit is a multiple of the increment, except for a container that was clamped
 * to the maximum allocation. A sum that reaches `maximum` may include one, so it is not used.
 */
export function computeIncrementMultiple(evidence: SettingsEvidence, maximum: Amounts): Amounts {
  const { queues, scheduler } = evidence;
  const amLimits = (scheduler === 'capacity' ? queues : []).flatMap(({ partitions }) =>
    [...partitions.values()].flatMap(({ amResources }) => (amResources ? [amResources.limit] : [])),
  );
  const sizes = listNormalizedSizes(evidence);
  return [CPUS, MEM].map((index) => {
    const lowestMaximum = queues.reduce(
      (lowest, { maximumAllocation }) => Math.min(lowest, getLimit(maximumAllocation ?? NO_AMOUNTS, index)),
      getLimit(maximum, index),
    );
    return [...amLimits, ...sizes.filter((size) => getAmount(size, index) < lowestMaximum)].reduce(
      (divisor, size) => computeGreatestCommonDivisor(divisor, getAmount(size, index)),
      0,
    );
  });
}

/** Returns the default, or a smaller increment if some size is not a multiple of the default. */
export const inferMemoryIncrement = (evidence: SettingsEvidence): number =>
  listNormalizedSizes(evidence).reduce(
    (increment, size) => computeGreatestCommonDivisor(increment, getAmount(size, MEM)),
    DEFAULT_MEMORY_INCREMENT,
  );

export const hasOvercommittedVcores = (nodes: readonly YarnNode[]): boolean =>
  nodes.some((node) => getAmount(node.allocated, CPUS) > getAmount(node.total, CPUS));

/**
 * Returns whether the Capacity Scheduler uses the dominant calculator, or null if the evidence does not show it. The
 * memory-only calculator gives one vcore to every container and every AM resource limit, lets vcores be overcommitted,
 * and does not start with custom resource types.
 */
export function inferDominantCalculator(
  { nodes, queues }: SettingsEvidence,
  parser: ResourceParser,
  minimumMemory: number,
): boolean | null {
  if (parser.customTypes.size > 0) return true;
  if (hasOvercommittedVcores(nodes)) return false;
  const partitions = queues.flatMap((queue) => [...queue.partitions.values()]);
  if (partitions.some(({ amResources }) => amResources && getAmount(amResources.limit, CPUS) > ONE_VCORE)) return true;
  /** Whether the AM resource limit is one vcore, and the dominant calculator would have computed more. */
  const isAmLimitMemoryOnly = ({ amResources, maximum, guarantee }: QueuePartition): boolean => {
    if (!amResources || !maximum || getAmount(amResources.limit, CPUS) !== ONE_VCORE) return false;
    const memoryFraction = (getAmount(amResources.limit, MEM) - minimumMemory) / getLimit(maximum, MEM);
    const guaranteedVcores = Math.floor(getAmount(guarantee ?? NO_AMOUNTS, CPUS) * (amResources.limitFraction ?? 0));
    return memoryFraction * getLimit(maximum, CPUS) >= ONE_VCORE || guaranteedVcores > ONE_VCORE;
  };
  if (partitions.some(isAmLimitMemoryOnly)) return false;
  const hasMultiVcoreContainer = nodes.some(
    ({ containerCount, allocated }) => containerCount > 0 && getAmount(allocated, CPUS) > containerCount * ONE_VCORE,
  );
  return hasMultiVcoreContainer || null;
}

/** From 3.3 on, JMX gives root's maximum as the calculator rounds it. The value lags, so it may be for fewer nodes. */
export function inferDominantCalculatorFromJmx(jmxBody: JsonObject | null, nodes: readonly YarnNode[]): boolean | null {
  const rootBean = parseRows(jmxBody, 'beans').find(({ name }) => parseString(name)?.endsWith('=QueueMetrics,q0=root'));
  const vcores = parseNumber(rootBean?.MaxCapacityVCores) ?? 0;
  if (vcores > 1) return true;
  const hasOnlyMultiVcoreNodes = nodes.length > 0 && nodes.every(({ total }) => getAmount(total, CPUS) > ONE_VCORE);
  return vcores === 1 && hasOnlyMultiVcoreNodes ? false : null;
}
