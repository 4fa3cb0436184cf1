import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { countColumnsWithin, findBorderIndexes, type GridColumn, ROW_HEIGHT_PX } from './columns.ts';
import { countHeaderRows, GridHeader } from './grid-header.tsx';

const OVERSCAN_ROWS = 2;
/** A large table renders a column once it is within this distance of the viewport. */
const OVERSCAN_WIDTH_PX = 150;
/** A table of up to `rowCount` rows renders its first `columnCount` columns immediately. */
const SMALL_TABLE = { rowCount: 200, columnCount: 20 };
/** The scroll container's maximum height is the window's height less `reservedRem`, and at least `minRem`. */
const VIEWPORT_HEIGHT = { minRem: 24, reservedRem: 9 };
const PIXELS_PER_REM = 16;

export interface RowLayout {
  /** 1-based, including the header rows. */
  ariaRowIndex: number;
  /** The number of leading columns to render. */
  columnCount: number;
  /** The indexes of the columns that have a left border. */
  borderIndexes: ReadonlySet<number>;
}

interface GridProps<Row> {
  label: string;
  columns: readonly GridColumn[];
  /** The number of rows in the table, of which `rows` is the range that starts at `rowOffset`. */
  rowCount: number;
  rowOffset: number;
  rows: readonly Row[];
  footerRow: Row | null;
  /** Returns a keyed `tr` element whose height is `ROW_HEIGHT_PX`. */
  renderRow(row: Row, layout: RowLayout): ReactNode;
  /** The key of the sort column, with the prefix "-" for descending order. */
  sort: string;
  /** A change of this value scrolls to the first row. It must be stable across refreshes. */
  scrollResetKey: string;
  onSort(sort: string): void;
  onScroll(firstRowIndex: number): void;
}

const SpacerRow = ({ rowCount }: { rowCount: number }): ReactNode =>
  rowCount > 0 && (
    <tr aria-hidden style={{ height: rowCount * ROW_HEIGHT_PX }}>
      <td />
    </tr>
  );

/** A virtualized table: it renders only the visible rows. */
export function Grid<Row>(props: GridProps<Row>): ReactNode {
  const { label, columns, rowCount, rowOffset, rows, footerRow, renderRow, sort, scrollResetKey, onSort, onScroll } =
    props;
  const containerRef = useRef<HTMLElement>(null);
  const [windowHeight, setWindowHeight] = useState(innerHeight);
  // All rows have the same height, so the visible range follows from the scroll offset and the window's height.
  const [firstRowIndex, setFirstRowIndex] = useState(0);
  const { minRem, reservedRem } = VIEWPORT_HEIGHT;
  const viewportHeight = Math.max(minRem * PIXELS_PER_REM, windowHeight - reservedRem * PIXELS_PER_REM);
  const viewportRowCount = Math.ceil(viewportHeight / ROW_HEIGHT_PX) + 2 * OVERSCAN_ROWS;
  useEffect(() => onScroll(firstRowIndex), [firstRowIndex, onScroll]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a change of scrollResetKey triggers the effect.
  useLayoutEffect(() => void containerRef.current?.scrollTo({ top: 0 }), [scrollResetKey]);

  const [canScrollRight, setCanScrollRight] = useState(false);
  const [canScrollLeft, setCanScrollLeft] = useState(false);
  const [columnCount, setColumnCount] = useState(
    rowCount <= SMALL_TABLE.rowCount ? SMALL_TABLE.columnCount : countColumnsWithin(columns, innerWidth),
  );
  const measureViewport = (): void => {
    const { scrollWidth = 0, scrollLeft = 0, scrollTop = 0, clientWidth = 0 } = containerRef.current ?? {};
    setFirstRowIndex(Math.max(0, Math.floor(scrollTop / ROW_HEIGHT_PX) - OVERSCAN_ROWS));
    setWindowHeight(innerHeight);
    setCanScrollLeft(scrollLeft > 0);
    setCanScrollRight(scrollLeft + clientWidth < scrollWidth - 1);
    const requiredCount = countColumnsWithin(columns, scrollLeft + clientWidth + OVERSCAN_WIDTH_PX);
    setColumnCount((previousCount) => Math.max(previousCount, requiredCount));
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: the columns and the row count determine the table's size.
  useEffect(() => {
    const observer = new ResizeObserver(measureViewport);
    if (containerRef.current) observer.observe(containerRef.current);
    return () => observer.disconnect();
  }, [columns, rowCount]);

  const renderedColumns = useMemo(() => columns.slice(0, columnCount), [columns, columnCount]);
  const borderIndexes = useMemo(() => findBorderIndexes(columns), [columns]);
  const firstColumnWidth = `min(${columns[0]?.width ?? 0}px, 42vw)`;
  const otherColumnsWidth = columns.slice(1).reduce((sum, { width }) => sum + width, 0);

  const startIndex = Math.min(rowCount, Math.max(firstRowIndex, rowOffset));
  const renderedRows = rows.slice(startIndex - rowOffset, Math.max(0, firstRowIndex + viewportRowCount - rowOffset));
  const headerRowCount = countHeaderRows(columns);
  const renderRowAt = (row: Row, index: number): ReactNode =>
    renderRow(row, { ariaRowIndex: headerRowCount + index + 1, columnCount, borderIndexes });
  return (
    <div className="relative isolate pb-2">
      <section
        onScroll={measureViewport}
        ref={containerRef}
        aria-label={`${label}, scrolling`}
        className="scroll-pt-14 scroll-pb-9 overflow-auto border-t bg-surface contain-content will-change-scroll -outline-offset-2 [overflow-anchor:none]"
        style={{ maxHeight: `max(${minRem}rem, 100dvh - ${reservedRem}rem)` }}
      >
        <table
          aria-label={label}
          aria-colcount={columns.length}
          aria-rowcount={headerRowCount + rowCount + (footerRow ? 1 : 0)}
          // Each sticky cell is a compositing layer, so row headers are sticky only after a horizontal scroll.
          className={`min-w-full table-fixed border-separate border-spacing-0 text-[0.8125rem] whitespace-nowrap ${canScrollLeft ? '[&_th[scope=row]]:sticky' : ''}`}
          style={{ width: `calc(${firstColumnWidth} + ${otherColumnsWidth}px)` }}
        >
          <colgroup>
            {columns.map(({ key, width }, index) => (
              <col key={key} style={{ width: index === 0 ? firstColumnWidth : width }} />
            ))}
          </colgroup>
          <GridHeader columns={renderedColumns} borderIndexes={borderIndexes} sort={sort} onSort={onSort} />
          <tbody>
            <SpacerRow rowCount={startIndex} />
            {renderedRows.map((row, index) => renderRowAt(row, startIndex + index))}
            <SpacerRow rowCount={rowCount - startIndex - renderedRows.length} />
          </tbody>
          {footerRow && (
            <tfoot className="sticky bottom-0 z-2 shadow-[0_-1px_var(--color-line)]">
              {renderRowAt(footerRow, rowCount)}
            </tfoot>
          )}
        </table>
      </section>
      {canScrollRight && (
        <div className="pointer-events-none absolute top-0 right-0 bottom-2 z-3 w-5 bg-linear-to-l from-ink/10 to-transparent" />
      )}
    </div>
  );
}
