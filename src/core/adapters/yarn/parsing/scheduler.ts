/** Identifies the scheduler, and parses its part of /scheduler. */

import { type Amounts, addAmounts, NO_AMOUNTS, sumAmounts } from '../../../model/amounts.ts';
import type { YarnSchedulerType } from '../../../model/codes/yarn.ts';
import { ResponseError } from '../../../model/errors.ts';
import { asObject, isObject, type JsonObject } from '../../../model/json.ts';
import type { ParsedState, YarnNode } from '../parsed-state.ts';
import type { ResourceParser } from '../wire/resources.ts';
import { FEDERATION_ROUTER_MESSAGE } from '../wire/scrub.ts';
import { parseStrings } from '../wire/values.ts';
import { parseCapacityQueues } from './capacity.ts';
import { parseCapacityTotals } from './capacity-partitions.ts';
import { createFifoQueue, parseFairQueues } from './fair.ts';

/** Each of `names` is a class name or a type name. */
export const matchSchedulerType = (...names: (string | null | undefined)[]): YarnSchedulerType | null =>
  (/(capacity|fair|fifo) ?scheduler/i.exec(names.join(' '))?.[1]?.toLowerCase() as YarnSchedulerType | undefined) ??
  null;

export function detectSchedulerType(schedulerInfo: JsonObject): YarnSchedulerType {
  if (isObject(schedulerInfo.rootQueue)) return 'fair';
  const declaredType = matchSchedulerType(
    ...parseStrings(schedulerInfo.type),
    ...parseStrings(schedulerInfo['@xsi.type']),
  );
  if (declaredType && declaredType !== 'fair') return declaredType;
  if ('queues' in schedulerInfo) return 'capacity';
  if ('usedNodeCapacity' in schedulerInfo) return 'fifo';
  throw new ResponseError('scheduler', FEDERATION_ROUTER_MESSAGE);
}

const createDefaultPartitionTotals = (total: Amounts | null): Map<string, Amounts> =>
  new Map(total ? [['', total]] : []);

export function parseSchedulerInfo(
  scheduler: YarnSchedulerType,
  schedulerInfo: JsonObject,
  nodes: readonly YarnNode[] | null,
  parser: ResourceParser,
): Pick<ParsedState, 'queues' | 'schedulerTotals'> {
  const activeNodes = nodes?.filter((node) => node.availability !== 'excluded');
  const nodeTotals = new Map(
    [...Map.groupBy(activeNodes ?? [], (node) => node.partition)].map(([name, group]) => [
      name,
      sumAmounts(group, (node) => node.total),
    ]),
  );
  switch (scheduler) {
    case 'capacity':
      return {
        queues: parseCapacityQueues(schedulerInfo, parser, (name) => nodes && (nodeTotals.get(name) ?? [0, 0])),
        schedulerTotals: parseCapacityTotals(schedulerInfo, parser),
      };
    case 'fair': {
      const rootRow = asObject(schedulerInfo.rootQueue);
      return {
        queues: parseFairQueues(rootRow, parser),
        schedulerTotals: createDefaultPartitionTotals(parser.parseAmounts(rootRow.clusterResources)),
      };
    }
    case 'fifo': {
      const used = parser.parseSeparateFields(schedulerInfo.usedNodeCapacity, null);
      const available = parser.parseSeparateFields(schedulerInfo.availNodeCapacity, null);
      const total = activeNodes ? (nodeTotals.get('') ?? NO_AMOUNTS) : used && available && addAmounts(used, available);
      const allocated = activeNodes
        ? sumAmounts(activeNodes, (node) => node.allocated)
        : (used ?? [Number.NaN, Number.NaN]);
      return { queues: [createFifoQueue(allocated, total)], schedulerTotals: createDefaultPartitionTotals(total) };
    }
  }
}
