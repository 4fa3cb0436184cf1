import { ArrowDown, ArrowUp } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { type GridColumn, listColumnSpans } from './columns.ts';

interface GridHeaderProps {
  columns: readonly GridColumn[];
  borderIndexes: ReadonlySet<number>;
  /** The key of the sort column, with the prefix "-" for descending order. */
  sort: string;
  onSort(sort: string): void;
}

export const countHeaderRows = (columns: readonly GridColumn[]): number =>
  columns.some(({ group }) => group !== undefined) ? 2 : 1;

function ColumnHeader({ columns, index, borderIndexes, sort, onSort }: GridHeaderProps & { index: number }): ReactNode {
  const column = columns[index] as GridColumn;
  const direction = sort === column.key ? 'ascending' : sort === `-${column.key}` ? 'descending' : undefined;
  const isNextDescending = direction ? direction === 'ascending' : column.initialSortDirection === 'descending';
  const Arrow = direction === 'ascending' ? ArrowUp : ArrowDown;
  return (
    <th
      scope="col"
      rowSpan={column.group === undefined ? countHeaderRows(columns) : 1}
      aria-sort={direction}
      title={column.tooltip}
      className={`border-b bg-surface p-0 text-left align-bottom font-medium ${index === 0 ? 'sticky left-0 z-1 border-r pl-2 sm:pl-3' : ''} ${borderIndexes.has(index) ? 'border-l' : ''}`}
    >
      {column.initialSortDirection === null ? (
        <span className="flex h-8 items-center px-2">{column.label}</span>
      ) : (
        <button
          type="button"
          aria-label={column.accessibleName}
          onClick={() => onSort(isNextDescending ? `-${column.key}` : column.key)}
          className={`flex h-8 w-full items-center gap-0.5 -outline-offset-2 hover:text-ink ${column.isRightAligned ? 'flex-row-reverse pr-2' : 'pl-2'} ${direction ? 'text-ink' : ''}`}
        >
          <span className="truncate">{column.label}</span>
          {direction && <Arrow aria-hidden className="size-3 shrink-0" />}
        </button>
      )}
    </th>
  );
}

export const GridHeader = memo(function GridHeader(props: GridHeaderProps): ReactNode {
  const { columns, borderIndexes } = props;
  return (
    <thead className="sticky top-0 z-2 text-xs text-faint">
      <tr aria-rowindex={1}>
        {listColumnSpans(columns).map(({ group, startIndex, columnCount }) => {
          const firstColumn = columns[startIndex] as GridColumn;
          if (group === undefined) return <ColumnHeader key={firstColumn.key} {...props} index={startIndex} />;
          return (
            <th
              key={firstColumn.key}
              scope="colgroup"
              colSpan={columnCount}
              title={firstColumn.tooltip}
              className={`h-6 truncate bg-surface px-2 align-bottom font-semibold text-left text-ink ${borderIndexes.has(startIndex) ? 'border-l' : ''}`}
            >
              {group}
            </th>
          );
        })}
      </tr>
      {countHeaderRows(columns) === 2 && (
        <tr aria-rowindex={2}>
          {columns.map(
            ({ key, group }, index) => group !== undefined && <ColumnHeader key={key} {...props} index={index} />,
          )}
        </tr>
      )}
    </thead>
  );
});
