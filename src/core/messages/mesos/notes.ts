import type { MesosNoteMessageArgs } from '../../model/codes/mesos.ts';
import type { MessageTable } from '../message-table.ts';
import { formatAgentCount, formatTaskCount } from './phrases.ts';

export const MESOS_NOTE_MESSAGES: MessageTable<MesosNoteMessageArgs> = {
  'mesos.note.missing-endpoint': ({ endpoint, path, isMarathon, error }, { endpointImpacts }) =>
    `${isMarathon ? "Marathon's" : "The master's"} ${path} is missing (${error ?? 'it was not saved'}). Without it, ${endpointImpacts[endpoint]}.`,
  'mesos.note.repeated-agents': ({ agentCount }) =>
    `The master lists ${formatAgentCount(agentCount)} more than once; each id is counted once.`,
  'mesos.note.failover': ({ agentCount }) =>
    `${formatAgentCount(agentCount)} ${agentCount === 1 ? 'has' : 'have'} not registered again since the master failed over. The totals are short by that much, offers may be paused, and no scaling advice is given.`,
  'mesos.note.hidden-resources': ({ agentCount }) =>
    `On ${formatAgentCount(agentCount)} some resources belong to roles that this account may not view. They never count as free, and those roles' guarantees may hold back more.`,
  'mesos.note.unknown-usage': ({ agentCount }) =>
    `The master does not say what is in use on ${formatAgentCount(agentCount)}, so allocated, idle and fit are unknown.`,
  'mesos.note.unplaced-executors': ({ amounts }, { formatAmounts }) =>
    `Executors take another ${formatAmounts(amounts)}, on agents that the master does not name. Allocated is short by that much, and idle is too high.`,
  'mesos.note.unknown-reservations': ({ agentCount }) =>
    `The master does not show the reservations of ${formatAgentCount(agentCount)}, so all that is idle there counts as offerable.`,
  'mesos.note.unknown-pools': ({ agentCount }) =>
    `On ${formatAgentCount(agentCount)} the master does not say whether tasks use reserved or unreserved resources; the better case for each role is shown.`,
  'mesos.note.unknown-disks': ({ agentCount }) =>
    `On ${formatAgentCount(agentCount)} the master does not tell volumes and MOUNT disks from scratch space, so all disk counts.`,
  'mesos.note.whitelist': () => 'The master offers only the agents on its whitelist, which the API does not show.',
  'mesos.note.custom-allocator': ({ allocator }) =>
    `The master runs the allocator ${allocator}; the figures follow the rules of the standard one.`,
  'mesos.note.quota-not-readable': () =>
    'This master shows quota only to accounts that may change the cluster, so any quota is left out.',
  'mesos.note.unknown-version': () =>
    "The master's version is unknown and may be older than 1.9, where the rules of quota differ by version.",
  'mesos.note.unlisted-role': ({ role, similarRole }) => {
    const hint = similarRole ? ` Names are case-sensitive: did you mean ${similarRole}?` : '';
    return `The master does not list role ${role}, so it counts as a new role with no quota or reservation of its own.${hint}`;
  },
  'mesos.note.coarse-quota': ({ role }) =>
    `This master offers whole agents until one part of a quota is met, so role ${role} may get up to an agent more, or stop short in the other resources.`,
  'mesos.note.unknown-hidden-quota': () =>
    'ACLs may hide a role whose guarantee withholds resources. Allow this account to read /metrics/snapshot, which shows it.',
  'mesos.note.possibly-hidden-role': ({ role }) =>
    `ACLs hide some roles from this account, so role ${role} may have quota or reservations that are not shown.`,
  'mesos.note.hidden-guarantees': ({ maxUnmet, isExact }, { formatAmounts }) =>
    `Roles that this account may not view have ${isExact ? '' : 'up to '}${formatAmounts(maxUnmet, 'up')} of unmet guarantees, which the master withholds from other roles.`,
  'mesos.note.unknown-demand': () =>
    "Marathon's launch queue could not be read, so tasks that wait there may take the room first.",
  'mesos.note.earlier-demand': ({ taskCount }) =>
    `Marathon has ${formatTaskCount(taskCount)} waiting that may take some of the room first.`,
  'mesos.note.offers-stop': () =>
    'Offers stop once quota leaves less than the minimum offer, so some of this may never be offered.',
  'mesos.note.assumed-framework': () =>
    'Assumes a framework that takes every offer, and that no other framework takes the room first.',
};
