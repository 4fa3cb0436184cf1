/** Whether nodes and applications may still be registering again after a restart or a failover. */

import { getAmount, MEM, NO_AMOUNTS, toFixedPoint } from '../../model/amounts.ts';
import type { Note } from '../../model/note.ts';
import type { SchedulerState } from './scheduler-state.ts';

const SETTLING_MINUTES = 3;
/** NodeManagers retry every 30 s by default, so most have registered again well within this time. */
export const SETTLING_MS = SETTLING_MINUTES * 60_000;

export const SETTLING_NOTE: Note = {
  kind: 'settling',
  message: { code: 'yarn.note.settling', minutes: SETTLING_MINUTES },
  isUpperBound: true,
};

const isRecentlyStarted = ({ startedAt, capturedAt }: SchedulerState): boolean =>
  startedAt !== null && capturedAt - startedAt <= SETTLING_MS;

const getSettledKey = ({ startedAt }: SchedulerState): string => `settled ${startedAt}`;

export function isSettled(current: SchedulerState): boolean {
  const state = current.observed ?? current;
  const { startedAt, history, totals, apps, metrics } = state;
  if (startedAt === null || !isRecentlyStarted(state) || getSettledKey(state) in history.firstSeenAt) return true;
  const { peak } = history;
  if (peak && getAmount(totals.total ?? NO_AMOUNTS, MEM) < toFixedPoint(peak.total.mem ?? 0)) return false;
  if (peak && peak.observedAt < startedAt) return true;
  // The earlier size is unknown. A replica may have taken over, and an older application shows that the cluster ran before.
  if (state.isHighlyAvailable) return false;
  const isListComplete = apps !== null && apps.length >= (metrics.liveAppCount ?? 0);
  return isListComplete && apps.every((app) => app.startedAt !== null && app.startedAt >= startedAt);
}

/** The peak from before the start is replaced once it is reached, so the history has to carry the result. */
export const listSettledKeys = (state: SchedulerState): string[] =>
  isRecentlyStarted(state) && isSettled(state) ? [getSettledKey(state)] : [];
