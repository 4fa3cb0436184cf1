import { Outlet } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { PageHeading } from '../../components/layout.tsx';
import { Banner, ErrorBoundary, LoadingSkeleton } from '../../components/states.tsx';
import { useStaleReason } from '../../data/freshness.ts';
import { useStore } from '../../data/store.ts';
import { type LoadedCluster, LoadedClusterContext } from '../../data/views.ts';
import { formatUtcTimestamp } from '../../features/capture-age.tsx';
import { NotFound } from './not-found.tsx';
import { hasCapture, useCurrentRoute } from './use-current-route.ts';

function StaleBanner({ cluster }: { cluster: LoadedCluster }): ReactNode {
  const staleReason = useStaleReason(cluster) ?? cluster.error;
  if (!staleReason) return null;
  return (
    <Banner tone="broken">
      <strong className="font-semibold">
        These figures are stale{cluster.capturedAt && `, from ${formatUtcTimestamp(cluster.capturedAt)}`}.
      </strong>{' '}
      {staleReason}
    </Banner>
  );
}

/** Provides `LoadedClusterContext` to the child routes, or renders the loading, error or not-found state. */
export function ClusterLayout(): ReactNode {
  const { clusterName, cluster, view } = useCurrentRoute();
  const hasClusterList = useStore(({ clusters }) => clusters !== null);
  if (!hasClusterList) return <LoadingSkeleton className="h-96" />;
  if (!cluster) {
    return (
      <NotFound title={`There is no cluster named ${clusterName}`}>
        It was renamed or removed, or was a file opened in another tab.
      </NotFound>
    );
  }
  if (!hasCapture(cluster)) {
    return (
      <>
        <PageHeading title={cluster.error ? `No figures for ${clusterName}` : `Reading ${clusterName}`}>
          This page fills in by itself once the cluster responds.
        </PageHeading>
        {cluster.error ? <Banner tone="broken">{cluster.error}</Banner> : <LoadingSkeleton className="h-96" />}
      </>
    );
  }
  return (
    // The key remounts the view, so that one cluster's results are never placeholder data for another's.
    <LoadedClusterContext key={clusterName} value={cluster}>
      <StaleBanner cluster={cluster} />
      <ErrorBoundary resetKey={`${view} ${cluster.captureId}`}>
        <Outlet />
      </ErrorBoundary>
    </LoadedClusterContext>
  );
}
