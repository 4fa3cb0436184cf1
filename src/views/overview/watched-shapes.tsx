import type { ReactNode } from 'react';
import { Card } from '../../components/layout.tsx';
import { formatNumber } from '../../core/messages/format.ts';
import type { Summary } from '../../core/queries/summary/types.ts';
import { ViewLink } from '../../features/navigation.tsx';
import { formatRequester, getRoomClassName } from '../../features/summary-text.ts';

export function WatchedShapes({ summary }: { summary: Summary }): ReactNode {
  const { watchedFits, terminology } = summary;
  if (watchedFits.length === 0) return null;
  return (
    <Card title={`Room for other ${terminology.task[1]}`}>
      <ul className="grid grid-cols-[repeat(auto-fit,minmax(15rem,1fr))] gap-3">
        {watchedFits.map((fit) => (
          <li key={fit.name + JSON.stringify(fit.params)}>
            <ViewLink
              view="fit"
              params={fit.params}
              className="block h-full rounded-lg bg-page px-3 py-2 wrap-anywhere hover:bg-sunken"
            >
              {fit.bound === 'upTo' && fit.fits > 0 && <span className="text-faint">up to </span>}
              <span className={`text-lg font-semibold tabular-nums ${getRoomClassName(fit)}`}>
                {formatNumber(fit.fits)}
              </span>{' '}
              <span className="font-medium">
                {fit.name ? `× ${fit.name}` : terminology.task[fit.fits === 1 ? 0 : 1]}
              </span>
              <div className="text-xs text-faint">
                {fit.shape} {formatRequester(fit, summary)}
              </div>
            </ViewLink>
          </li>
        ))}
      </ul>
    </Card>
  );
}
