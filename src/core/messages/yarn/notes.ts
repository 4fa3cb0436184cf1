import type { Amounts } from '../../model/amounts.ts';
import type { YarnNoteMessageArgs } from '../../model/codes/yarn.ts';
import { formatList } from '../../model/list.ts';
import { formatAmount } from '../format.ts';
import type { MessageFormatter, MessageTable } from '../message-table.ts';
import { describeAmLimit } from './phrases.ts';

const formatMemory = (amounts: Amounts, { resourceNames, terminology }: MessageFormatter): string =>
  formatAmount('mem', resourceNames.toResources(amounts).mem, terminology);

export const YARN_NOTE_MESSAGES: MessageTable<YarnNoteMessageArgs> = {
  'yarn.note.missing-endpoint': ({ endpoint, path, error }, { endpointImpacts }) =>
    `${path} gave no response${error === null ? '' : ` (${error})`}. Without it, ${endpointImpacts[endpoint]}.`,
  'yarn.note.settling': ({ minutes }) =>
    `The ResourceManager became active less than ${minutes} minutes ago, and nodes may still be registering. The totals may be short, and no scaling advice is given.`,
  'yarn.note.partial-totals': () =>
    'Without the node list, the totals leave out any labelled partition that the other responses do not show.',
  'yarn.note.unknown-total': () => 'No response gives the size of every partition, so the total is unknown.',
  'yarn.note.unknown-pending': () => 'No response reports all pending demand, so it is unknown, not zero.',
  'yarn.note.reported-total': ({ reported, total, hasLabels }, formatter) => {
    const reason = hasLabels ? 'it counts the default partition only' : 'the node list is what counts here';
    return `The ResourceManager's own total is ${formatMemory(reported, formatter)}, against ${formatMemory(total, formatter)} on its nodes: ${reason}.`;
  },
  'yarn.note.usage-exceeds-total': ({ allocated }, formatter) =>
    `The queues use ${formatMemory(allocated, formatter)}, more than the running nodes have; the responses may not be of one moment.`,
  'yarn.note.labels-ignored': () => 'This scheduler ignores node labels, so all nodes are in the default partition.',
  'yarn.note.assumed-minimum': ({ minimum }, { formatAmounts }) =>
    `Neither /scheduler-overview nor /conf gave the minimum allocation, so it is assumed to be ${formatAmounts(minimum)}.`,
  'yarn.note.assumed-increment': ({ increment }, { formatAmounts }) =>
    `/conf gave no response, so requests are assumed to be rounded up in steps of ${formatAmounts(increment)}.`,
  'yarn.note.assumed-calculator': () =>
    'The responses do not settle which resource calculator is in use, so it is unknown whether vcores limit the count.',
  'yarn.note.assumed-maximum': () =>
    'The maximum allocation is not shown and is assumed to allow this size; by default it is 8 GiB.',
  'yarn.note.memory-only': () => 'This scheduler compares memory alone, and books one vcore for each container.',
  'yarn.note.unknown-demand': () => 'No response reports all pending demand, which may be served first.',
  'yarn.note.earlier-demand': ({ pending }, { formatAmounts }) =>
    `Earlier requests for ${formatAmounts(pending, 'up')} are waiting here, and may be served first or hold this one up.`,
  'yarn.note.shared-user-limit': () =>
    'Other users of the queue wait on the user limit too; as it rises they take a part.',
  'yarn.note.own-reservation': () =>
    'The request may reserve a nearly full node first, and that reservation counts against a limit as a container does.',
  'yarn.note.am-limit': ({ queue, isAtLimit, scheduler }) => {
    const condition = isAtLimit
      ? `is at its ${describeAmLimit(scheduler)}`
      : 'has applications that wait for an ApplicationMaster';
    return `Queue ${queue} ${condition}, so a new application may not start; running ones can still grow.`;
  },
  'yarn.note.application-count': ({ queue }) =>
    `With those that wait to start, queue ${queue} may be at its maximum of running applications, and a new one would then wait.`,
  'yarn.note.overcommitted': ({ excess }, { formatAmounts }) =>
    `Some nodes run more than they have, by ${formatAmounts(excess)} in all. Allocated includes that, but the account does not, so that it adds up to the total.`,
  'yarn.note.borrowing': ({ labels, idle, isCounted }, { formatAmounts }) =>
    isCounted
      ? `This counts ${formatAmounts(idle, 'down')} that can be borrowed from ${formatList(labels)}, whatever the queue's maximum. Borrowing starts after a delay and is not open to ApplicationMasters.`
      : `Requests for the default partition can also borrow from the ${formatAmounts(idle, 'down')} idle on ${formatList(labels)}, whatever the queue's maximum.`,
  'yarn.note.reserved-containers': ({ reserved }, { formatAmounts }) =>
    `Containers of ${formatAmounts(reserved)} are reserved on nodes that the API does not name; those nodes take nothing else.`,
  'yarn.note.unknown-maximum': ({ queue }) => `This release does not show all the limits of ${queue}.`,
  'yarn.note.unknown-usage': ({ queue }) => `The response does not show what ${queue} already uses.`,
  'yarn.note.even-containers': () =>
    "The ResourceManager shows only each node's number of containers and their sum, so they are assumed to be of even size, and their queues are unknown. Each is placed again in its own partition, without borrowing from a label.",
};
