import { ChevronRight, CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '../../components/layout.tsx';
import type { Summary } from '../../core/queries/summary/types.ts';
import { formatShare } from '../../features/amount.tsx';
import { useViewParams, ViewLink } from '../../features/navigation.tsx';
import { formatNoFindings } from '../../features/summary-text.ts';

const COLLAPSED_FINDING_COUNT = 4;

/** Findings always cover the whole cluster; the title states this when `isScoped`. */
export function Findings({ summary, isScoped }: { summary: Summary; isScoped: boolean }): ReactNode {
  const { params, pushParams } = useViewParams();
  const { findings } = summary;
  if (findings.length === 0 && summary.nodeCount === 0) return null;
  if (findings.length === 0) {
    return (
      <p className="card flex items-center gap-3 px-4 py-3 sm:px-5">
        <CircleCheck aria-hidden className="size-4 text-faint" />
        {formatNoFindings(summary)}.
      </p>
    );
  }
  const isExpanded = params.findings === 'all';
  return (
    <Card
      isUnpadded
      title={isScoped ? 'Needs attention in the whole cluster' : 'Needs attention'}
      className="overflow-hidden"
      actions={
        findings.length > COLLAPSED_FINDING_COUNT && (
          <button
            type="button"
            aria-expanded={isExpanded}
            className="link text-[0.8125rem]/6"
            onClick={() => pushParams({ findings: isExpanded ? undefined : 'all' })}
          >
            {isExpanded ? 'Show fewer' : `Show all ${findings.length}`}
          </button>
        )
      }
    >
      <ol>
        {findings
          .slice(0, isExpanded ? undefined : COLLAPSED_FINDING_COUNT)
          .map(({ key, message, clusterShare, link }) => (
            <li key={key} className="border-t">
              <ViewLink
                {...link}
                className="flex items-start gap-3 px-4 py-2.5 -outline-offset-2 hover:bg-page sm:px-5"
              >
                <TriangleAlert aria-hidden className="mt-0.5 size-4 shrink-0 text-withheld" />
                <span className="min-w-0 flex-1 wrap-anywhere">{message}</span>
                {clusterShare > 0 && (
                  <span className="text-xs/5 whitespace-nowrap text-faint tabular-nums max-sm:hidden">
                    {formatShare(clusterShare, 1)} of the cluster
                  </span>
                )}
                <ChevronRight aria-hidden className="mt-0.5 size-4 shrink-0 text-faint" />
              </ViewLink>
            </li>
          ))}
      </ol>
    </Card>
  );
}
