import type { ReactNode } from 'react';
import { PageHeading, Stack, Toolbar } from '../../components/layout.tsx';
import { ErrorBoundary, LoadingSkeleton } from '../../components/states.tsx';
import { formatCount } from '../../core/messages/format.ts';
import { formatList } from '../../core/model/list.ts';
import { pickParams } from '../../data/params.ts';
import { type DisplayedCluster, useStore } from '../../data/store.ts';
import { FilterInput } from '../../features/filter/filter-input.tsx';
import { useViewParams } from '../../features/navigation.tsx';
import { hasPendingDemand } from '../../features/summary-text.ts';
import { ClusterCard } from './cluster-card.tsx';

const MAX_LISTED_NAMES = 3;

function formatHeadline(clusters: readonly DisplayedCluster[]): string {
  const formatNames = (subset: readonly DisplayedCluster[]): string =>
    subset.length > MAX_LISTED_NAMES
      ? `${subset.length} of ${clusters.length} clusters`
      : formatList(subset.map(({ name }) => name));
  const failingClusters = clusters.filter(({ error, stale, summary }) => error || (stale && summary));
  const clustersWithDemand = clusters.filter(({ summary }) => summary && hasPendingDemand(summary));
  const clustersWithFindings = clusters.filter(({ summary }) => summary?.findings.length);
  const loadingClusters = clusters.filter(({ summary }) => !summary);
  if (failingClusters.length > 0) return `No current figures for ${formatNames(failingClusters)}`;
  if (loadingClusters.length > 0) return `Reading ${formatNames(loadingClusters)}`;
  if (clustersWithFindings.length > 0)
    return `${formatNames(clustersWithFindings)} ${clustersWithFindings.length === 1 ? 'needs' : 'need'} attention`;
  return clustersWithDemand.length > 0
    ? `Work is waiting in ${formatNames(clustersWithDemand)}`
    : 'Nothing needs attention';
}

export function ClustersPage(): ReactNode {
  const clusters = useStore((state) => state.clusters);
  const { params } = useViewParams();
  if (!clusters) return <LoadingSkeleton className="h-96" />;
  return (
    <Stack>
      <Toolbar>
        <FilterInput />
      </Toolbar>
      <PageHeading title={formatHeadline(clusters)}>
        The room left in {formatCount(clusters.length, ['cluster', 'clusters'])}, and what holds the rest back.
      </PageHeading>
      <div className="grid grid-cols-[repeat(auto-fill,minmax(min(30rem,100%),1fr))] gap-4 has-[>:only-child]:grid-cols-1">
        {clusters.map((cluster) => (
          <ErrorBoundary key={cluster.name} resetKey={cluster.captureId}>
            <ClusterCard cluster={cluster} filter={pickParams(params, ['where'])} />
          </ErrorBoundary>
        ))}
      </div>
    </Stack>
  );
}
