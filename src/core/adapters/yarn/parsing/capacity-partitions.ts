/** Parses the per-partition rows of a Capacity Scheduler queue. */

import {
  type Amounts,
  createZeroAmounts,
  getAmount,
  isZero,
  MEM,
  NO_AMOUNTS,
  subtractAmounts,
} from '../../../model/amounts.ts';
import type { JsonObject } from '../../../model/json.ts';
import type { QueuePartition } from '../parsed-state.ts';
import { scaleAndFloorAmounts } from '../resource-calculator.ts';
import type { ResourceParser } from '../wire/resources.ts';
import { parseNumber, parsePartitionName, parseRows } from '../wire/values.ts';

const indexByPartition = (container: unknown, key: string): Map<string, JsonObject> =>
  new Map(parseRows(container, key).map((row) => [parsePartitionName(row.partitionName), row]));

export const parseCapacityRows = (queueRow: JsonObject): Map<string, JsonObject> =>
  indexByPartition(queueRow.capacities, 'queueCapacitiesByPartition');

/** `row` is a queue's or a user's. */
export const parseUsageRows = (row: JsonObject): Map<string, JsonObject> =>
  indexByPartition(row.resources, 'resourceUsagesByPartition');

function parsePercentAsFraction(value: unknown): number | null {
  const percent = parseNumber(value);
  return percent === null ? null : Math.min(1, Math.max(0, percent / 100));
}

/** Root may use all of a partition, so from 3.1 on its effective maximum is the partition's total. */
export function parseCapacityTotals(rootRow: JsonObject, parser: ResourceParser): Map<string, Amounts> {
  const totals = new Map<string, Amounts>();
  for (const [name, row] of parseCapacityRows(rootRow)) {
    const total = parser.parseAmounts(row.effectiveMaxResource);
    if (total && (name === '' || !isZero(total) || parsePercentAsFraction(row.absoluteMaxCapacity) === 1))
      totals.set(name, total);
  }
  return totals;
}

interface PartitionRows {
  capacity?: JsonObject | undefined;
  usage?: JsonObject | undefined;
  parentCapacity?: JsonObject | undefined;
}

/** `total` is the partition's, which is needed for the releases that report only percentages. */
export function parseQueuePartition(
  { capacity, usage = {}, parentCapacity }: PartitionRows,
  total: Amounts | null,
  parser: ResourceParser,
): QueuePartition {
  const parseAbsoluteSetting = (key: string): Amounts | null => {
    const amounts = parser.parseAmounts(capacity?.[key]);
    // Before 3.4 root reports the partition's total as if it were configured.
    return parentCapacity && amounts && getAmount(amounts, MEM) > 0 ? amounts : null;
  };
  const parsePercentSetting = (
    relativeKey: string,
    absoluteKey: string,
  ): { amounts: Amounts | null; fraction: number } => {
    const partitionFraction = capacity ? parsePercentAsFraction(capacity[absoluteKey]) : 0;
    const parentFraction = parentCapacity ? (parsePercentAsFraction(parentCapacity[absoluteKey]) ?? 1) : 1;
    // Under a parent that is configured in amounts, an empty partition makes every absolute percentage zero.
    const isParentAbsolute = !isZero(parser.parseAmounts(parentCapacity?.configuredMinResource) ?? NO_AMOUNTS);
    const relativeFraction = isParentAbsolute ? (parsePercentAsFraction(capacity?.[relativeKey]) ?? 0) : 0;
    const fraction = parentFraction > 0 ? Math.min(1, (partitionFraction ?? 1) / parentFraction) : relativeFraction;
    if (partitionFraction === 0) return { amounts: createZeroAmounts(), fraction };
    return {
      amounts: partitionFraction !== null && total ? scaleAndFloorAmounts(total, partitionFraction) : null,
      fraction,
    };
  };

  const absoluteGuarantee = parseAbsoluteSetting('configuredMinResource');
  const guarantee = parsePercentSetting('capacity', 'absoluteCapacity');
  const absoluteMaximum = parseAbsoluteSetting('configuredMaxResource')?.map(
    (amount) => amount || Number.POSITIVE_INFINITY,
  );
  const maximum = parsePercentSetting('maxCapacity', 'absoluteMaxCapacity');
  const reserved = parser.parseAmounts(usage.reserved) ?? NO_AMOUNTS;
  const amLimit = parser.parseAmounts(usage.amLimit);
  return {
    guarantee: parser.parseAmounts(capacity?.effectiveMinResource) ?? guarantee.amounts,
    maximum: parser.parseLimit(capacity?.effectiveMaxResource) ?? maximum.amounts,
    guaranteeSetting: { fraction: guarantee.fraction, absolute: absoluteGuarantee },
    maximumSetting: {
      fraction: absoluteGuarantee && maximum.fraction === 0 ? 1 : maximum.fraction,
      absolute: absoluteMaximum ?? null,
    },
    allocated: subtractAmounts(parser.parseAmounts(usage.used) ?? NO_AMOUNTS, reserved),
    reserved,
    pending: parser.parseAmounts(usage.pending) ?? NO_AMOUNTS,
    amResources: amLimit && {
      used: parser.parseAmounts(usage.amUsed) ?? NO_AMOUNTS,
      limit: amLimit,
      userLimit: parser.parseAmounts(usage.userAmLimit),
      limitFraction: parsePercentAsFraction(capacity?.maxAMLimitPercentage),
    },
  };
}
