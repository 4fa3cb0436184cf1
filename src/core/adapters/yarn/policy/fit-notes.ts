/** The notes that apply only to the fit of a container shape. */

import { type Amounts, addAmounts, getAmount, isZero, MEM, NO_AMOUNTS, sumAmounts } from '../../../model/amounts.ts';
import { canFit } from '../../../model/batch.ts';
import type { Note } from '../../../model/note.ts';
import type { Queue } from '../parsed-state.ts';
import type { DiagnosedRequest } from '../pending/causes.ts';
import { getQueuePartition, listQueueAndAncestors } from '../queues.ts';
import { selectCalculatorResources } from '../resource-calculator.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { createUpperBoundNote } from './notes.ts';
import { countLossToOwnReservations } from './own-reservations.ts';
import { listRequestedPartitions, type ResolvedRequester } from './requester.ts';
import { createUserLimitCalculator } from './user-limit.ts';

/** Whether, for each resource, some node's average container is at least as large as `shape`. */
const hasAllocatedAtLeast = ({ nodes }: SchedulerState, shape: Amounts): boolean =>
  shape.every(
    (amount, index) =>
      amount === 0 ||
      nodes?.some(
        ({ containerCount, allocated }) => containerCount > 0 && getAmount(allocated, index) >= amount * containerCount,
      ),
  );

function listAssumptionNotes(state: SchedulerState, queue: Queue | null, shape: Amounts): Note[] {
  const { assumed, minimum, increment, incrementMultiple, isDominant } = state.settings;
  const notes: Note[] = [];
  // The alternative states cover the increments of vcores and memory if the responses bound them. They do not cover
  // the Fair Scheduler's minimum, which is independent of its increment.
  const isIncrementBounded =
    incrementMultiple.every((amount) => amount > 0) &&
    isZero(shape.slice(MEM + 1)) &&
    !(state.scheduler === 'fair' && assumed.minimum);
  const roundingLoss = isIncrementBounded ? { maxFitReduction: 0 } : {};
  if (assumed.minimum) {
    const note = createUpperBoundNote('assumed-minimum', { code: 'yarn.note.assumed-minimum', minimum });
    notes.push({ ...note, ...roundingLoss });
  }
  if (assumed.increment) {
    const note = createUpperBoundNote('assumed-increment', { code: 'yarn.note.assumed-increment', increment });
    notes.push({ ...note, ...roundingLoss });
  }
  if (assumed.calculator) {
    notes.push({
      ...createUpperBoundNote('assumed-calculator', { code: 'yarn.note.assumed-calculator' }),
      maxFitReduction: 0,
    });
  }
  if (assumed.maximum && !queue?.maximumAllocation && !hasAllocatedAtLeast(state, shape)) {
    notes.push(createUpperBoundNote('assumed-maximum', { code: 'yarn.note.assumed-maximum' }));
  }
  if (!isDominant && !assumed.calculator)
    notes.push({ kind: 'memory-only', message: { code: 'yarn.note.memory-only' } });
  return notes;
}

/** Whether `pending` can take resources before a new request in `queue`, or block it. */
function canCompete(state: SchedulerState, pending: DiagnosedRequest, queue: Queue | null): boolean {
  const { cause, admissionLimit, partition, queueMaximum } = pending;
  if (cause.code === 'scheduling' || cause.code === 'unknown') return true;
  if (state.scheduler !== 'capacity' || admissionLimit) return false;
  // On a label the scheduler's early check tests the wrong figure, so only its last step rejects a user over the limit.
  if (cause.code === 'user-limit' && partition.name === '') return false;
  // A request blocks later ones in its own queue, and its queue's unused headroom is withheld from sibling queues.
  return pending.queue === queue || !queueMaximum || !isZero(queueMaximum.remaining);
}

