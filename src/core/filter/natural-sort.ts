import { parseDecimal } from './decimal.ts';

/** A list sorts by its first element. */
type SortValue = string | number | null | readonly string[];

/** Zero-padding the digits sorts "r2" before "r10" several times faster than `Intl.Collator` does. */
function getSortKey(sortValue: SortValue): number | string | null {
  const value = typeof sortValue === 'object' && sortValue !== null ? sortValue[0] : sortValue;
  if (typeof value === 'number') return value;
  if (!value) return null;
  const number = parseDecimal(value);
  return Number.isNaN(number) ? value.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, '0')) : number;
}

/** A stable sort with numbers before text. Empty and null values are last in both directions. */
export function sortNaturally<Item>(
  items: readonly Item[],
  getValue: (item: Item) => SortValue,
  isDescending = false,
): Item[] {
  const sign = isDescending ? -1 : 1;
  return items
    .map((item) => ({ item, key: getSortKey(getValue(item)) }))
    .sort(({ key: a }, { key: b }) => {
      if (a === b) return 0;
      if (a === null || b === null) return a === null ? 1 : -1;
      if (typeof a !== typeof b) return typeof a === 'number' ? -sign : sign;
      return a < b ? -sign : sign;
    })
    .map(({ item }) => item);
}
