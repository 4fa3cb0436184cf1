/** Derives the parameters of the links that lead from a list of nodes. The page imports it too. */
import { formatFilterTerm, joinFilters } from '../../model/filter-term.ts';
import type { Params } from '../../model/link.ts';
import { omitDisplayParams } from '../table/params.ts';

export type ListFilterParameter = 'where' | 'among';

/**
 * Returns the parameter that filters the list. With `line` or `stop`, `where` belongs to the evaluated request (the
 * constraint line consists of the nodes that `where` excludes), so `among` filters the list instead.
 */
export const getListFilterParameter = (params: Params): ListFilterParameter =>
  params.line || params.stop ? 'among' : 'where';

/** Returns the changes to `params` that add `term` to the list's filter, unless the filter has it already. */
export function buildNarrowingParams(params: Params, term: string): Params {
  const name = getListFilterParameter(params);
  return { [name]: ` ${params[name]} `.includes(` ${term} `) ? params[name] : joinFilters(params[name], term) };
}

/** Keeps the requester and the task, and omits the parameters that select or display nodes. */
export function omitSelectionParams(params: Params): Params {
  const { where: _1, among: _2, line: _3, stop: _4, shade: _5, ...requestParams } = omitDisplayParams(params);
  return requestParams;
}

/** Returns the what-if parameters that remove the listed nodes that match `term`, or null if no filter selects them. */
export function buildRemovalParams(params: Params, term = ''): Params | null {
  if (params.line || params.stop || params.shade) return null;
  const partitionTerm = params.partition === undefined ? '' : formatFilterTerm('partition', '=', params.partition);
  const without = joinFilters(joinFilters(params.where, partitionTerm), term);
  return without ? { ...omitSelectionParams(params), without } : null;
}
