import type { ReactNode } from 'react';
import type { SerializedTotals } from '../core/queries/shared/totals.ts';
import { formatShare, getResourceAmount } from './amount.tsx';

export type Fill = 'allocated' | 'withheld' | 'offerable' | 'idle' | 'broken';

export const FILL_CLASS_NAMES: Record<Fill, string> = {
  allocated: 'bg-allocated',
  withheld: 'bg-withheld striped',
  offerable: 'bg-offerable',
  idle: 'bg-idle',
  broken: 'bg-broken',
};

export interface BarSegment {
  fill: Fill;
  label: string;
  value: number;
}

interface StackedBarProps {
  /** Disjoint parts of `total`. The remainder is drawn empty. */
  segments: readonly BarSegment[];
  total: number;
  /** Sets the height. */
  className?: string;
}

export function StackedBar({ segments, total, className = 'h-2.5' }: StackedBarProps): ReactNode {
  const visibleSegments = total > 0 ? segments.filter(({ value }) => value > 0) : [];
  const label =
    visibleSegments.map((segment) => `${formatShare(segment.value, total)} ${segment.label}`).join(', ') || 'nothing';
  return (
    <div
      role="img"
      aria-label={label}
      title={label}
      className={`flex gap-px overflow-hidden rounded-[0.25em] bg-sunken ${className}`}
    >
      {visibleSegments.map((segment, index) => (
        <div
          // biome-ignore lint/suspicious/noArrayIndexKey: segments are stateless, and have no identifier.
          key={index}
          className={`min-w-0.5 ${FILL_CLASS_NAMES[segment.fill]}`}
          style={{ width: `${(segment.value / total) * 100}%` }}
        />
      ))}
    </div>
  );
}

interface CapacityBarProps {
  amounts: Pick<SerializedTotals, 'total' | 'allocated' | 'offerable'>;
  resource: string;
  className?: string;
}

/** Splits a total into allocated, withheld and offerable. An unknown amount omits its segment and the withheld one. */
export function CapacityBar({ amounts, resource, className }: CapacityBarProps): ReactNode {
  const total = getResourceAmount(amounts.total, resource);
  const allocated = getResourceAmount(amounts.allocated, resource);
  const offerable = getResourceAmount(amounts.offerable, resource);
  const isKnown = total !== null && allocated !== null && offerable !== null;
  const segments: BarSegment[] = [
    { fill: 'allocated', label: 'allocated', value: allocated ?? 0 },
    // Rounded, so that a floating-point error is not drawn as a segment.
    {
      fill: 'withheld',
      label: 'withheld',
      value: isKnown ? Math.round((total - allocated - offerable) * 1000) / 1000 : 0,
    },
    { fill: 'offerable', label: 'offerable', value: offerable ?? 0 },
  ];
  return <StackedBar segments={segments} total={total ?? 0} className={className} />;
}

export const Swatch = ({ fill }: { fill: Fill }): ReactNode => (
  <span aria-hidden className={`inline-block size-[0.75em] shrink-0 rounded-[0.2em] ${FILL_CLASS_NAMES[fill]}`} />
);

const CAPACITY_LEGEND_ITEMS = (['allocated', 'withheld', 'offerable'] as const).map((fill) => ({ fill, label: fill }));

interface LegendProps {
  items?: readonly Omit<BarSegment, 'value'>[];
  className?: string;
}

export const Legend = ({ items = CAPACITY_LEGEND_ITEMS, className = 'text-xs' }: LegendProps): ReactNode => (
  <ul aria-label="Legend" className={`flex flex-wrap gap-x-[1em] text-faint ${className}`}>
    {items.map(({ fill, label }, index) => (
      // biome-ignore lint/suspicious/noArrayIndexKey: items are stateless, and have no identifier.
      <li key={index} className="flex items-center gap-[0.4em]">
        <Swatch fill={fill} />
        {label}
      </li>
    ))}
  </ul>
);
