import type { ReactNode } from 'react';
import { capitalizeText, formatNumber } from '../../core/messages/format.ts';
import { formatFilterTerm, joinFilters } from '../../core/model/filter-term.ts';
import type { Params } from '../../core/model/link.ts';
import type { Summary } from '../../core/queries/summary/types.ts';
import { ViewLink } from '../../features/navigation.tsx';
import { listNodeStateCounts } from '../../features/node-state-counts.ts';

export function NodeStates({ summary, scope }: { summary: Summary; scope: Params }): ReactNode {
  const stateCounts = listNodeStateCounts(summary);
  if (stateCounts.length === 0) return null;
  const title = capitalizeText(summary.terminology.node[1]);
  return (
    <section
      aria-label={title}
      className="card flex flex-1 basis-96 flex-wrap content-center items-baseline gap-x-6 gap-y-1 px-4 py-3 sm:px-5"
    >
      <h2 className="font-semibold">{title}</h2>
      {stateCounts.map(([state, count]) => (
        <ViewLink
          key={state}
          view="nodes"
          params={{ ...scope, where: joinFilters(scope.where, formatFilterTerm('state', '=', state)) }}
          className="quiet-link leading-6 text-faint"
        >
          <span className="font-semibold text-ink tabular-nums">{formatNumber(count)}</span> {state}
        </ViewLink>
      ))}
    </section>
  );
}
