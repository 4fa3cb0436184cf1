import type { ReactNode } from 'react';
import { formatAmountParts, formatResourceName, UNKNOWN_TEXT } from '../../core/messages/format.ts';
import { isSizeResource } from '../../core/model/amounts.ts';
import { getResourceAmount } from '../../features/amount.tsx';
import { CapacityBar } from '../../features/capacity-bar.tsx';
import { PRIMARY_RESOURCES } from '../../features/primary-resources.ts';
import { TWO_COLUMN_CLASSES } from './big-number.tsx';
import { floorLargeValue, formatCompactAmount } from './format-amount.ts';
import type { PanelProps } from './panel-props.ts';

export function FiguresPanel({ summary }: PanelProps): ReactNode {
  const { terminology, offerableTo, offerableBound } = summary;
  return (
    <div className={TWO_COLUMN_CLASSES}>
      {PRIMARY_RESOURCES.map((resource) => {
        const offerable = getResourceAmount(summary.offerable, resource);
        const [number, unit] =
          offerable === null
            ? [UNKNOWN_TEXT]
            : formatAmountParts(resource, floorLargeValue(offerable), terminology, 'down');
        return (
          <div key={resource} className="min-w-0">
            <p className="truncate text-[0.8em] text-faint">
              {formatResourceName(resource, terminology)} offerable
              {offerableTo && ` to ${terminology.tenant[0]} ${offerableTo}`}
            </p>
            <p className="truncate text-faint">
              {offerableBound === 'upTo' && Boolean(offerable) && <span className="text-[0.85em]">up to </span>}
              <span
                className={`font-bold tracking-tight tabular-nums ${offerable ? 'text-offerable-ink' : 'text-soft'} text-[1.7em]`}
              >
                {number}
              </span>{' '}
              {isSizeResource(resource) && Boolean(offerable) && (
                <span className="font-semibold text-soft">{unit}</span>
              )}
            </p>
            <CapacityBar amounts={summary} resource={resource} className="my-[0.25em] h-[0.75em]" />
            <p className="truncate text-[0.8em] text-faint tabular-nums">
              {formatCompactAmount(summary.idle, resource, summary)} idle of{' '}
              {formatCompactAmount(summary.total, resource, summary, 'nearest')}
            </p>
          </div>
        );
      })}
    </div>
  );
}
