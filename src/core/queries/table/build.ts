import { UNKNOWN_TEXT } from '../../messages/format.ts';
import { getOrCreate } from '../../model/lazy.ts';
import type { TableInput } from './input.ts';
import type { ColumnSpec, RowSpec, TableSpec } from './spec.ts';
import { estimateTextWidth } from './text-width.ts';
import type { Row, Table } from './types.ts';

const WIDTH_SAMPLE_ROW_COUNT = 200;

/** Samples the whole table, not the window, so that scrolling never changes a width. */
function measureColumn<Item>(column: ColumnSpec<Item>, { rows, total }: TableSpec<Item>): number {
  const step = Math.ceil(rows.length / WIDTH_SAMPLE_ROW_COUNT);
  const items: Item[] = total === undefined ? [] : [total];
  for (let index = 0; index < rows.length; index += step) items.push((rows[index] as RowSpec<Item>).item);
  const cells = new Set(items.map((item) => column.getCell(item) ?? UNKNOWN_TEXT));
  return Math.max(0, ...[...cells].map(estimateTextWidth));
}

/** Computes the cells of `window`. `textWidths` caches the widths of this spec's columns between calls. */
export function buildTable<Item>(
  spec: TableSpec<Item>,
  { window, isExport }: TableInput,
  textWidths = new Map<ColumnSpec<Item>, number>(),
): Table {
  const { rows, sort, total } = spec;
  const requestedKeys = new Set(window.columnKeys);
  const columns = spec.columns.filter(
    (column, index) =>
      index === 0 || (requestedKeys.size > 0 ? requestedKeys.has(column.key) : !column.isHiddenByDefault),
  );
  const rowOffset = window.rowOffset < rows.length ? window.rowOffset : Math.max(0, rows.length - window.rowCount);
  const buildRow = ({ item, ...metadata }: RowSpec<Item>): Row => ({
    ...metadata,
    cells: columns.map((column) => column.getCell(item)),
    decorations: isExport ? [] : columns.map((column) => column.getDecoration?.(item) ?? null),
  });
  return {
    columns: columns.map((columnSpec) => {
      const { getCell: _1, getDecoration: _2, getSortValue: _3, isHiddenByDefault: _4, ...column } = columnSpec;
      return { ...column, textWidth: getOrCreate(textWidths, columnSpec, () => measureColumn(columnSpec, spec)) };
    }),
    availableColumns: spec.columns.map(({ key, label, group }) => ({ key, label, group })),
    sort: (sort.isDescending ? '-' : '') + sort.columnKey,
    isExpandedByDefault: spec.folding?.isExpandedByDefault ?? null,
    note: spec.note,
    emptyText: spec.emptyText,
    maxDepth: rows.reduce((maxDepth, { depth = 0 }) => Math.max(maxDepth, depth), 0),
    rowCount: rows.length,
    rowOffset,
    rows: rows.slice(rowOffset, rowOffset + window.rowCount).map(buildRow),
    total: total === undefined || isExport ? null : buildRow({ key: 'total', kind: 'subtotal', item: total }),
  };
}
