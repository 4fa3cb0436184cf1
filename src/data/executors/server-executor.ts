import type { QueryResult } from '../../core/queries/run-query.ts';
import { fetchJson, getClusterApiPath } from '../http.ts';
import { formatParams } from '../params.ts';
import { getCapturePath, type QueryExecutor } from './query-executor.ts';

/** Runs queries on the server, which cancels a query whose request is aborted. */
export const createServerExecutor = (timeoutMs?: number): QueryExecutor => ({
  async executeQuery(request, signal) {
    const { clusterName, name, params } = request;
    const path = getClusterApiPath(clusterName, `${getCapturePath(request)}/queries/${name}${formatParams(params)}`);
    return (await fetchJson<{ result: QueryResult<typeof name> }>(path, { signal, timeoutMs })).result;
  },
});
