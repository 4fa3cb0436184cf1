import type { ReactNode } from 'react';
import { formatResourceName } from '../../core/messages/format.ts';
import { formatFilterTerm, joinFilters } from '../../core/model/filter-term.ts';
import type { Link, Params } from '../../core/model/link.ts';
import { formatList } from '../../core/model/list.ts';
import type { Summary } from '../../core/queries/summary/types.ts';
import { Amount, formatShare, getResourceAmount } from '../../features/amount.tsx';
import { CapacityBar, type Fill, Swatch } from '../../features/capacity-bar.tsx';
import { ViewLink } from '../../features/navigation.tsx';
import { PRIMARY_RESOURCES } from '../../features/primary-resources.ts';
import { findWithheldLines, getMissingPendingText } from '../../features/summary-text.ts';
import { NodeStates } from './node-states.tsx';

interface ResourceProps {
  summary: Summary;
  resource: string;
  /** The `tenant`, `partition` and `where` parameters of `summary`. */
  scope: Params;
}

const getNodesLink = (figure: string, { resource, scope }: ResourceProps): Link => ({
  view: 'nodes',
  params: { ...scope, where: joinFilters(scope.where, formatFilterTerm(`${figure}.${resource}`, '>', '0')) },
});

interface StatProps {
  label: string;
  fill?: Fill;
  link: Link;
  caption: string | null;
  className?: string;
  children: ReactNode;
}

const Stat = ({ label, fill, link, caption, className = '', children }: StatProps): ReactNode => (
  <div className="min-w-0">
    <dt className="flex items-center gap-1.5 text-xs text-faint">
      {fill && <Swatch fill={fill} />}
      {label}
    </dt>
    <dd className="mt-0.5">
      <ViewLink {...link} className={`quiet-link text-lg font-semibold tracking-tight ${className}`}>
        {children}
      </ViewLink>
      {caption && <div className="truncate text-xs text-faint">{caption}</div>}
    </dd>
  </div>
);

const OfferableAmount = ({ summary, resource }: ResourceProps): ReactNode => (
  <Amount
    isUnitOmitted
    resources={summary.offerable}
    resource={resource}
    rounding="down"
    isUpperBound={summary.offerableBound === 'upTo'}
  />
);

function ResourceCard(props: ResourceProps): ReactNode {
  const { summary, resource, scope } = props;
  const { terminology, offerableTo } = summary;
  const label = formatResourceName(resource, terminology);
  const total = getResourceAmount(summary.total, resource);
  const formatFigureShare = (figure: 'allocated' | 'idle' | 'offerable'): string | null => {
    const amount = getResourceAmount(summary[figure], resource);
    return amount === null || !total ? null : formatShare(amount, total);
  };
  const hasPendingDemand = Boolean(getResourceAmount(summary.pending, resource));
  return (
    <section aria-label={label} className="card px-4 py-4 sm:px-5">
      <div className="flex items-baseline justify-between gap-4">
        <h2 className="truncate font-semibold">{label}</h2>
        <p className="whitespace-nowrap">
          <span className="text-xs text-faint">Total </span>
          <ViewLink view="nodes" params={scope} className="quiet-link text-lg font-semibold tracking-tight">
            <Amount resources={summary.total} resource={resource} />
          </ViewLink>
        </p>
      </div>
      <CapacityBar amounts={summary} resource={resource} className="mt-2.5 h-4" />
      <dl className="mt-3.5 grid grid-cols-2 gap-3 sm:grid-cols-4">
        <Stat
          label="Allocated"
          fill="allocated"
          link={getNodesLink('allocated', props)}
          caption={formatFigureShare('allocated')}
        >
          <Amount isUnitOmitted resources={summary.allocated} resource={resource} />
        </Stat>
        <Stat label="Idle" link={getNodesLink('idle', props)} caption={formatFigureShare('idle')}>
          <Amount isUnitOmitted resources={summary.idle} resource={resource} rounding="down" />
        </Stat>
        <Stat
          label="Offerable"
          fill="offerable"
          className={getResourceAmount(summary.offerable, resource) ? 'text-offerable-ink' : ''}
          link={getNodesLink('offerable', props)}
          caption={[formatFigureShare('offerable'), offerableTo && `to ${terminology.tenant[0]} ${offerableTo}`]
            .filter(Boolean)
            .join(' ')}
        >
          <OfferableAmount {...props} />
        </Stat>
        <Stat
          label="Pending"
          className={hasPendingDemand ? 'text-withheld-ink' : ''}
          link={{ view: 'pending', params: scope }}
          caption={null}
        >
          <Amount
            isUnitOmitted
            resources={summary.pending}
            resource={resource}
            rounding="up"
            unknownText={getMissingPendingText(summary)}
          />
        </Stat>
      </dl>
      <WithheldLines {...props} />
    </section>
  );
}

