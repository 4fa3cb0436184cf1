import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { Trend } from '../core/api/status.ts';
import type { Params } from '../core/model/link.ts';
import { fetchJson, getClusterApiPath } from './http.ts';
import { formatParams } from './params.ts';
import { toViewError, type ViewState } from './views.ts';

/** The server samples once a minute. */
const SAMPLE_INTERVAL_MS = 60_000;

/** `params` holds `range` and `points`, and may name a tenant or a partition. Null disables the query. */
export function useTrend(clusterName: string, params: Params | null): ViewState<Trend> {
  const { data, error, isLoading, isPlaceholderData } = useQuery({
    queryKey: ['trend', clusterName, params],
    queryFn: () => fetchJson<Trend>(getClusterApiPath(clusterName, `trend${formatParams(params ?? {})}`)),
    enabled: params !== null,
    staleTime: SAMPLE_INTERVAL_MS / 2,
    refetchInterval: SAMPLE_INTERVAL_MS,
    placeholderData: keepPreviousData,
  });
  // A failed refresh keeps the last trend; the stale banner already reports the outage.
  return { data, error: data ? null : toViewError(error), isPending: isLoading || isPlaceholderData };
}
