import type { Params } from '../../core/model/link.ts';
import { pickParams } from '../../data/params.ts';
import { prefetchView } from '../../data/views.ts';
import { buildWindowParams } from '../../features/query-table/window.ts';

export const getTenantTableParams = (params: Params): Params => pickParams(params, ['where', 'figures', 'search']);

export function prefetchTenants(clusterName: string, params: Params): void {
  prefetchView(clusterName, 'tenantTable', buildWindowParams(getTenantTableParams(params), params));
}
