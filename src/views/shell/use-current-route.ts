import { useMatches } from '@tanstack/react-router';
import type { ViewName } from '../../core/model/link.ts';
import { type DisplayedCluster, useStore } from '../../data/store.ts';
import type { LoadedCluster } from '../../data/views.ts';

export const hasCapture = (cluster: DisplayedCluster | undefined): cluster is LoadedCluster =>
  Boolean(cluster?.captureId && cluster.summary);

export interface CurrentRoute {
  /** The path parameter, whether or not that cluster exists. */
  clusterName: string | undefined;
  cluster: DisplayedCluster | undefined;
  view: ViewName;
}

export function useCurrentRoute(): CurrentRoute {
  // Selecting primitives avoids re-rendering the shell when only search parameters change.
  const clusterName = useMatches({
    select: (matches) => (matches.at(-1)?.params as { cluster?: string } | undefined)?.cluster,
  });
  const view = useMatches({ select: (matches) => (matches.at(-1)?.fullPath.split('/')[3] || 'overview') as ViewName });
  const cluster = useStore(({ clusters }) => clusters?.find((candidate) => candidate.name === clusterName));
  return { clusterName, cluster, view };
}
