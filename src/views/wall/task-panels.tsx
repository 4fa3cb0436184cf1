import { Fragment, type ReactNode } from 'react';
import { formatAmountParts, formatCpuAndMemory, formatNumber } from '../../core/messages/format.ts';
import type { Terminology } from '../../core/messages/terminology.ts';
import type { ShapeFit } from '../../core/queries/shared/shape-fits.ts';
import type { Summary } from '../../core/queries/summary/types.ts';
import { getResourceAmount } from '../../features/amount.tsx';
import {
  describeShapeSource,
  formatRequester,
  getMissingPendingText,
  getRoomClassName,
  hasPendingDemand,
} from '../../features/summary-text.ts';
import { BigNumber, TWO_COLUMN_CLASSES } from './big-number.tsx';
import { PANEL_HEIGHTS_EM } from './layout.ts';

const getTaskNoun = (count: number, terminology: Terminology): string => terminology.task[count === 1 ? 0 : 1];

function PendingDemand({ summary }: { summary: Summary }): ReactNode {
  const { pending, pendingTaskCount, terminology } = summary;
  if (!pending)
    return <BigNumber label="Waiting" number="–" caption={getMissingPendingText(summary)} className="text-faint" />;
  const memory = getResourceAmount(pending, 'mem');
  const [number, unit] =
    pendingTaskCount !== null
      ? [formatNumber(pendingTaskCount), getTaskNoun(pendingTaskCount, terminology)]
      : memory === null
        ? ['–']
        : formatAmountParts('mem', memory, terminology, 'up');
  return (
    <BigNumber
      label="Waiting"
      number={number}
      suffix={unit}
      caption={hasPendingDemand(summary) ? formatCpuAndMemory(pending, terminology, 'up') : undefined}
      className={hasPendingDemand(summary) ? 'text-withheld-ink' : 'text-faint'}
    />
  );
}

export function RoomPanel({ summary }: { summary: Summary }): ReactNode {
  const { primaryFit, terminology } = summary;
  return (
    <div className={TWO_COLUMN_CLASSES}>
      {primaryFit ? (
        <BigNumber
          label={primaryFit.bound === 'upTo' && primaryFit.fits > 0 ? 'Room for up to' : 'Room for'}
          number={formatNumber(primaryFit.fits)}
          suffix={getTaskNoun(primaryFit.fits, terminology)}
          caption={`of ${primaryFit.shape}`}
          className={getRoomClassName(primaryFit)}
        />
      ) : (
        <BigNumber label="Room for" number="–" caption="unknown" className="text-faint" />
      )}
      <PendingDemand summary={summary} />
      <p className="col-span-2 truncate text-[0.75em] text-faint">
        {primaryFit && describeShapeSource(primaryFit, summary)}
      </p>
    </div>
  );
}

/** A named shape omits its tenant and partition, for which the row is usually too narrow. */
const WatchedShape = ({ fit, summary }: { fit: ShapeFit; summary: Summary }): ReactNode => (
  <p className="truncate text-faint">
    <span className="text-ink">
      {fit.name ? `× ${fit.name}` : `${getTaskNoun(fit.fits, summary.terminology)} of ${fit.shape}`}
    </span>{' '}
    <span className="text-[0.8em]">{fit.name ? fit.shape : formatRequester(fit, summary)}</span>
  </p>
);

export const WatchedPanel = ({ summary, rowCount }: { summary: Summary; rowCount: number }): ReactNode => (
  <div
    className="grid grid-cols-[auto_1fr] items-baseline gap-x-[0.4em]"
    style={{ gridAutoRows: `${PANEL_HEIGHTS_EM.watched[1]}em` }}
  >
    {summary.watchedFits.slice(0, rowCount).map((fit) => (
      <Fragment key={fit.name + JSON.stringify(fit.params)}>
        <p className="text-right whitespace-nowrap">
          {fit.bound === 'upTo' && fit.fits > 0 && <span className="text-[0.8em] text-faint">up to </span>}
          <span className={`text-[1.2em] font-bold tabular-nums ${getRoomClassName(fit)}`}>
            {formatNumber(fit.fits)}
          </span>
        </p>{' '}
        <WatchedShape fit={fit} summary={summary} />
      </Fragment>
    ))}
  </div>
);
