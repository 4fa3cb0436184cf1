import { type Amounts, isZero, NO_AMOUNTS, subtractAmounts, sumAmounts } from '../../../model/amounts.ts';
import { hasEndpointFailed } from '../../../model/endpoint.ts';
import type { Message } from '../../../model/message.ts';
import type { Note } from '../../../model/note.ts';
import type { MasterState } from '../parsing/master-state.ts';

/** Returns one upper-bound note if `isApplicable`, and otherwise none. */
export const createUpperBoundNotes = (isApplicable: boolean, kind: string, message: Message): Note[] =>
  isApplicable ? [{ kind, message, isUpperBound: true }] : [];

/** Before 0.23 an agent's usage is only the sum of its tasks, while a framework's sum includes its executors. */
function computeUnplacedUsage({ allocations, frameworks, agents, aggregates }: MasterState): Amounts {
  if (!allocations || !frameworks || agents.some(({ detailLevel }) => detailLevel !== 'totals')) return NO_AMOUNTS;
  const frameworkUsage = sumAmounts(frameworks, ({ allocated }) => allocated ?? NO_AMOUNTS);
  return subtractAmounts(frameworkUsage, aggregates.sums.allocated);
}

function listVersionNotes({ roles, version, endpoints }: MasterState): Note[] {
  if (!roles) return [];
  // No field distinguishes these releases from later ones on which no role has quota.
  const omitsQuota = /^(0\.2[78]|1\.[012])\./.test(version ?? '');
  const mayBeOld = hasEndpointFailed(endpoints, 'version') && ![...roles.values()].some(({ usage }) => usage);
  return [
    ...createUpperBoundNotes(omitsQuota, 'quota-unseen', { code: 'mesos.note.quota-not-readable' }),
    ...createUpperBoundNotes(mayBeOld, 'unknown-version', { code: 'mesos.note.unknown-version' }),
  ];
}

/** Returns the notes that apply to every requester. */
export function listClusterNotes(state: MasterState): Note[] {
  const { agentCounts } = state.aggregates;
  const { hasWhitelist, customAllocator } = state.flags;
  const unplacedUsage = computeUnplacedUsage(state);
  const createAgentNotes = (
    kind: string,
    code: Extract<Message, { code: `mesos.note.${string}`; agentCount: number }>['code'],
    agentCount: number,
  ): Note[] => createUpperBoundNotes(agentCount > 0, kind, { code, agentCount });
  return [
    ...createAgentNotes('failover', 'mesos.note.failover', state.recoveredAgentCount),
    ...createAgentNotes('hidden', 'mesos.note.hidden-resources', agentCounts.hiddenResources),
    ...createAgentNotes('unknown-use', 'mesos.note.unknown-usage', agentCounts.unknownUsage),
    ...createUpperBoundNotes(!isZero(unplacedUsage), 'unplaced-executors', {
      code: 'mesos.note.unplaced-executors',
      amounts: unplacedUsage,
    }),
    ...createAgentNotes('unknown-reservations', 'mesos.note.unknown-reservations', agentCounts.unknownReservations),
    ...createAgentNotes('unknown-pools', 'mesos.note.unknown-pools', agentCounts.unknownPools),
    ...createUpperBoundNotes(hasWhitelist, 'whitelist', { code: 'mesos.note.whitelist' }),
    ...(customAllocator
      ? createUpperBoundNotes(true, 'allocator', { code: 'mesos.note.custom-allocator', allocator: customAllocator })
      : []),
    ...listVersionNotes(state),
    ...state.responseNotes,
  ];
}
