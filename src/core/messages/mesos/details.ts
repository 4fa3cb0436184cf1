import type { InactiveAgentState, MesosDetailMessageArgs } from '../../model/codes/mesos.ts';
import type { MessageTable } from '../message-table.ts';

const AGENT_STATUSES: Readonly<Record<InactiveAgentState, string>> = {
  draining: 'An operator is draining it: its tasks are being killed, and it gets no offers.',
  drained: 'It has been drained, and gets no offers until it is reactivated.',
  deactivated: 'An operator deactivated it: its tasks run on, but it gets no offers.',
  disconnected: 'It lost its connection to the master, and gets no offers until it registers again.',
};

export const MESOS_DETAIL_MESSAGES: MessageTable<MesosDetailMessageArgs> = {
  'mesos.agent-status': ({ state }) => AGENT_STATUSES[state],
  'mesos.shared-volume': ({ volumeId }) => `${volumeId} (shared)`,
  'mesos.revocable': ({ total, allocated }, { formatAmounts }) =>
    `${formatAmounts(total)}, of which ${formatAmounts(allocated)} allocated`,
  'mesos.disks': ({ disks }, { formatAmounts }) =>
    disks.map(({ source, total }) => `${source} (${formatAmounts(total)})`).join(', '),
  'mesos.task-with-executor': ({ name, isPod }) => `${name} (with its ${isPod ? 'pod' : 'executor'})`,
  'mesos.unlisted-tasks': () =>
    'Some of what is allocated is in no listed task: it is hidden from this account, or began or ended between two responses. It counts as one task per agent.',
};
