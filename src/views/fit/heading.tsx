import type { ReactNode } from 'react';
import { Badge, PageHeading } from '../../components/layout.tsx';
import { Banner, Notes } from '../../components/states.tsx';
import { formatCount, formatResources } from '../../core/messages/format.ts';
import type { Terminology } from '../../core/messages/terminology.ts';
import { formatList } from '../../core/model/list.ts';
import type { FitResult } from '../../core/queries/fit/types.ts';
import { useCluster } from '../../data/views.ts';

const WHAT_IF_PREFIXES = { safe: 'What if', unsafe: 'Unsafe what-if', unknown: 'Undecided what-if' };

function describeLosses({ homeless, volumesLost }: FitResult, terminology: Terminology): string {
  return formatList([
    ...(homeless > 0 ? [`${formatCount(homeless, terminology.task)} cannot be rescheduled`] : []),
    ...(volumesLost.length > 0 ? [`${formatCount(volumesLost.length, ['volume', 'volumes'])} would be lost`] : []),
  ]);
}

export function FitHeading({ result }: { result: FitResult }): ReactNode {
  const { terminology } = useCluster().summary;
  const { headline, hypothetical, explanation, outlook, verdict, askedShape, shape, notes } = result;
  const isRounded = JSON.stringify(askedShape) !== JSON.stringify(shape);
  return (
    <div className="flex flex-col gap-1.5">
      {/* Copy link quotes the title, so the title includes the what-if prefix. */}
      <PageHeading title={hypothetical ? `${WHAT_IF_PREFIXES[verdict ?? 'safe']}: ${headline}` : headline}>
        {explanation}
      </PageHeading>
      <div className="flex flex-wrap gap-2 pb-1 empty:hidden">
        {outlook === 'never' && <Badge tone="broken">Can never fit here</Badge>}

        {isRounded && (
          <Badge tone="info">
            Asked {formatResources(askedShape, terminology)}, granted {formatResources(shape, terminology)}
          </Badge>
        )}
      </div>
      {verdict === 'unsafe' && <Banner tone="broken">{describeLosses(result, terminology)}.</Banner>}
      {verdict === 'unknown' && <Banner tone="withheld">It is unknown whether the removal is safe.</Banner>}
      <Notes notes={notes} />
    </div>
  );
}
