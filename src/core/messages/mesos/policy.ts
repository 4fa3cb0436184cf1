import type { MesosPolicyMessageArgs } from '../../model/codes/mesos.ts';
import type { MessageTable } from '../message-table.ts';
import { formatGuaranteedRoles } from './phrases.ts';

export const MESOS_POLICY_MESSAGES: MessageTable<MesosPolicyMessageArgs> = {
  'mesos.withheld.gpu-agents': () => 'agents with GPUs',
  'mesos.withheld.region': ({ region }) => `region ${region}`,
  'mesos.withheld.flat-role-agents': () => 'agents too old for nested roles',
  'mesos.withheld.shared-volumes': () => 'shared volumes',
  'mesos.withheld.refined-reservations': () => 'refined reservations',
  'mesos.withheld.ancestor-reservations': () => "ancestors' reservations",
  'mesos.withheld.resident-reservations': () => "resident tasks' reservations",

  'mesos.limit.unknown-quota': () => 'unknown quota',
  'mesos.limit.role': ({ role }) => `limit of ${role}`,
  'mesos.limit.guarantees': ({ roles }) =>
    `${roles.length === 1 && roles[0] !== null ? 'guarantee' : 'guarantees'} of ${formatGuaranteedRoles(roles)}`,

  'mesos.rejection.over-limit': ({ role, amounts }, { formatAmounts }) =>
    `A task of ${formatAmounts(amounts)} can never fit here: that is more than the whole quota limit of role ${role}.`,
  'mesos.rejection.port-missing': ({ port }) => `port ${port} is not among its ports`,
  'mesos.rejection.port-taken': ({ port }) => `port ${port} is taken`,
  'mesos.rejection.port-reserved': ({ port }) => `port ${port} is not this role's to use`,
  'mesos.rejection.insufficient-ports': () => 'too few ports free',
};
