import { keepPreviousData, type UseQueryOptions, useQuery } from '@tanstack/react-query';
import { createContext, use, useEffect } from 'react';
import { getErrorField } from '../core/api/serialized-error.ts';
import type { Params } from '../core/model/link.ts';
import type { QueryName, QueryResult } from '../core/queries/run-query.ts';
import type { Summary } from '../core/queries/summary/types.ts';
import { queryClient } from './client.ts';
import type { QueryRequest } from './executors/query-executor.ts';
import { selectExecutor } from './executors/select-executor.ts';
import { workerExecutor } from './executors/worker-executor.ts';
import { type DisplayedCluster, findDisplayedCluster } from './store.ts';

/** Lets the first result paint before the whole capture is fetched and parsed. */
const WORKER_LOAD_DELAY_MS = 250;

export type LoadedCluster = DisplayedCluster & { captureId: string; summary: Summary };

export const LoadedClusterContext = createContext<LoadedCluster | null>(null);

/** The page's cluster at its displayed capture. Views render only once it has a capture. */
export function useCluster(): LoadedCluster {
  const cluster = use(LoadedClusterContext);
  if (!cluster) throw new Error('useCluster must be called inside a LoadedClusterContext.');
  return cluster;
}

export interface ViewError {
  /** input: the parameters are invalid. unknown: the capture lacks data that the query needs. */
  kind: 'input' | 'unknown' | 'failed';
  message: string;
  /** The name of the invalid parameter, if the error is about one. */
  field?: string;
}

export interface ViewState<Data> {
  /** While `isPending`, the result of the previous query. Undefined before the first result and when `error` is set. */
  data: Data | undefined;
  error: ViewError | null;
  isPending: boolean;
}

/** Matches by name, since an error from a worker has lost its class. */
export const toViewError = (error: Error | null): ViewError | null =>
  error && {
    kind: error.name === 'InputError' ? 'input' : error.name === 'MissingDataError' ? 'unknown' : 'failed',
    message: error.message,
    field: getErrorField(error),
  };

type ViewKey<Name extends QueryName = QueryName> = readonly ['view', QueryRequest<Name>];

const createQueryOptions = <Name extends QueryName>(
  request: QueryRequest<Name>,
): UseQueryOptions<QueryResult<Name>, Error, QueryResult<Name>, ViewKey<Name>> => ({
  queryKey: ['view', request],
  queryFn: ({ signal }) => selectExecutor(request).executeQuery(request, signal),
  staleTime: Number.POSITIVE_INFINITY,
  structuralSharing: false,
  retryOnMount: false,
});

/** Runs a query once, outside rendering, as an export does. */
export const fetchView = <Name extends QueryName>(
  { name: clusterName, captureId }: Pick<LoadedCluster, 'name' | 'captureId'>,
  name: Name,
  params: Params,
): Promise<QueryResult<Name>> => queryClient.fetchQuery(createQueryOptions({ clusterName, captureId, name, params }));

export function prefetchView(clusterName: string, name: QueryName, params: Params): void {
  const captureId = findDisplayedCluster(clusterName)?.captureId;
  if (captureId) void queryClient.prefetchQuery(createQueryOptions({ clusterName, captureId, name, params }));
}

/** The queries of the mounted views. */
export const listActiveQueries = (clusterName: string): QueryRequest[] =>
  queryClient
    .getQueryCache()
    .findAll({ queryKey: ['view', { clusterName }], type: 'active' })
    .map(({ queryKey }) => (queryKey as ViewKey)[1]);

/** Runs every active query on the capture `captureId`, so that the whole page can switch to it in one render. */
export async function prefetchActiveQueries(clusterName: string, captureId: string): Promise<void> {
  const displayedCapture = { clusterName, captureId: findDisplayedCluster(clusterName)?.captureId ?? '' };
  // If loading fails, the queries run on the server.
  if (workerExecutor.hasCapture(displayedCapture))
    await workerExecutor.loadCapture({ clusterName, captureId }).catch(() => {});
  // Views may mount while the queries run.
  const prefetched = new Set<QueryRequest>();
  for (;;) {
    const requests = listActiveQueries(clusterName).filter((request) => !prefetched.has(request));
    if (requests.length === 0) return;
    for (const request of requests) prefetched.add(request);
    await Promise.all(
      requests.map((request) => queryClient.prefetchQuery(createQueryOptions({ ...request, captureId }))),
    );
  }
}

/** The result of one of core's queries on the displayed capture. Null `params` disables the query. */
export function useView<Name extends QueryName>(name: Name, params: Params | null): ViewState<QueryResult<Name>> {
  const { name: clusterName, captureId } = useCluster();
  const { data, error, isPlaceholderData, isPending } = useQuery({
    ...createQueryOptions({ clusterName, captureId, name, params: params ?? {} }),
    enabled: params !== null,
    placeholderData: params ? keepPreviousData : undefined,
  });
  const isSettled = params !== null && !isPending;
  useEffect(() => {
    if (!isSettled) return;
    // If loading fails, queries continue to run on the server.
    const loadCapture = (): Promise<void> =>
      workerExecutor.loadCapture({ clusterName, captureId }, listActiveQueries(clusterName)).catch(() => {});
    const timer = setTimeout(loadCapture, WORKER_LOAD_DELAY_MS);
    return () => clearTimeout(timer);
  }, [isSettled, clusterName, captureId]);
  if (!params) return { data: undefined, error: null, isPending: false };
  return { data, error: toViewError(error), isPending: isPending || isPlaceholderData };
}
