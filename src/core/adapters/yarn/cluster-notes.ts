import { getAmount, MEM, NO_AMOUNTS } from '../../model/amounts.ts';
import type { Message } from '../../model/message.ts';
import type { Note } from '../../model/note.ts';
import { hasPartitions } from './parsed-state.ts';
import type { SchedulerState } from './scheduler-state.ts';
import { isSettled, SETTLING_NOTE } from './settling.ts';

/** Returns the notes on the cluster's totals, which apply to every requester. */
export function listClusterNotes(state: SchedulerState): Note[] {
  const { metrics, nodes } = state;
  const { total, pending } = state.totals;
  const notes = [...state.notes];
  const addNote = (kind: string, message: Message): void => void notes.push({ kind, message });
  const isPartitioned = hasPartitions(state.scheduler);

  if (!nodes && isPartitioned && total && !metrics.acrossPartitions) {
    addNote('partial-totals', { code: 'yarn.note.partial-totals' });
  }
  if (!total) addNote('unknown-total', { code: 'yarn.note.unknown-total' });
  if (!pending) addNote('unknown-pending', { code: 'yarn.note.unknown-pending' });
  const reported = metrics.root?.total;
  if (nodes && reported && total && getAmount(reported, MEM) !== getAmount(total, MEM)) {
    const hasLabels = nodes.some((node) => node.partition !== '');
    addNote('stock-total', { code: 'yarn.note.reported-total', reported, total, hasLabels });
  }
  const allocated = state.queues[0]?.partitions.get('')?.allocated ?? NO_AMOUNTS;
  if (nodes && total && getAmount(allocated, MEM) > getAmount(total, MEM)) {
    addNote('disagreement', { code: 'yarn.note.usage-exceeds-total', allocated });
  }
  if (!isPartitioned && nodes?.some((node) => node.attributes.has('label'))) {
    addNote('labels-ignored', { code: 'yarn.note.labels-ignored' });
  }
  if (!isSettled(state)) notes.push(SETTLING_NOTE);
  return notes;
}
