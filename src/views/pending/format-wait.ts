import { formatDuration } from '../../core/messages/format.ts';
import type { WaitTime } from '../../core/queries/pending/sums.ts';

export const formatWait = (wait: WaitTime | null): string =>
  wait ? `${wait.isLowerBound ? 'at least ' : ''}${formatDuration(wait.durationMs)}` : 'not reported';
