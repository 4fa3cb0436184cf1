import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { Params } from '../core/model/link.ts';
import type { QueryName, QueryResult } from '../core/queries/run-query.ts';
import type { Summary } from '../core/queries/summary/types.ts';
import { selectExecutor } from './executors/select-executor.ts';
import { useIsUpdateOverdue, useStaleReason } from './freshness.ts';
import { getPollTimeoutMs } from './status.ts';
import type { DisplayedCluster } from './store.ts';
import { toViewError } from './views.ts';

export interface LatestResult<Data> {
  /** The last successful result, kept while later queries fail. */
  data: Data | undefined;
  /** The cluster's status for the capture of `data`, which gives its age. */
  resultCluster: DisplayedCluster;
  /** Why `data` is stale. */
  staleReason: string | null;
  /** Why there is no `data`. */
  error: string | null;
}

/**
 * The latest result of one query, for unattended pages that show many clusters. It loads no capture into a worker.
 * Null `params` disables the query.
 */
export function useLatestResult<Name extends QueryName>(
  cluster: DisplayedCluster,
  name: Name,
  params: Params | null,
): LatestResult<QueryResult<Name>> {
  const { captureId } = cluster;
  const isEnabled = params !== null && captureId !== null;
  const { data, error, refetch } = useQuery({
    queryKey: ['latest-result', cluster.name, name, params],
    async queryFn({ signal }) {
      const request = { clusterName: cluster.name, captureId: captureId ?? '', name, params: params ?? {} };
      return { cluster, result: await selectExecutor(request, getPollTimeoutMs()).executeQuery(request, signal) };
    },
    enabled: isEnabled,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const isCurrent = !isEnabled || data?.cluster.captureId === captureId;
  // Each status poll creates a new `cluster`, which retries the query.
  useEffect(() => {
    if (!isCurrent && cluster.captureId) void refetch({ cancelRefetch: false });
  }, [isCurrent, cluster, refetch]);

  const [lastCurrentCluster, setLastCurrentCluster] = useState(cluster);
  if (isCurrent && lastCurrentCluster !== cluster) setLastCurrentCluster(cluster);
  const lastCurrentAt = Math.max(lastCurrentCluster.receivedAt, data?.cluster.receivedAt ?? 0);
  const isOverdue = useIsUpdateOverdue(lastCurrentAt) && !isCurrent;
  const staleReason = useStaleReason(cluster) ?? (isOverdue ? (error?.message ?? 'The next result is overdue.') : null);

  // An old result is not shown for a query that is invalid or unknown on the current capture.
  const isRejected = error !== null && toViewError(error)?.kind !== 'failed';
  const result = isRejected ? undefined : data?.result;
  return {
    data: result,
    resultCluster: isCurrent || !result || !data ? cluster : data.cluster,
    staleReason: isEnabled && !result ? null : staleReason,
    error: result ? null : (error?.message ?? (captureId ? null : cluster.error)),
  };
}

/** With empty `params`, returns the summary in the status and sends no request. */
export function useSummary(cluster: DisplayedCluster, params: Params): LatestResult<Summary> {
  const hasParams = Object.keys(params).length > 0;
  const state = useLatestResult(cluster, 'summary', hasParams ? params : null);
  return hasParams ? state : { ...state, data: cluster.summary ?? undefined };
}
