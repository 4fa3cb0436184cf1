import { type Amounts, CPUS, getAmount, MEM, toFixedPoint } from '../../../model/amounts.ts';
import type { JsonObject } from '../../../model/json.ts';
import type { SchedulerSettings, YarnNode } from '../parsed-state.ts';
import { UNLIMITED } from '../resource-calculator.ts';
import { getUnitFactor, type ResourceParser } from '../wire/resources.ts';
import { parseBoolean, parseNumber, parseRows, parseString } from '../wire/values.ts';
import {
  computeIncrementMultiple,
  DEFAULT_MEMORY_INCREMENT,
  hasOvercommittedVcores,
  inferDominantCalculator,
  inferDominantCalculatorFromJmx,
  inferMemoryIncrement,
  ONE_VCORE,
  type SettingsEvidence,
} from './infer-settings.ts';

const BYTES_PER_MIB = 1024 ** 2;

type Configuration = ReadonlyMap<string, string>;

interface SettingsSources {
  conf: Configuration;
  /** The scheduler's object in /scheduler-overview. */
  overview: JsonObject;
  schedulerInfo: JsonObject;
  jmxBody: JsonObject | null;
}

export const parseConfiguration = (body: JsonObject | null): Configuration =>
  new Map(
    parseRows(body, 'properties').map(({ key, value }) => [parseString(key) ?? '', parseString(value)?.trim() ?? '']),
  );

/** Returns the configured amounts by resource index. The `yarn.resource-types` keys override the older ones. */
function parseAllocationSetting(
  conf: Configuration,
  setting: 'minimum' | 'maximum' | 'increment',
  parser: ResourceParser,
): Map<number, number> {
  const amounts = new Map<number, number>();
  const setAmount = (index: number, text: string | undefined): void => {
    const [, digits, unit] = /^(\d+)\s?(\w*)$/.exec(text ?? '') ?? [];
    const scale = index === MEM && unit ? (getUnitFactor(unit) ?? BYTES_PER_MIB) / BYTES_PER_MIB : 1;
    if (digits) amounts.set(index, toFixedPoint(Math.floor(Number(digits) * scale)));
  };
  setAmount(MEM, conf.get(`yarn.scheduler.${setting}-allocation-mb`));
  setAmount(CPUS, conf.get(`yarn.scheduler.${setting}-allocation-vcores`));
  for (const [key, text] of conf) {
    const [, resourceType, keySetting] = /^yarn\.resource-types\.(.+)\.(\w+)-allocation$/.exec(key) ?? [];
    if (resourceType && keySetting === setting) setAmount(parser.getResourceIndex(resourceType), text);
  }
  return amounts;
}

/** `fallback` is for an index that neither `defaults` nor `overrides` has. */
function applyOverrides(defaults: Amounts, overrides: ReadonlyMap<number, number>, fallback: number): Amounts {
  const length = Math.max(defaults.length, ...[...overrides.keys()].map((index) => index + 1));
  return Array.from({ length }, (_, index) => overrides.get(index) ?? defaults[index] ?? fallback);
}

/** YARN caps the maximum memory and vcores at those of the largest node in any partition. */
function clampToLargestNode(maximum: Amounts, nodes: readonly YarnNode[]): Amounts {
  const activeNodes = nodes.filter((node) => node.availability !== 'excluded');
  return maximum.map((amount, index) => {
    const largest = index > MEM ? 0 : activeNodes.reduce((max, node) => Math.max(max, getAmount(node.total, index)), 0);
    return largest > 0 ? Math.min(amount, largest) : amount;
  });
}

/** Returns whether every resource is compared, or null if that is unknown. */
function detectDominantCalculator(
  { conf, jmxBody }: SettingsSources,
  evidence: SettingsEvidence,
  parser: ResourceParser,
  minimum: Amounts,
): boolean | null {
  const { scheduler, nodes } = evidence;
  if (scheduler === 'fair' || scheduler === 'fifo') return scheduler === 'fair';
  const className = conf.get('yarn.scheduler.capacity.resource-calculator');
  // capacity-scheduler.xml overrides /conf, so the nodes can contradict the class name.
  if (className) return className.includes('Dominant') && (hasOvercommittedVcores(nodes) ? null : true);
  return (
    inferDominantCalculator(evidence, parser, getAmount(minimum, MEM)) ?? inferDominantCalculatorFromJmx(jmxBody, nodes)
  );
}

export function parseSettings(
  sources: SettingsSources,
  evidence: SettingsEvidence,
  parser: ResourceParser,
): SchedulerSettings {
  const { conf, overview, schedulerInfo } = sources;
  const isFair = evidence.scheduler === 'fair';
  const hasConf = conf.size > 0;
  const configuredMinimum = parseAllocationSetting(conf, 'minimum', parser);
  const configuredMaximum = parseAllocationSetting(conf, 'maximum', parser);
  const configuredIncrement = parseAllocationSetting(conf, 'increment', parser);
  const fifoMinimumMib = parseNumber(schedulerInfo.minQueueMemoryCapacity);
  const fifoMaximumMib = parseNumber(schedulerInfo.maxQueueMemoryCapacity);
  if (fifoMinimumMib !== null) configuredMinimum.set(MEM, toFixedPoint(fifoMinimumMib));
  if (fifoMaximumMib !== null) configuredMaximum.set(MEM, toFixedPoint(fifoMaximumMib));

  const inferredIncrement = inferMemoryIncrement(evidence);
  const reportedMinimum = parser.parseAmounts(overview.minimumAllocation);
  const reportedMaximum = parser.parseLimit(overview.maximumAllocation);
  const minimum = reportedMinimum ?? applyOverrides([ONE_VCORE, inferredIncrement], configuredMinimum, 0);
  const maximum =
    reportedMaximum ??
    clampToLargestNode(applyOverrides(UNLIMITED, configuredMaximum, Number.POSITIVE_INFINITY), evidence.nodes);
  const increment = isFair
    ? applyOverrides([ONE_VCORE, hasConf ? DEFAULT_MEMORY_INCREMENT : inferredIncrement], configuredIncrement, 0)
    : minimum;
  const isDominant = detectDominantCalculator(sources, evidence, parser, minimum);
  const assumed = {
    calculator: isDominant === null,
    minimum: !reportedMinimum && !configuredMinimum.has(MEM),
    increment: isFair && !hasConf,
    maximum: !reportedMaximum && !configuredMaximum.has(MEM),
  };
  return {
    isDominant: isDominant ?? false,
    minimum,
    increment,
    maximum,
    incrementMultiple: assumed.minimum || assumed.increment ? computeIncrementMultiple(evidence, maximum) : increment,
    isPreemptionEnabled: isFair && hasConf ? (parseBoolean(conf.get('yarn.scheduler.fair.preemption')) ?? false) : null,
    assumed,
  };
}
