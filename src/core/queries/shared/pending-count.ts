import { type Amounts, isZero } from '../../model/amounts.ts';

/** Counts the items with pending demand. Returns null instead of 0 unless all demand is known. */
export function countItemsWithPendingDemand(
  items: readonly { pending: Amounts | null }[],
  isListComplete: boolean,
): number | null {
  const count = items.filter(({ pending }) => pending && !isZero(pending)).length;
  return count > 0 || (isListComplete && items.every(({ pending }) => pending !== null)) ? count : null;
}
