import { CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatNoFindings } from '../../features/summary-text.ts';
import type { PanelProps } from './panel-props.ts';

const getTextClasses = (messages: string[]): string =>
  messages.some(({ length }) => length > 100)
    ? 'line-clamp-3 text-[0.76em] leading-[1.2]'
    : 'line-clamp-2 text-[0.9em]';

export function FindingsPanel({ summary, staleReason, rowCount }: PanelProps): ReactNode {
  const { findings } = summary;
  const boxClasses = 'flex h-[3.3em] items-center gap-[0.6em] rounded-[0.4em] px-[0.7em]';
  // Stale findings may be wrong, so the panel shows `staleReason` instead.
  if (staleReason) {
    return (
      <p className={`${boxClasses} mt-[0.4em] bg-broken-wash text-broken-ink`}>
        <span className={`wrap-anywhere ${getTextClasses([staleReason])}`}>{staleReason}</span>
      </p>
    );
  }
  if (findings.length === 0) {
    return (
      <p className={`${boxClasses} mt-[0.4em] bg-sunken text-soft`}>
        <CircleCheck aria-hidden className="size-[1.1em]" />
        {formatNoFindings(summary)}
      </p>
    );
  }
  const textClasses = getTextClasses(findings.slice(0, rowCount).map(({ message }) => message));
  return (
    <ol className="flex h-full flex-col justify-end gap-[0.4em]">
      {findings.slice(0, rowCount).map(({ key, message }, index) => (
        <li key={key} className={`${boxClasses} bg-withheld-wash text-withheld-ink`}>
          <TriangleAlert aria-hidden className="size-[1.1em] shrink-0" />
          <span className={`flex-1 wrap-anywhere ${textClasses}`}>{message}</span>
          {index === rowCount - 1 && findings.length > rowCount && (
            <span className="text-[0.9em] font-bold">+{findings.length - rowCount}</span>
          )}
        </li>
      ))}
    </ol>
  );
}
