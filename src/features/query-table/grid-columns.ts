/** Converts the columns of a query result to those of `Grid`. */

import { type GridColumn, listColumnSpans } from '../../components/table/columns.ts';
import { isSizeResource } from '../../core/model/amounts.ts';
import { estimateTextWidth } from '../../core/queries/table/text-width.ts';
import type { Cell, Column, Table } from '../../core/queries/table/types.ts';

export const INDENT_PX = 18;

const CHARACTER_WIDTH_PX = 8;
const DIGIT_WIDTH_PX = 8.6;
const HEADER_CHARACTER_WIDTH_PX = 6.7;
const PADDING_PX = 19;
const MAX_TEXT_WIDTH_PX = 340;

export type TableColumn = Table['columns'][number];

interface WidthOptions {
  /** Whether sizes are displayed in MiB, unrounded, which needs wider columns. */
  hasExactSizes: boolean;
  /** The depth of the deepest row, or null in a flat table. */
  maxDepth: number | null;
}

export const isNumeric = ({ kind }: Column): boolean => kind === 'amount' || kind === 'number' || kind === 'duration';

/** Whether `cell` is wider than its column. Clipping is expensive to paint, so only such cells are clipped. */
export const isOverflowing = (column: TableColumn, cell: Cell | undefined): boolean =>
  typeof cell !== 'number' &&
  estimateTextWidth(cell ?? '') > Math.min(column.textWidth, MAX_TEXT_WIDTH_PX / CHARACTER_WIDTH_PX);

function getContentWidth(column: TableColumn, hasExactSizes: boolean): number {
  if (column.kind === 'share') return 84;
  if (!isNumeric(column))
    return Math.min(MAX_TEXT_WIDTH_PX, column.textWidth * CHARACTER_WIDTH_PX + (column.kind === 'badge' ? 8 : 0));
  if (isSizeResource(column.resource ?? '')) return hasExactSizes ? column.textWidth * DIGIT_WIDTH_PX + 30 : 62;
  return column.kind === 'duration' ? 60 : column.textWidth * DIGIT_WIDTH_PX;
}

const getHeaderWidth = (text: string, padding: number): number =>
  Math.min(MAX_TEXT_WIDTH_PX, text.length * HEADER_CHARACTER_WIDTH_PX + padding);

/** Computes the widths in pixels from column metadata, so that they do not change as rows scroll into view. */
function computeColumnWidths(columns: readonly TableColumn[], { hasExactSizes, maxDepth }: WidthOptions): number[] {
  const widths = columns.map(
    (column) => PADDING_PX + Math.max(getContentWidth(column, hasExactSizes), getHeaderWidth(column.label, 5)),
  );
  for (const { group = '', startIndex, columnCount } of listColumnSpans(columns)) {
    const spanWidth = widths.slice(startIndex, startIndex + columnCount).reduce((sum, width) => sum + width);
    widths[startIndex] = (widths[startIndex] ?? 0) + Math.max(0, getHeaderWidth(group, PADDING_PX) - spanWidth);
  }
  widths[0] = Math.max(120, widths[0] ?? 0) + 16 + (maxDepth === null ? 0 : (maxDepth + 1.5) * INDENT_PX);
  return widths.map(Math.ceil);
}

function getInitialSortDirection(column: Column): GridColumn['initialSortDirection'] {
  if (column.kind === 'action') return null;
  return isNumeric(column) || column.kind === 'share' ? 'descending' : 'ascending';
}

export function buildGridColumns(columns: readonly TableColumn[], options: WidthOptions): GridColumn[] {
  const widths = computeColumnWidths(columns, options);
  return columns.map((column, index) => ({
    key: column.key,
    label: column.label,
    group: column.group,
    accessibleName: column.group === undefined || column.isAttribute ? undefined : `${column.group} ${column.label}`,
    tooltip: column.tooltip,
    width: widths[index] as number,
    isRightAligned: isNumeric(column),
    initialSortDirection: getInitialSortDirection(column),
  }));
}
