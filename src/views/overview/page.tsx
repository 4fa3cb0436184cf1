import type { ReactNode } from 'react';
import { PageHeading, Stack, Toolbar } from '../../components/layout.tsx';
import { Notes } from '../../components/states.tsx';
import { capitalizeText, formatCpuAndMemory } from '../../core/messages/format.ts';
import type { Params } from '../../core/model/link.ts';
import type { Summary } from '../../core/queries/summary/types.ts';
import { pickParams } from '../../data/params.ts';
import { useCluster, useView } from '../../data/views.ts';
import { FilterInput } from '../../features/filter/filter-input.tsx';
import { useViewParams, ViewLink } from '../../features/navigation.tsx';
import { PartitionPicker, TenantPicker } from '../../features/pickers.tsx';
import { QueryBoundary } from '../../features/query-boundary.tsx';
import { describeShapeSource, formatRoomHeadline } from '../../features/summary-text.ts';
import { TrendPanel } from '../../features/trend/trend-panel.tsx';
import { Findings } from './findings.tsx';
import { ResourceCards } from './resource-cards.tsx';
import { TopPartitions, TopTenants } from './summary-tables.tsx';
import { WatchedShapes } from './watched-shapes.tsx';

function OverviewHeading({ summary, scope }: { summary: Summary; scope: Params }): ReactNode {
  const { primaryFit, terminology, idle, nodeCount } = summary;
  const title = formatRoomHeadline(summary, scope.where);
  // A task cannot span partitions, so a sum over partitions is labelled as one.
  const partitionsSuffix =
    summary.partitionCount > 1 && scope.partition === undefined ? ', in all partitions together' : '';
  if (nodeCount === 0) return <PageHeading title={title} />;
  return (
    <PageHeading
      title={title}
      aside={
        primaryFit && (
          <ViewLink view="fit" params={primaryFit.params} className="button">
            {primaryFit.fits > 0 ? 'Why not more?' : 'Why not?'}
          </ViewLink>
        )
      }
    >
      {primaryFit && `${describeShapeSource(primaryFit, summary)}. `}
      {idle && `${capitalizeText(formatCpuAndMemory(idle, terminology, 'down'))} are idle${partitionsSuffix}.`}
    </PageHeading>
  );
}

function OverviewContent({ summary, scope }: { summary: Summary; scope: Params }): ReactNode {
  return (
    <>
      <OverviewHeading summary={summary} scope={scope} />
      <Findings summary={summary} isScoped={Object.keys(scope).length > 0} />
      <ResourceCards summary={summary} scope={scope} />
      {/* The findings already report the endpoints that failed. */}
      <Notes notes={summary.notes.filter(({ endpoint = '' }) => !summary.failedEndpoints.includes(endpoint))} />
      <WatchedShapes summary={summary} />
      <TrendPanel tenant={scope.tenant === '*' ? undefined : scope.tenant} partition={scope.partition} />
      <div className="grid items-start gap-4 empty:hidden 2xl:has-[>:nth-child(2)]:grid-cols-2">
        <TopPartitions summary={summary} />
        <TopTenants summary={summary} />
      </div>
    </>
  );
}

export function OverviewPage(): ReactNode {
  const cluster = useCluster();
  const { params, pushParams } = useViewParams();
  const queryParams = pickParams(params, ['where', 'tenant', 'partition', 'watch']);
  // The status response includes the unscoped summary, so only a scoped overview runs a query.
  const isScoped = Object.keys(queryParams).length > 0;
  const scopedSummary = useView('summary', isScoped ? queryParams : null);
  const view = isScoped ? scopedSummary : { ...scopedSummary, data: cluster.summary };
  return (
    <Stack>
      <Toolbar>
        <TenantPicker
          value={params.tenant}
          onChange={(tenant) => pushParams({ tenant })}
          placeholder={cluster.summary.offerableTo ?? 'any'}
        />
        <PartitionPicker
          value={params.partition}
          onChange={(partition) => pushParams({ partition })}
          placeholder="all"
        />
        <FilterInput />
      </Toolbar>
      <QueryBoundary view={view} isPage>
        {(summary) => (
          <OverviewContent summary={summary} scope={pickParams(params, ['where', 'tenant', 'partition'])} />
        )}
      </QueryBoundary>
    </Stack>
  );
}
