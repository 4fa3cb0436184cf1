import { useState } from 'react';
import type { Params } from '../../core/model/link.ts';
import type { QueryName, QueryResult } from '../../core/queries/run-query.ts';
import { useView, type ViewError, type ViewState } from '../../data/views.ts';

export interface LastValidView<Data> extends ViewState<Data> {
  /** The parameters that produced `data`. */
  resultParams: Params;
  /** The input error of the current parameters. While it is set, `data` is the last valid result. */
  inputError: ViewError | null;
}

/** Like `useView`, but invalid input retains the last valid result, and its error persists until the next result. */
export function useLastValidView<Name extends QueryName>(
  name: Name,
  params: Params | null,
): LastValidView<QueryResult<Name>> {
  const view = useView(name, params);
  const [lastResult, setLastResult] = useState<{
    data?: QueryResult<Name>;
    resultParams: Params;
    error: ViewError | null;
  }>({
    resultParams: {},
    error: null,
  });
  if (params && !view.isPending) {
    if (view.error) {
      if (view.error.message !== lastResult.error?.message) setLastResult({ ...lastResult, error: view.error });
    } else if (view.data !== lastResult.data || lastResult.error)
      setLastResult({ data: view.data, resultParams: params, error: null });
  }
  const inputError = lastResult.data && lastResult.error?.kind === 'input' ? lastResult.error : null;
  const error = inputError ? null : lastResult.error;
  return {
    data: error ? undefined : lastResult.data,
    resultParams: lastResult.resultParams,
    error,
    inputError,
    isPending: view.isPending || !params,
  };
}
