/** The definition of a whole table, whose cells are computed only for the requested window. */
import type { SortOrder } from './input.ts';
import type { Cell, CellDecoration, Column, RowMetadata, Table } from './types.ts';

export interface ColumnSpec<Item> extends Column {
  getCell(item: Item): Cell;
  /** Defaults to `getCell`. */
  getSortValue?(item: Item): Cell;
  getDecoration?(item: Item): CellDecoration | null;
  /** Displayed only if `TableWindow.columnKeys` names it. */
  isHiddenByDefault?: boolean;
}

export interface RowSpec<Item> extends RowMetadata {
  item: Item;
}

export interface Folding {
  isExpandedByDefault: boolean;
  isExpanded(rowKey: string): boolean;
}

export interface TableSpec<Item> extends Pick<Table, 'note' | 'emptyText'> {
  columns: readonly ColumnSpec<Item>[];
  /** Sorted, and without the children of collapsed rows. */
  rows: readonly RowSpec<Item>[];
  sort: SortOrder;
  /** Undefined in a flat table. */
  folding?: Folding;
  total?: Item;
}