function listCompetitionNotes(
  state: SchedulerState,
  requester: ResolvedRequester,
  getDiagnosedRequests: () => readonly DiagnosedRequest[],
): Note[] {
  const partitions = [...listRequestedPartitions(state, requester), ...requester.borrowablePartitions];
  if (partitions.some(({ pending }) => !pending)) {
    return [createUpperBoundNote('unknown-demand', { code: 'yarn.note.unknown-demand' })];
  }
  const contendedNames = new Set(
    partitions.filter(({ pending }) => pending && !isZero(pending)).map(({ name }) => name),
  );
  if (contendedNames.size === 0) return [];
  // A change of nodes also changes the limits, so in a simulation all pending demand may compete.
  const competingAmounts = state.observed
    ? partitions.map(({ pending }) => pending ?? NO_AMOUNTS)
    : getDiagnosedRequests()
        .filter((pending) => contendedNames.has(pending.partition.name) && canCompete(state, pending, requester.queue))
        .map(({ request }) => request.amount);
  if (competingAmounts.length === 0) return [];
  const pending = sumAmounts(competingAmounts, (amounts) => amounts);
  return [createUpperBoundNote('earlier-demand', { code: 'yarn.note.earlier-demand', pending })];
}

function listUserLimitNotes(
  state: SchedulerState,
  { queue, user, partition }: ResolvedRequester,
  shape: Amounts,
): Note[] {
  const projection =
    queue && partition && createUserLimitCalculator(state, queue, partition, false)?.projectStatus(user, shape);
  return projection?.isUncertain
    ? [createUpperBoundNote('shared-user-limit', { code: 'yarn.note.shared-user-limit' })]
    : [];
}

function listReservationNotes(state: SchedulerState, requester: ResolvedRequester, shape: Amounts): Note[] {
  const { queue, user, partition, borrowablePartitions } = requester;
  if (!queue || !partition) return [];
  const maxFitReduction = [partition, ...borrowablePartitions].reduce(
    (sum, source) =>
      sum +
      countLossToOwnReservations(state, { queue, user, partition: source, isBorrowing: source !== partition }, shape),
    0,
  );
  if (maxFitReduction === 0) return [];
  return [{ ...createUpperBoundNote('own-reservation', { code: 'yarn.note.own-reservation' }), maxFitReduction }];
}

/** A new application needs an ApplicationMaster before it can request containers. */
function listAmLimitNotes({ settings, scheduler }: SchedulerState, { queue, needsNewApp }: ResolvedRequester): Note[] {
  if (!queue || !needsNewApp) return [];
  const { amResources } = getQueuePartition(queue, queue.defaultLabel);
  if (!amResources || isZero(amResources.used)) return [];
  const isAtLimit = !canFit(
    selectCalculatorResources(settings, addAmounts(amResources.used, settings.minimum)),
    amResources.limit,
  );
  if (!isAtLimit && queue.appCounts.pending === 0) return [];
  return [createUpperBoundNote('am-limit', { code: 'yarn.note.am-limit', queue: queue.path, isAtLimit, scheduler })];
}

/** The Fair Scheduler limits runnable applications, and does not report which unstarted ones are runnable. */
function listAppCountNotes(state: SchedulerState, { queue, needsNewApp, submissionBlock }: ResolvedRequester): Note[] {
  if (state.scheduler !== 'fair' || !queue || !needsNewApp || submissionBlock) return [];
  const fullQueue = listQueueAndAncestors(queue).find(
    ({ appCounts, maxRunningApps }) => appCounts.total >= maxRunningApps,
  );
  if (!fullQueue) return [];
  return [createUpperBoundNote('application-count', { code: 'yarn.note.application-count', queue: fullQueue.path })];
}

export const listFitNotes = (
  state: SchedulerState,
  requester: ResolvedRequester,
  shape: Amounts,
  getDiagnosedRequests: () => readonly DiagnosedRequest[],
): Note[] => [
  ...listAssumptionNotes(state, requester.queue, shape),
  ...listCompetitionNotes(state, requester, getDiagnosedRequests),
  ...listUserLimitNotes(state, requester, shape),
  ...listReservationNotes(state, requester, shape),
  ...listAmLimitNotes(state, requester),
  ...listAppCountNotes(state, requester),
];
