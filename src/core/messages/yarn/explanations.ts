import { isZero } from '../../model/amounts.ts';
import type { YarnExplanationMessageArgs } from '../../model/codes/yarn.ts';
import { formatList } from '../../model/list.ts';
import type { NestedMessage } from '../../model/message.ts';
import { capitalizeText } from '../format.ts';
import type { MessageTable } from '../message-table.ts';
import { describeAmLimit, describePartition, formatApplicationCount } from './phrases.ts';

type ArgsByCode = YarnExplanationMessageArgs<NestedMessage>;

const MISSING_INPUTS = { queue: 'its queue', 'container-size': 'the size of its containers', nodes: 'the nodes' };

function describePreemption({ scheduler, isPreemptionEnabled }: ArgsByCode['yarn.pending.guarantee-lent']): string {
  if (isPreemptionEnabled === null) return 'whether preemption will take it back is not shown';
  if (!isPreemptionEnabled) return 'preemption is off, so it returns only as their containers finish';
  return scheduler === 'fair'
    ? 'preemption is on and takes it back if the queue has a timeout'
    : 'preemption will take it back';
}

export const YARN_EXPLANATION_MESSAGES: MessageTable<ArgsByCode> = {
  'yarn.pending.running-app-limit': ({ queue, maxCount }) =>
    `Queue ${queue} already runs its maximum of ${formatApplicationCount(maxCount)}.`,
  'yarn.pending.user-or-queue-app-limit': () => 'Its user or its queue already runs as many applications as it may.',
  'yarn.pending.am-limit-without-figures': ({ scheduler }) =>
    `Its ApplicationMaster would pass the ${describeAmLimit(scheduler)}.`,
  'yarn.pending.am-limit': ({ queue, user, isUserLimit, used, limit, requested, shortfall }, { formatAmounts }) => {
    const owner = isUserLimit ? `of ${user ?? 'its user'}` : `in ${queue}`;
    const shortfallClause = isZero(shortfall) ? '' : `, which is ${formatAmounts(shortfall)} more than is left`;
    return `The ApplicationMasters ${owner} use ${formatAmounts(used)} of the ${formatAmounts(limit)} allowed; this one needs ${formatAmounts(requested)}${shortfallClause}.`;
  },
  'yarn.pending.no-node': ({ partition }) => `No running node is in ${describePartition(partition)}.`,
  'yarn.pending.too-large': ({ partition, requested, largestNode }, { formatAmounts }) =>
    `It asks for ${formatAmounts(requested)}, and the largest node of ${describePartition(partition)} has ${formatAmounts(largestNode)}.`,
  'yarn.pending.no-queue-capacity': ({ queue, partition }) =>
    `Queue ${queue} has no capacity in ${describePartition(partition)}.`,
  'yarn.pending.queue-maximum': ({ queue, used, maximum, requested }, { formatAmounts }) =>
    `Queue ${queue} uses ${formatAmounts(used)} under a maximum of ${formatAmounts(maximum)}, which leaves no room for ${formatAmounts(requested)}.`,
  'yarn.pending.user-limit': ({ queue, user, used, limit, isShared }, { formatAmounts }) => {
    const scope = isShared ? 'while others in the queue are asking' : `in ${queue}`;
    return `User ${user} has ${formatAmounts(used)}, over the limit of ${formatAmounts(limit)} ${scope}.`;
  },
  'yarn.pending.guarantee-lent': (args, { formatAmounts }) => {
    const { queue, unused, borrowers } = args;
    return `Queue ${queue} is ${formatAmounts(unused)} under its guarantee, lent to ${borrowers ? formatList(borrowers) : 'other queues'}; ${describePreemption(args)}.`;
  },
  'yarn.pending.reserved': ({ partition, reserved }, { formatAmounts }) =>
    `The room that ${describePartition(partition)} has is held for ${formatAmounts(reserved)} of reserved containers.`,
  'yarn.pending.fragmented': ({ partition, free, requested }, { formatAmounts }) =>
    `${capitalizeText(describePartition(partition))} has ${formatAmounts(free)} free, but no one node has ${formatAmounts(requested)}.`,
  'yarn.pending.partition-full': ({ partition, free, requested }, { formatAmounts }) =>
    `${capitalizeText(describePartition(partition))} has ${formatAmounts(free)} free for a container of ${formatAmounts(requested)}.`,
  'yarn.pending.placement-constraint': ({ constraint }) => `No node with room meets its constraint, ${constraint}.`,
  'yarn.pending.strict-locality': ({ locations }) =>
    `It will run only on ${formatList(locations) || 'the nodes that it names'}.`,
  'yarn.pending.scheduling': () => 'A node has room and no limit is in the way; the scheduler has yet to get to it.',
  'yarn.pending.missing-input': ({ input }) =>
    `There is room in total, and the responses do not show ${MISSING_INPUTS[input]}.`,
  'yarn.pending.endpoint-failed': ({ path }) => `Its cause is unknown while ${path} fails.`,
  'yarn.pending.queue-stopped': ({ queue, limitExplanation }, { formatLabel }) =>
    `Queue ${queue} is stopped.${limitExplanation ? ` ${formatLabel(limitExplanation.message)}` : ''}`,
  'yarn.pending.behind-request': ({ application, explanation }, { formatLabel }) =>
    `It would fit, but waits behind ${application ?? 'an earlier request'}. ${formatLabel(explanation.message)}`,
};
