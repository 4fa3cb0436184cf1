import { ChevronRight } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { Anchor } from '../../components/anchor.tsx';
import { ROW_HEIGHT_PX } from '../../components/table/columns.ts';
import type { RowLayout } from '../../components/table/grid.tsx';
import type { Cell, CellDecoration, Column, Row } from '../../core/queries/table/types.ts';
import { INDENT_PX, isNumeric, isOverflowing, type TableColumn } from './grid-columns.ts';

/** Shared by all rows of one query result. */
export interface RowContext {
  columns: readonly TableColumn[];
  isTree: boolean;
  renderCell(column: Column, cell: Cell, decoration: CellDecoration | null): ReactNode;
  getHref(decoration: CellDecoration): string | undefined;
  isSelected(decoration: CellDecoration): boolean;
  toggleRow(row: Row): void;
}

function CellContent({ row, index, context }: { row: Row; index: number; context: RowContext }): ReactNode {
  const column = context.columns[index] as Column;
  const cell = row.cells[index] as Row['cells'][number];
  const decoration = row.decorations[index] ?? null;
  const value =
    index === 0 && row.parentPrefixLength ? (
      <>
        <span className="font-normal max-sm:hidden">{String(cell).slice(0, row.parentPrefixLength)}</span>
        {String(cell).slice(row.parentPrefixLength)}
      </>
    ) : (
      context.renderCell(column, cell, decoration)
    );
  const href = decoration && cell ? context.getHref(decoration) : undefined;
  if (!href) return value;
  return (
    <Anchor href={href} className={isNumeric(column) ? 'quiet-link' : 'link'}>
      {value}
    </Anchor>
  );
}

function RowHeaderContent({ row, context }: { row: Row; context: RowContext }): ReactNode {
  const label = String(row.cells[0]);
  const content = <CellContent row={row} index={0} context={context} />;
  const hasLink = Boolean(row.decorations[0]);
  const isTruncated = isOverflowing(context.columns[0] as TableColumn, label);
  return (
    <span
      className="flex items-center"
      style={{ paddingLeft: `min(${(row.depth ?? 0) * INDENT_PX}px, ${(row.depth ?? 0) * 2}vw)` }}
    >
      {row.isExpanded === undefined ? (
        context.isTree && row.kind !== 'subtotal' && <span className="w-5 shrink-0" />
      ) : (
        <button
          type="button"
          aria-expanded={row.isExpanded}
          aria-label={hasLink ? `Rows under ${label}` : undefined}
          onClick={() => context.toggleRow(row)}
          className={`-ml-1 flex h-7 min-w-6 items-center -outline-offset-2 ${hasLink ? 'shrink-0' : 'grow'}`}
        >
          <ChevronRight
            aria-hidden
            className={`mx-1 size-4 shrink-0 text-faint ${row.isExpanded ? 'rotate-90' : ''}`}
          />
          {!hasLink && <span className="truncate">{content}</span>}
        </button>
      )}
      {(hasLink || row.isExpanded === undefined) && (
        <span className={`-mx-1 p-1 ${isTruncated ? 'truncate' : 'max-lg:truncate'}`}>{content}</span>
      )}
    </span>
  );
}

interface TableRowProps extends RowLayout {
  row: Row;
  context: RowContext;
}

export const TableRow = memo(function TableRow({
  row,
  context,
  ariaRowIndex,
  columnCount,
  borderIndexes,
}: TableRowProps): ReactNode {
  const [headerDecoration] = row.decorations;
  const isSelected = Boolean(headerDecoration && context.isSelected(headerDecoration));
  const background = isSelected ? 'bg-link-wash' : row.kind ? 'bg-page' : 'bg-surface hover:bg-page';
  return (
    <tr
      aria-rowindex={ariaRowIndex}
      aria-current={isSelected || undefined}
      className={`isolate ${background} ${row.kind ? 'font-medium' : ''}`}
      style={{ height: ROW_HEIGHT_PX }}
    >
      <th
        scope="row"
        title={String(row.cells[0])}
        className="left-0 z-1 border-r border-b bg-inherit pr-3 pl-4 text-left font-medium sm:pl-5"
      >
        <RowHeaderContent row={row} context={context} />
      </th>
      {context.columns.slice(0, columnCount).map((column, index) => {
        if (index === 0) return null;
        const cell = row.cells[index];
        return (
          <td
            key={column.key}
            title={row.decorations[index]?.title ?? (typeof cell === 'string' && cell.length > 30 ? cell : undefined)}
            className={`border-b px-2 ${isOverflowing(column, cell) ? 'truncate' : ''} ${isNumeric(column) ? 'text-right tabular-nums' : ''} ${borderIndexes.has(index) ? 'border-l' : ''}`}
          >
            <CellContent row={row} index={index} context={context} />
          </td>
        );
      })}
    </tr>
  );
});
