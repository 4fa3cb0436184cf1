import type { YarnFindingMessageArgs } from '../../model/codes/yarn.ts';
import { formatList } from '../../model/list.ts';
import type { MessageTable } from '../message-table.ts';
import { describePartition } from './phrases.ts';

export const YARN_FINDING_MESSAGES: MessageTable<YarnFindingMessageArgs> = {
  'yarn.finding.guarantee-unenforced': ({ queues }) =>
    `Preemption is off, so the guarantee of ${formatList(queues)} returns only as other queues' containers finish.`,
  'yarn.finding.unusable-label': ({ labels, idle }, { formatAmounts }) =>
    `No queue has capacity on ${formatList(labels)}, so nothing can use the ${formatAmounts(idle, 'down')} idle there.`,
  'yarn.finding.guarantees-unmet': ({ partition, shortfall }, { formatAmounts }) =>
    `The queues' guarantees add up to ${formatAmounts(shortfall, 'up')} more than ${describePartition(partition)} has.`,
};
