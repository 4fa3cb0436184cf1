import { useEffect } from 'react';
import type { Params } from '../../core/model/link.ts';
import { omitDisplayParams } from '../../core/queries/table/params.ts';
import { useCluster, useView } from '../../data/views.ts';
import { getTenantParam, hasShape } from '../../features/fit-form/form.ts';
import { useViewParams } from '../../features/navigation.tsx';

const FALLBACK_TASK_PARAMS = { cpus: '1', mem: '1GiB' };

/**
 * Returns the fit parameters in the URL. If they have no task shape, the overview's default shape is used and written
 * to the URL, since that default changes with pending demand. Returns null while the default is loading.
 */
export function useFitParams(): Params | null {
  const { summary } = useCluster();
  const { params, replaceParams } = useViewParams();
  const urlParams = omitDisplayParams(params);
  const isShapeMissing = !hasShape(urlParams);
  const scope = omitDisplayParams({
    tenant: getTenantParam(urlParams),
    partition: urlParams.partition,
    where: urlParams.where,
  });
  const isScoped = Object.keys(scope).length > 0;
  const scopedSummary = useView('summary', isShapeMissing && isScoped ? scope : null);
  const defaultTaskParams: Params =
    (isScoped ? scopedSummary.data : summary)?.primaryFit?.params ?? FALLBACK_TASK_PARAMS;
  const initialParams = { ...defaultTaskParams, ...urlParams, where: defaultTaskParams.where ?? urlParams.where };
  const canInitialize = isShapeMissing && !scopedSummary.isPending;
  useEffect(() => {
    if (canInitialize) replaceParams(initialParams);
  });
  if (!isShapeMissing) return urlParams;
  return canInitialize ? omitDisplayParams(initialParams) : null;
}
