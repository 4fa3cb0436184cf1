/** The notes on a requester's results that do not depend on a container's shape. */

import { addAmounts, isZero, NO_AMOUNTS, subtractAmounts, sumAmounts } from '../../../model/amounts.ts';
import type { Message } from '../../../model/message.ts';
import type { Note } from '../../../model/note.ts';
import { getQueuePartition, listQueueAndAncestors } from '../queues.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { isSettled, SETTLING_NOTE } from '../settling.ts';
import { listRequestedPartitions, type ResolvedRequester } from './requester.ts';

export const createUpperBoundNote = (kind: string, message: Message): Note => ({ kind, message, isUpperBound: true });

/** The account has no negative line, so it counts a node's allocation only up to the node's total. */
function listOvercommitNotes({ nodes, totals: { total, allocated, idle, held } }: SchedulerState): Note[] {
  if (!nodes || !total || !allocated || !idle) return [];
  const excess = subtractAmounts(addAmounts(addAmounts(allocated, idle), held ?? NO_AMOUNTS), total);
  return isZero(excess) ? [] : [{ kind: 'overbooked', message: { code: 'yarn.note.overcommitted', excess } }];
}

function listBorrowingNotes(state: SchedulerState, requester: ResolvedRequester, hasTask: boolean): Note[] {
  if (!hasTask && (!requester.queue || requester.partition?.name)) return [];
  const candidates = hasTask
    ? requester.borrowablePartitions
    : [...state.partitions.values()].filter(({ exclusive }) => exclusive === false);
  const partitions = candidates.filter(({ offerable }) => !isZero(offerable ?? NO_AMOUNTS));
  if (partitions.length === 0) return [];
  const idle = sumAmounts(partitions, ({ offerable }) => offerable ?? NO_AMOUNTS);
  const labels = partitions.map(({ name }) => name);
  return [{ kind: 'borrowing', message: { code: 'yarn.note.borrowing', labels, idle, isCounted: hasTask } }];
}

export function listRequesterNotes(state: SchedulerState, requester: ResolvedRequester, hasTask: boolean): Note[] {
  const { queue, submissionBlock } = requester;
  const partitions = [...listRequestedPartitions(state, requester), ...requester.borrowablePartitions];
  const notes = [
    ...state.notes.filter(({ isUpperBound }) => isUpperBound),
    ...listBorrowingNotes(state, requester, hasTask),
  ];
  if (!isSettled(state)) notes.push(SETTLING_NOTE);
  if (hasTask && state.isExclusivityUnknown && requester.partition?.name === '') {
    const labelNotes = state.notes.filter(({ endpoint }) => endpoint === 'labels');
    notes.push(...labelNotes.map((note) => ({ ...note, isUpperBound: true, maxFitReduction: 0 })));
  }
  if (submissionBlock && !(hasTask && submissionBlock.isRejected)) {
    notes.push({ kind: 'application-barrier', message: submissionBlock.message });
  }
  if (partitions.some(({ reserved }) => reserved && !isZero(reserved))) {
    const reserved = sumAmounts(partitions, (partition) => partition.reserved ?? NO_AMOUNTS);
    notes.push(createUpperBoundNote('reserved-containers', { code: 'yarn.note.reserved-containers', reserved }));
  }
  if (queue?.parent && partitions.some(({ name }) => getQueuePartition(queue, name).maximum === null)) {
    notes.push(createUpperBoundNote('unknown-maximum', { code: 'yarn.note.unknown-maximum', queue: queue.path }));
  }
  const queueWithoutUsage =
    queue && listQueueAndAncestors(queue).find(({ parent, reportsUsage }) => parent && !reportsUsage);
  if (queueWithoutUsage) {
    notes.push(createUpperBoundNote('unknown-use', { code: 'yarn.note.unknown-usage', queue: queueWithoutUsage.path }));
  }
  return hasTask ? notes : [...notes, ...listOvercommitNotes(state)];
}
