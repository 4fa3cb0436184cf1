import type { Formatter } from '../../messages/formatter.ts';
import type { PendingCause } from '../../model/demand.ts';
import type { Tone } from '../table/types.ts';

export interface FormattedCause extends PendingCause {
  label: string;
}

export const getCauseLabel = ({ code }: PendingCause, formatter: Formatter): string =>
  formatter.causeLabels[code] ?? code;

export const formatCause = (cause: PendingCause, formatter: Formatter): FormattedCause => ({
  ...cause,
  label: getCauseLabel(cause, formatter),
});

/** Only a cause that concerns capacity is highlighted. */
export const getCauseTone = ({ kind }: PendingCause): Tone => (kind === 'other' ? 'allocated' : 'withheld');
