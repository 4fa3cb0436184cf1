import type { ReactNode } from 'react';
import { formatCount, formatNumber, formatResources } from '../../core/messages/format.ts';
import type { Terminology } from '../../core/messages/terminology.ts';
import type { FitResult } from '../../core/queries/fit/types.ts';
import { useLatestResult } from '../../data/latest-result.ts';
import { StackedBar } from '../../features/capacity-bar.tsx';
import { BigNumber } from './big-number.tsx';
import { TileFrame } from './tile-frame.tsx';
import type { QueryTileProps } from './tile-props.ts';

const DECISION_COLORS = { yes: 'text-offerable-ink', no: 'text-withheld-ink', unknown: 'text-soft' };

function FitContent({ fit, terminology }: { fit: FitResult; terminology: Terminology }): ReactNode {
  const { fits, fitsAtLeast, asked, decision, remedies } = fit;
  const hasShortfall = fits < asked;
  const remedy = hasShortfall ? remedies[0] : undefined;
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-[0.6em]">
      <div>
        <BigNumber
          label={fit.bound === 'upTo' && fits > 0 ? 'Room for up to' : 'Room for'}
          number={formatNumber(fits)}
          suffix={
            asked > 1 && hasShortfall
              ? `of ${formatCount(asked, terminology.task)}`
              : terminology.task[fits === 1 ? 0 : 1]
          }
          caption={`of ${formatResources(fit.shape, terminology)}`}
          className={DECISION_COLORS[decision]}
        />
        {asked > 1 && (
          <StackedBar
            total={asked}
            className="mt-[0.5em] h-[0.75em]"
            segments={[
              { fill: 'offerable', label: 'fit', value: Math.min(fitsAtLeast, asked) },
              { fill: 'allocated', label: 'may fit', value: Math.min(fits, asked) - Math.min(fitsAtLeast, asked) },
              { fill: 'withheld', label: 'would wait', value: asked - fits },
            ]}
          />
        )}
      </div>
      <p className="line-clamp-4 wrap-anywhere text-soft">
        {fit.hypothetical && <strong className="text-link">Hypothetical: {fit.hypothetical} </strong>}
        {fit.verdict && fit.verdict !== 'safe' && (
          <strong className="text-withheld-ink">
            The removal {fit.verdict === 'unsafe' ? 'is' : 'may be'} unsafe.{' '}
          </strong>
        )}
        {fit.explanation} {fit.outlook === 'uncertain' && fit.notes[0]?.message}
      </p>
      {remedy && (
        <p className="mt-auto flex h-[3.3em] shrink-0 items-center gap-[0.6em] rounded-[0.4em] bg-sunken px-[0.7em]">
          <span className="text-[1.3em] font-bold text-offerable-ink tabular-nums">
            {remedy.bound === 'upTo' && 'up to '}+{formatNumber(remedy.gain)}
          </span>
          <span className="line-clamp-2 text-[0.9em] wrap-anywhere">{remedy.message}</span>
        </p>
      )}
    </div>
  );
}

export function FitTile({ cluster, ...frameProps }: QueryTileProps): ReactNode {
  const queryState = useLatestResult(cluster, 'fit', frameProps.tile.params);
  const terminology = cluster.summary?.terminology;
  return (
    <TileFrame {...frameProps} queryState={queryState} failedEndpoints={cluster.summary?.failedEndpoints}>
      {queryState.data && terminology && <FitContent fit={queryState.data} terminology={terminology} />}
    </TileFrame>
  );
}
