import type { Params } from '../../core/model/link.ts';
import { omitDisplayParams } from '../../core/queries/table/params.ts';
import { prefetchView } from '../../data/views.ts';

export function prefetchFit(clusterName: string, params: Params): void {
  prefetchView(clusterName, 'fit', omitDisplayParams(params));
}
