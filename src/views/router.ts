import {
  type AnyRoute,
  type AnyRouter,
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent,
  type RouteComponent,
} from '@tanstack/react-router';
import type { Params } from '../core/model/link.ts';
import { formatParams, parseParams } from '../data/params.ts';
import { BASE_PATH } from '../features/navigation.tsx';
import { prefetchCapacity } from './capacity/loader.ts';
import { ClustersPage } from './clusters/page.tsx';
import { prefetchFit } from './fit/loader.ts';
import { prefetchNodes } from './nodes/loader.ts';
import { OverviewPage } from './overview/page.tsx';
import { prefetchPartitions } from './partitions/loader.ts';
import { ClusterLayout } from './shell/cluster-layout.tsx';
import { NotFoundPage } from './shell/not-found.tsx';
import { Shell } from './shell/shell.tsx';
import { prefetchTenants } from './tenants/loader.ts';
import { WallPage } from './wall/page.tsx';

const rootRoute = createRootRoute({
  // Values stay strings: each query validates its own input and reports the error beside the field. An access token
  // that was put in the query string by mistake is unset, and the router then replaces the URL.
  validateSearch: (search: Params): Params => ('token' in search ? { ...search, token: undefined } : search),
});
const shellRoute = createRoute({ getParentRoute: () => rootRoute, id: 'shell', component: Shell });
const clusterRoute = createRoute({ getParentRoute: () => shellRoute, path: 'c/$cluster', component: ClusterLayout });

/**
 * Creates a route under `c/$cluster`. `prefetch` starts the view's first queries, which then run while its code loads.
 * The loader does not await them, since each view has its own loading state.
 */
function createViewRoute(
  path: string,
  component: RouteComponent,
  prefetch?: (clusterName: string, params: Params) => void,
): AnyRoute {
  return createRoute({
    getParentRoute: () => clusterRoute,
    path,
    component,
    loaderDeps: ({ search }) => search,
    loader: ({ params, deps }) => prefetch?.(params.cluster, deps),
    // React Query holds the results, so the router has nothing to cache.
    gcTime: 0,
  });
}

const routeTree = rootRoute.addChildren([
  createRoute({ getParentRoute: () => rootRoute, path: 'wall', component: WallPage }),
  shellRoute.addChildren([
    createRoute({ getParentRoute: () => shellRoute, path: '/', component: ClustersPage }),
    createRoute({ getParentRoute: () => shellRoute, path: '$', component: NotFoundPage }),
    clusterRoute.addChildren([
      createRoute({ getParentRoute: () => clusterRoute, path: '/', component: OverviewPage }),
      createViewRoute(
        'capacity',
        lazyRouteComponent(() => import('./capacity/page.tsx'), 'CapacityPage'),
        prefetchCapacity,
      ),
      createViewRoute(
        'fit',
        lazyRouteComponent(() => import('./fit/page.tsx'), 'FitPage'),
        prefetchFit,
      ),
      createViewRoute(
        'what-if',
        lazyRouteComponent(() => import('./what-if/page.tsx'), 'WhatIfPage'),
      ),
      createViewRoute(
        'tenants',
        lazyRouteComponent(() => import('./tenants/page.tsx'), 'TenantsPage'),
        prefetchTenants,
      ),
      createViewRoute(
        'nodes',
        lazyRouteComponent(() => import('./nodes/page.tsx'), 'NodesPage'),
        prefetchNodes,
      ),
      createViewRoute(
        'nodes/$id',
        lazyRouteComponent(() => import('./node/page.tsx'), 'NodePage'),
      ),
      createViewRoute(
        'partitions',
        lazyRouteComponent(() => import('./partitions/page.tsx'), 'PartitionsPage'),
        prefetchPartitions,
      ),
      createViewRoute(
        'pending',
        lazyRouteComponent(() => import('./pending/page.tsx'), 'PendingPage'),
      ),
    ]),
  ]),
]);

/** The router's default search codec is JSON, which would quote `cpus=1` and rewrite `rack=1.0`. */
export const createAppRouter = (): AnyRouter =>
  createRouter({ routeTree, basepath: BASE_PATH, parseSearch: parseParams, stringifySearch: formatParams });
