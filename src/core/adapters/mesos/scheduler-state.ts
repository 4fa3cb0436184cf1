import { type Amounts, getDominantShare } from '../../model/amounts.ts';
import { createLazyGetter } from '../../model/lazy.ts';
import type { MasterState } from './parsing/master-state.ts';
import { computeQuotas, type Quotas } from './policy/quota.ts';
import { buildUsageIndex, type UsageIndex } from './usage-index.ts';

/** A `MasterState` with its indexes, each of which is computed on first access. */
export interface SchedulerState extends MasterState {
  getUsageIndex(): UsageIndex;
  getQuotas(): Quotas;
}

export function createSchedulerState(state: MasterState): SchedulerState {
  const getUsageIndex = createLazyGetter(() => buildUsageIndex(state));
  return { ...state, getUsageIndex, getQuotas: createLazyGetter(() => computeQuotas(state, getUsageIndex())) };
}

/** Returns the largest fraction of the cluster's total that `amounts` is in any resource. */
export const getClusterShare = ({ aggregates }: MasterState, amounts: Amounts): number =>
  getDominantShare(amounts, aggregates.sums.total);

/** Returns `items` in descending order of the cluster share of their amounts. */
export const sortByClusterShare = <Item>(
  state: MasterState,
  items: readonly Item[],
  getAmounts: (item: Item) => Amounts,
): Item[] => items.toSorted((a, b) => getClusterShare(state, getAmounts(b)) - getClusterShare(state, getAmounts(a)));
