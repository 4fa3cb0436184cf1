import { CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Anchor } from '../../components/anchor.tsx';
import { Badge } from '../../components/layout.tsx';
import { Banner, LoadingSkeleton } from '../../components/states.tsx';
import { capitalizeText, formatResourceName } from '../../core/messages/format.ts';
import type { Link, Params } from '../../core/model/link.ts';
import type { Summary } from '../../core/queries/summary/types.ts';
import { useSummary } from '../../data/latest-result.ts';
import type { DisplayedCluster } from '../../data/store.ts';
import { getResourceAmount, StandaloneAmount } from '../../features/amount.tsx';
import { CapacityBar, Swatch } from '../../features/capacity-bar.tsx';
import { CaptureAge, OriginBadge } from '../../features/capture-age.tsx';
import { buildViewHref } from '../../features/navigation.tsx';
import {
  describeCluster,
  describeShapeSource,
  formatNoFindings,
  formatRoomHeadline,
  getMissingPendingText,
} from '../../features/summary-text.ts';

const MAX_FINDINGS = 3;
const FIGURE_ROWS = [
  { figure: 'total', rounding: 'nearest', view: 'nodes' },
  { figure: 'allocated', rounding: 'nearest', view: 'tenants' },
  { figure: 'idle', rounding: 'down', view: 'capacity' },
  { figure: 'offerable', rounding: 'down', view: 'capacity' },
  { figure: 'pending', rounding: 'up', view: 'pending' },
] as const;

interface CardBodyProps {
  summary: Summary;
  filter: Params;
  getHref(link: Link): string;
}

function ResourceColumn({ summary, filter, getHref, resource }: CardBodyProps & { resource: string }): ReactNode {
  const colorClasses: Record<string, string> = {
    offerable: getResourceAmount(summary.offerable, resource) ? 'font-semibold text-offerable-ink' : '',
    pending: getResourceAmount(summary.pending, resource) ? 'font-semibold text-withheld-ink' : '',
  };
  return (
    <div className="min-w-0">
      <h3 className="font-semibold">{formatResourceName(resource, summary.terminology)}</h3>
      <CapacityBar amounts={summary} resource={resource} className="my-2 h-3" />
      <dl>
        {FIGURE_ROWS.map(({ figure, rounding, view }) => (
          <div key={figure} className="flex flex-wrap justify-between gap-x-2 leading-6">
            <dt className="flex items-center gap-1.5 text-faint">
              {capitalizeText(figure)}
              {(figure === 'allocated' || figure === 'offerable') && <Swatch fill={figure} />}
            </dt>
            <dd>
              <Anchor
                href={getHref({ view, params: filter })}
                className={`quiet-link block ${colorClasses[figure] ?? ''}`}
              >
                <StandaloneAmount
                  isUnitOmitted
                  terminology={summary.terminology}
                  resources={summary[figure]}
                  resource={resource}
                  rounding={rounding}
                  isUpperBound={figure === 'offerable' && summary.offerableBound === 'upTo'}
                  unknownText={figure === 'pending' ? getMissingPendingText(summary) : undefined}
                />
              </Anchor>
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function CardBody(props: CardBodyProps & { isStale: boolean }): ReactNode {
  const { summary, filter, getHref, isStale } = props;
  const { primaryFit, findings } = summary;
  return (
    <div className={`flex flex-col gap-4 ${isStale ? 'dimmed' : ''}`}>
      <div className="wrap-anywhere">
        <Anchor
          href={getHref({ view: 'fit', params: primaryFit?.params ?? filter })}
          className="quiet-link text-xl font-semibold tracking-tight"
        >
          {formatRoomHeadline(summary, filter.where)}
        </Anchor>
        {primaryFit && summary.nodeCount !== 0 && (
          <p className="mt-0.5 text-faint">{describeShapeSource(primaryFit, summary)}.</p>
        )}
      </div>
      <div className="grid grid-cols-2 gap-5 sm:gap-8">
        <ResourceColumn {...props} resource="cpus" />
        <ResourceColumn {...props} resource="mem" />
      </div>
      <ul className="flex flex-col gap-2 border-t pt-3.5 text-[0.8125rem]/5 empty:hidden">
        {findings.slice(0, MAX_FINDINGS).map(({ key, message, link }) => (
          <li key={key}>
            <Anchor href={getHref(link)} className="quiet-link flex gap-2.5 wrap-anywhere">
              <TriangleAlert aria-hidden className="mt-0.5 size-4 shrink-0 text-withheld" />
              {message}
            </Anchor>
          </li>
        ))}
        {findings.length > MAX_FINDINGS && (
          <li className="pl-6.5">
            <Anchor href={getHref({ view: 'overview', params: { ...filter, findings: 'all' } })}>
              All {findings.length} findings
            </Anchor>
          </li>
        )}
        {findings.length === 0 && !isStale && (
          <li className="flex gap-2.5 text-faint">
            <CircleCheck aria-hidden className="mt-0.5 size-4" />
            {formatNoFindings(summary)}.
          </li>
        )}
      </ul>
    </div>
  );
}

export function ClusterCard({ cluster, filter }: { cluster: DisplayedCluster; filter: Params }): ReactNode {
  const { data, resultCluster, staleReason, error } = useSummary(cluster, filter);
  const getHref = (link: Link): string => buildViewHref(cluster.name, link);
  const errorMessage = error ?? staleReason ?? cluster.error;
  return (
    <section
      aria-label={cluster.name}
      className={`card flex flex-col gap-4 p-4 sm:p-5 ${errorMessage ? 'border-broken' : ''}`}
    >
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1 text-xs">
        <h2 className="min-w-0 truncate text-base font-semibold">
          <Anchor href={getHref({ view: 'overview', params: filter })}>{cluster.name}</Anchor>
        </h2>
        <OriginBadge cluster={cluster} />
        {Boolean(data?.failedEndpoints.length) && <Badge tone="withheld">Incomplete</Badge>}
        <span className="flex-1 whitespace-nowrap text-faint">{describeCluster(data ?? cluster.summary)}</span>
        <CaptureAge cluster={resultCluster} isForcedStale={staleReason !== null} />
      </div>
      {errorMessage && <Banner tone="broken">{errorMessage}</Banner>}
      {data ? (
        <CardBody summary={data} filter={filter} getHref={getHref} isStale={staleReason !== null} />
      ) : (
        !errorMessage && <LoadingSkeleton className="min-h-64 flex-1" />
      )}
    </section>
  );
}
