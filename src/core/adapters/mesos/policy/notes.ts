/** The notes that depend on the role or the task. */

import { DISK, getAmount, getLimit, isZero, subtractAmounts } from '../../../model/amounts.ts';
import { type CompetingTasks, countMaxDisplacedTasks } from '../../../model/displacement.ts';
import { hasEndpointFailed } from '../../../model/endpoint.ts';
import type { Message } from '../../../model/message.ts';
import type { Note } from '../../../model/note.ts';
import type { TaskShape } from '../../../model/request.ts';
import type { MasterState } from '../parsing/master-state.ts';
import { DEFAULT_ROLE } from '../role-names.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { isPossiblyHiddenRole, isWithheldQuotaUnknown } from './alternatives.ts';
import { createUpperBoundNotes, listClusterNotes } from './cluster-notes.ts';
import { isAllocationCoarse } from './quota.ts';

/** The kinds of note whose worst case is among the alternative states. */
const BOUNDED_NOTE_KINDS: ReadonlySet<string> = new Set(['no-roles', 'hidden', 'hidden-quota', 'hidden-guarantee']);

function listUnlistedRoleNotes(state: SchedulerState, role: string): Note[] {
  const usageIndex = state.getUsageIndex();
  if (role === DEFAULT_ROLE || usageIndex.has(role) || !state.roles || isPossiblyHiddenRole(state, role)) return [];
  const similarRole = [...usageIndex.keys()].find((name) => name.toLowerCase() === role.toLowerCase()) ?? null;
  return [{ kind: 'unlisted-role', message: { code: 'mesos.note.unlisted-role', role, similarRole } }];
}

/** Once a limit is exhausted in a resource of each minimum offer, the remaining agents are not offered at all. */
function canOffersStopEarly(state: SchedulerState, role: string): boolean {
  const { unreservedFree } = state.aggregates.sums;
  const limits = state.getQuotas().listLimits(role, null);
  const isExhaustible = (index: number): boolean =>
    limits.some(({ remaining }) => getLimit(remaining, index) < getAmount(unreservedFree, index));
  const { minimumOffers } = state.flags;
  return (
    minimumOffers.some(({ amounts }) => amounts.filter((amount) => amount > 0).length > 1) &&
    minimumOffers.every(({ amounts }) => amounts.some((amount, index) => amount > 0 && isExhaustible(index)))
  );
}

function listHiddenQuotaNotes(state: SchedulerState, role: string): Note[] {
  const { roles, hiddenQuotaSums, flags } = state;
  const { minUnmet, maxUnmet } = state.getQuotas().hiddenQuota;
  const notes = [
    ...createUpperBoundNotes(roles !== null && !hiddenQuotaSums && flags.hasAuthorization, 'hidden-quota', {
      code: 'mesos.note.unknown-hidden-quota',
    }),
    ...createUpperBoundNotes(isPossiblyHiddenRole(state, role), 'hidden-quota', {
      code: 'mesos.note.possibly-hidden-role',
      role,
    }),
  ];
  if (isZero(maxUnmet)) return notes;
  const isExact = minUnmet.join() === maxUnmet.join();
  const message: Message = { code: 'mesos.note.hidden-guarantees', maxUnmet, isExact };
  return [...notes, { kind: 'hidden-guarantee', message, isUpperBound: !isExact }];
}

/** Marathon is offered the same resources, and may accept them first. */
function listDemandNotes(state: MasterState, shape: TaskShape, competitors: readonly CompetingTasks[]): Note[] {
  if (hasEndpointFailed(state.endpoints, 'queue')) {
    return [{ kind: 'unknown-demand', message: { code: 'mesos.note.unknown-demand' }, isUpperBound: true }];
  }
  const maxFitReduction = countMaxDisplacedTasks(shape, competitors);
  if (maxFitReduction === 0) return [];
  const taskCount = competitors.reduce((sum, { count }) => sum + count, 0);
  const message: Message = { code: 'mesos.note.earlier-demand', taskCount };
  // If `shape` is below every minimum offer, the competitors may leave enough for a task but too little for an offer.
  const { minimumOffers } = state.flags;
  const isAlwaysOffered =
    minimumOffers.length === 0 ||
    minimumOffers.some(
      ({ amounts, portCount }) => isZero(subtractAmounts(amounts, shape.amounts)) && portCount <= shape.ports,
    );
  return [{ kind: 'earlier-demand', message, isUpperBound: true, ...(isAlwaysOffered && { maxFitReduction }) }];
}

function listRoleNotes(state: SchedulerState, role: string): Note[] {
  // Before 1.9 a role whose guarantee is met is not offered even its own reservations.
  const areReservationsOffered = /^1\.(9|\d\d)\./.test(state.version ?? '') || !isWithheldQuotaUnknown(state, role);
  const hasCoarseQuota = isAllocationCoarse(state) && state.roles?.get(role)?.isLimitedToGuarantee === true;
  return [
    ...listUnlistedRoleNotes(state, role),
    ...createUpperBoundNotes(hasCoarseQuota, 'coarse-quota', { code: 'mesos.note.coarse-quota', role }),
    ...listClusterNotes(state).filter((note) => note.isUpperBound),
    ...listHiddenQuotaNotes(state, role),
  ].map((note) =>
    areReservationsOffered && BOUNDED_NOTE_KINDS.has(note.kind) ? { ...note, maxFitReduction: 0 } : note,
  );
}

export function listPolicyNotes(
  state: SchedulerState,
  role: string,
  shape: TaskShape | null,
  listCompetitors: () => readonly CompetingTasks[],
): Note[] {
  const roleNotes = listRoleNotes(state, role);
  if (!shape) {
    return [
      ...roleNotes,
      ...createUpperBoundNotes(canOffersStopEarly(state, role), 'offers-stop', { code: 'mesos.note.offers-stop' }),
    ];
  }
  const { unknownDisks } = state.aggregates.agentCounts;
  return [
    ...roleNotes,
    ...createUpperBoundNotes(unknownDisks > 0 && getAmount(shape.amounts, DISK) > 0, 'unknown-disks', {
      code: 'mesos.note.unknown-disks',
      agentCount: unknownDisks,
    }),
    ...listDemandNotes(state, shape, listCompetitors()),
    { kind: 'assumed', message: { code: 'mesos.note.assumed-framework' } },
  ];
}