const MAX_WITHHELD_LINES = 3;

function WithheldLines({ summary, resource, scope }: ResourceProps): ReactNode {
  const lines = findWithheldLines(summary, [resource]);
  if (lines.length === 0) return null;
  return (
    <div className="mt-3.5 border-t pt-3 text-[0.8125rem]/6">
      <div className="flex items-center justify-between text-xs/6">
        <h3 className="flex items-center gap-1.5 text-faint">
          <Swatch fill="withheld" />
          Withheld
        </h3>
        <ViewLink view="capacity" params={{ ...scope, resource }}>
          {lines.length > MAX_WITHHELD_LINES ? `All ${lines.length} reasons` : 'The full account'}
        </ViewLink>
      </div>
      <ul>
        {lines.slice(0, MAX_WITHHELD_LINES).map(({ reason, label, amount, nodes, by }) => (
          <li key={reason}>
            <ViewLink
              view={nodes === null ? 'capacity' : 'nodes'}
              params={nodes === null ? scope : { ...scope, line: reason }}
              className="quiet-link flex justify-between gap-4"
            >
              <span className="truncate">
                {label}
                {by.length > 0 && <span className="text-faint"> · {formatList(by)}</span>}
              </span>
              <Amount isUnitOmitted resources={amount} resource={resource} />
            </ViewLink>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** A compact card for disk, GPUs or a custom resource. */
function SecondaryResourceCard(props: ResourceProps): ReactNode {
  const { summary, resource } = props;
  const label = formatResourceName(resource, summary.terminology);
  return (
    <section aria-label={label} className="card flex-1 basis-96 px-4 py-3 sm:px-5">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <h2 className="truncate font-semibold">{label}</h2>
        <p className="text-faint">
          <ViewLink {...getNodesLink('offerable', props)} className="quiet-link font-semibold text-offerable-ink">
            <OfferableAmount {...props} />
          </ViewLink>{' '}
          offerable,{' '}
          <ViewLink {...getNodesLink('idle', props)} className="quiet-link font-semibold text-ink">
            <Amount isUnitOmitted resources={summary.idle} resource={resource} rounding="down" />
          </ViewLink>{' '}
          idle of{' '}
          <ViewLink {...getNodesLink('total', props)} className="quiet-link font-semibold text-ink">
            <Amount isUnitOmitted resources={summary.total} resource={resource} />
          </ViewLink>
        </p>
      </div>
      <CapacityBar amounts={summary} resource={resource} className="mt-2 h-2" />
    </section>
  );
}

export function ResourceCards({ summary, scope }: Omit<ResourceProps, 'resource'>): ReactNode {
  return (
    <>
      <div className="grid gap-4 xl:grid-cols-2">
        {PRIMARY_RESOURCES.map((resource) => (
          <ResourceCard key={resource} summary={summary} resource={resource} scope={scope} />
        ))}
      </div>
      <div className="flex flex-wrap gap-4 empty:hidden">
        {summary.resources
          .filter((resource) => !PRIMARY_RESOURCES.includes(resource))
          .map((resource) => (
            <SecondaryResourceCard key={resource} summary={summary} resource={resource} scope={scope} />
          ))}
        <NodeStates summary={summary} scope={scope} />
      </div>
    </>
  );
}
