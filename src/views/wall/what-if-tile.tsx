import type { ReactNode } from 'react';
import { formatCount, formatCpuAndMemory, formatNumber, formatResources } from '../../core/messages/format.ts';
import type { Terminology } from '../../core/messages/terminology.ts';
import type { WhatIfResult } from '../../core/queries/what-if/types.ts';
import { useLatestResult } from '../../data/latest-result.ts';
import { getRoomClassName } from '../../features/summary-text.ts';
import { BigNumber, TWO_COLUMN_CLASSES } from './big-number.tsx';
import { TileFrame } from './tile-frame.tsx';
import type { QueryTileProps } from './tile-props.ts';

const MAX_TASK_GROUPS = 3;

function WhatIfContent({ result, terminology }: { result: WhatIfResult; terminology: Terminology }): ReactNode {
  const { description, displacedCount, unschedulable, unschedulableCount, rowCounts, totals, fit } = result;
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-[0.6em]">
      <div className={TWO_COLUMN_CLASSES}>
        <BigNumber
          label="Cannot be rescheduled"
          number={result.verdict === 'unknown' ? '–' : formatNumber(unschedulableCount)}
          caption={`${result.verdict === 'unknown' ? 'unknown, ' : ''}of ${formatCount(displacedCount, terminology.task)} displaced`}
          className={unschedulableCount > 0 ? 'text-withheld-ink' : 'text-soft'}
        />
        {fit?.after && (
          <BigNumber
            label={fit.after.bound === 'upTo' && fit.after.fits > 0 ? 'Then room for up to' : 'Then room for'}
            number={formatNumber(fit.after.fits)}
            suffix={terminology.task[fit.after.fits === 1 ? 0 : 1]}
            caption={`of ${fit.shape}`}
            className={getRoomClassName(fit.after)}
          />
        )}
      </div>
      <ul>
        {unschedulable.slice(0, MAX_TASK_GROUPS).map(({ key, name, taskCount, shape }) => (
          <li key={key} className="truncate leading-[1.45] text-faint">
            <span className="text-ink">
              <span className="font-bold tabular-nums">{formatNumber(taskCount)}</span> × {name}
            </span>{' '}
            <span className="text-[0.8em]">{formatResources(shape, terminology)}</span>
          </li>
        ))}
      </ul>
      <p className="line-clamp-2 text-[0.85em] text-soft">
        Left idle: {formatCpuAndMemory(totals.after.idle, terminology, 'down')}.
        {rowCounts.lost > 0 &&
          ` Lost: ${formatCount(rowCounts.lost, ['volume or reservation', 'volumes and reservations'])}.`}
      </p>
      {description && (
        <p className="mt-auto truncate rounded-[0.4em] bg-link-wash px-[0.7em] py-[0.6em] text-link">
          <strong>Hypothetical:</strong> {description}
        </p>
      )}
    </div>
  );
}

export function WhatIfTile({ cluster, ...frameProps }: QueryTileProps): ReactNode {
  const queryState = useLatestResult(cluster, 'whatIf', frameProps.tile.params);
  const terminology = cluster.summary?.terminology;
  return (
    <TileFrame {...frameProps} queryState={queryState} failedEndpoints={cluster.summary?.failedEndpoints}>
      {queryState.data && terminology && <WhatIfContent result={queryState.data} terminology={terminology} />}
    </TileFrame>
  );
}
