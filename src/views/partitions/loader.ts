import type { Params } from '../../core/model/link.ts';
import { pickParams } from '../../data/params.ts';
import { prefetchView } from '../../data/views.ts';
import { buildWindowParams } from '../../features/query-table/window.ts';

export const getPartitionTableParams = (params: Params): Params => pickParams(params, ['where', 'search']);

export function prefetchPartitions(clusterName: string, params: Params): void {
  prefetchView(clusterName, 'partitionTable', buildWindowParams(getPartitionTableParams(params), params));
}
