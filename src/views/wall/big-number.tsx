import type { ReactNode } from 'react';

export const TWO_COLUMN_CLASSES = 'grid grid-cols-2 gap-x-[1.5em]';

interface BigNumberProps {
  label: string;
  number: string;
  suffix?: string;
  caption?: string;
  className: string;
}

/** Scales `number` and `caption` down to the column width. Line heights are fixed, so adjacent columns align. */
export const BigNumber = ({ label, number, suffix = '', caption, className }: BigNumberProps): ReactNode => (
  <div className="@container min-w-0">
    <p className="truncate text-[0.9em] text-faint">{label}</p>{' '}
    <p className={`h-[3.6em] whitespace-nowrap before:inline-block before:h-[3.15em] ${className}`}>
      <span
        className="leading-0 font-bold tracking-tight tabular-nums"
        style={{ fontSize: `min(3.6em, (100cqw - ${0.58 * suffix.length + 0.5}em) / ${0.62 * number.length})` }}
      >
        {number}
      </span>{' '}
      <span className="ml-[0.1em] font-semibold">{suffix}</span>
    </p>{' '}
    <p className="truncate leading-[1.3em] text-soft">
      <span style={{ fontSize: `clamp(0.62em, ${190 / (caption?.length || 1)}cqw, 1em)` }}>{caption}</span>
    </p>
  </div>
);
