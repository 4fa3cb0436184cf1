import type { CommonMessageArgs } from '../../model/codes/common.ts';
import type { NestedMessage } from '../../model/message.ts';
import { formatAmount, formatCount, formatResourceName, uncapitalizeText } from '../format.ts';
import type { MessageTable } from '../message-table.ts';

export const COMMON_MESSAGES: MessageTable<CommonMessageArgs<NestedMessage>> = {
  amounts: ({ amounts }, { formatAmounts }) => formatAmounts(amounts),
  'unlisted-task': () => 'Work that the scheduler does not list',

  'rejection.account-reason': ({ reason }, { terminology }) =>
    uncapitalizeText(terminology.reasons[reason]?.label ?? reason),
  'rejection.request-refused': () => 'the request is refused',
  'rejection.filter': () => 'ruled out by the filter',
  'rejection.spread': () => 'ruled out by spreading',
  'rejection.node-state': ({ state }) => state,
  'rejection.insufficient': ({ resource }, { terminology }) => {
    const quantifier = resource === 'cpus' || resource === 'gpus' ? 'few' : 'little';
    return `too ${quantifier} ${uncapitalizeText(formatResourceName(resource, terminology))} free`;
  },
  'rejection.declined-pool': ({ pool }, { terminology }) => `the ${terminology.task[0]} accepts no ${pool} resources`,

  'rescheduling.volume-lost': () => 'its volume is lost',
  'rescheduling.no-room': (_, { terminology }) => `no ${terminology.node[0]} has room for it`,

  'remedy.add-nodes': ({ nodeCount, host }, { terminology }) =>
    `Add ${formatCount(nodeCount, terminology.node)} like ${host}`,
  'remedy.node-size': ({ amounts }, { formatAmounts }) => `${formatAmounts(amounts)} each`,
  'remedy.shrink-task': ({ resource, value }, { terminology }) =>
    `Shrink the ${terminology.task[0]} to ${formatAmount(resource, value, terminology)}`,
  'remedy.original-size': ({ resource, value }, { terminology }) =>
    `from ${formatAmount(resource, value, terminology)}`,
  'remedy.next-obstacle': ({ detail, limit }, { terminology, formatLabel }) => {
    const nextLimitText = limit
      ? `${formatLabel(limit.message)} would stop the rest`
      : `${terminology.node[1]} would be full`;
    return `${formatLabel(detail.message)} (then the ${nextLimitText})`;
  },

  'note.rescheduled': (_, { terminology }) =>
    `Displaced ${terminology.task[1]} are rescheduled, the largest first. Their own placement constraints cannot be seen, and the scheduler may pack them differently.`,
  'note.task-list-failed': ({ error }) => error,
  'note.unknown-volumes': ({ nodeCount }, { terminology }) =>
    `The cluster does not show whether ${formatCount(nodeCount, terminology.node)} of those removed have volumes.`,
  'note.unknown-tasks': (_, { terminology: { task, node, tenant } }) =>
    `The cluster does not list all the ${task[1]} on the removed ${node[1]}, so their sizes and ${tenant[1]} are unknown.`,
  'note.placement-order': (_, { terminology }) =>
    `The order in which ${terminology.task[1]} are placed decides how many start.`,
};
