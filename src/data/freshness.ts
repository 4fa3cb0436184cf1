import { useSyncExternalStore } from 'react';
import { type DisplayedCluster, useStore } from './store.ts';

/** Together with `TICK_INTERVAL_MS`, this stays within three refresh intervals. */
const OVERDUE_REFRESH_COUNT = 2.5;
const TICK_INTERVAL_MS = 500;

let now = Date.now();
const listeners = new Set<() => void>();
setInterval(() => {
  now = Date.now();
  for (const listener of listeners) listener();
}, TICK_INTERVAL_MS);

function subscribeToClock(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Applies `selectValue` to the current time on each tick. The caller renders again only when the value changes. */
export const useClock = <Value extends string | number | boolean | null>(selectValue: (now: number) => Value): Value =>
  useSyncExternalStore(subscribeToClock, () => selectValue(now));

export const isSnapshot = ({ origin }: DisplayedCluster): boolean => origin === 'snapshot' || origin === 'file';

/** The server's `ageMs` plus the time since it was received, so a wrong clock on the display cannot hide the age. */
export const getAgeMs = ({ ageMs, receivedAt }: DisplayedCluster, time: number): number | null =>
  ageMs === null ? null : ageMs + Math.max(0, time - receivedAt);

/** Whether an update that last came at `lastUpdateAt` is overdue. It uses elapsed time, since a hidden tab skips ticks. */
export function useIsUpdateOverdue(lastUpdateAt: number): boolean {
  const refreshMs = useStore((state) => state.refreshMs);
  return useClock((time) => time - lastUpdateAt > refreshMs * OVERDUE_REFRESH_COUNT);
}

/** Why the figures are stale, or null while they are not. */
export function useStaleReason(cluster: DisplayedCluster): string | null {
  const isResponseOverdue = useIsUpdateOverdue(useStore((state) => state.lastResponseAt));
  const statusPollError = useStore((state) => state.statusPollError);
  if (isSnapshot(cluster) || !cluster.summary) return null;
  if (isResponseOverdue) return statusPollError ?? 'The Vacancy server is not responding.';
  return cluster.stale ? (cluster.error ?? 'No new response has come from the cluster.') : null;
}
