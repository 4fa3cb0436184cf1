/** Applies `RowOptions`: sorting, folding and search. */
import { sortNaturally } from '../../filter/natural-sort.ts';
import type { RowOptions, SortOrder } from './input.ts';
import type { ColumnSpec, Folding } from './spec.ts';

interface Sorter<Item> {
  sort: SortOrder;
  sortItems<Subtype extends Item>(items: readonly Subtype[]): Subtype[];
}

/** Uses `defaultSort` if `requestedSort` is null or names a column that this cluster lacks. */
export function createSorter<Item>(
  columns: readonly ColumnSpec<Item>[],
  requestedSort: SortOrder | null,
  defaultSort: SortOrder,
): Sorter<Item> {
  const findColumn = ({ columnKey }: SortOrder): ColumnSpec<Item> | undefined =>
    columns.find(({ key }) => key === columnKey);
  const sort = requestedSort && findColumn(requestedSort) ? requestedSort : defaultSort;
  const column = findColumn(sort);
  return {
    sort,
    sortItems: (items) =>
      column ? sortNaturally(items, column.getSortValue ?? column.getCell, sort.isDescending) : [...items],
  };
}

/** `isInitiallyExpanded` applies if the input specifies no default state. */
export function createFolding({ folding, isExport }: RowOptions, isInitiallyExpanded: boolean): Folding {
  if (isExport) return { isExpandedByDefault: true, isExpanded: () => true };
  const isExpandedByDefault = folding.isExpandedByDefault ?? isInitiallyExpanded;
  const toggledKeys = new Set(isExpandedByDefault ? folding.collapsedKeys : folding.expandedKeys);
  return { isExpandedByDefault, isExpanded: (rowKey) => toggledKeys.has(rowKey) !== isExpandedByDefault };
}

/** Whether each of `searchWords` occurs in one of `texts`, ignoring case. */
export function matchesSearch(searchWords: readonly string[], ...texts: (string | null)[]): boolean {
  if (searchWords.length === 0) return true;
  const text = texts.join(' ').toLowerCase();
  return searchWords.every((word) => text.includes(word));
}
