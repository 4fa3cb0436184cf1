import type { Params } from '../../core/model/link.ts';
import { omitDisplayParams } from '../../core/queries/table/params.ts';
import { prefetchView } from '../../data/views.ts';

export function prefetchCapacity(clusterName: string, params: Params): void {
  prefetchView(clusterName, 'capacity', omitDisplayParams(params));
}
