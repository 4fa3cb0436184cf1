import type { Params } from '../../core/model/link.ts';
import type { WhatIfResult } from '../../core/queries/what-if/types.ts';
import { fetchView, useCluster } from '../../data/views.ts';

export interface ResultListProps {
  result: WhatIfResult;
  queryParams: Params;
}

/** Returns a function that fetches the result with untruncated lists, for exports. */
export function useFetchFullResult(queryParams: Params): () => Promise<WhatIfResult> {
  const cluster = useCluster();
  return () => fetchView(cluster, 'whatIf', { ...queryParams, rows: 'all' });
}
