import type { Params } from '../../core/model/link.ts';
import { omitDisplayParams } from '../../core/queries/table/params.ts';
import { prefetchView } from '../../data/views.ts';
import { buildWindowParams } from '../../features/query-table/window.ts';

export const getNodeTableParams = (params: Params): Params => ({ ...omitDisplayParams(params), group: params.group });

export function prefetchNodes(clusterName: string, params: Params): void {
  prefetchView(clusterName, 'nodeTable', buildWindowParams(getNodeTableParams(params), params));
  prefetchView(clusterName, 'nodeOverview', omitDisplayParams(params));
}
