import type { ReactNode } from 'react';
import { formatDuration } from '../../core/messages/format.ts';
import { useClock, useIsUpdateOverdue } from '../../data/freshness.ts';
import { useStore } from '../../data/store.ts';

export function ConnectionAlert(): ReactNode {
  const { lastResponseAt, statusPollError } = useStore();
  const isOverdue = useIsUpdateOverdue(lastResponseAt);
  const outageDuration = useClock((now) => (isOverdue ? formatDuration(now - lastResponseAt) : null));
  if (!isOverdue || (lastResponseAt === 0 && !statusPollError)) return null;
  return (
    <p
      role="alert"
      className="truncate rounded-[0.4em] bg-broken px-[0.8em] py-[0.3em] text-center text-[1.6em] font-bold text-page"
    >
      No answer from the Vacancy server{lastResponseAt > 0 && ` for ${outageDuration}: every figure is stale`}
    </p>
  );
}
