/** The column model of `Grid`. Lengths are in pixels. */

export const ROW_HEIGHT_PX = 36;

export interface GridColumn {
  key: string;
  label: string;
  /** The header that the column shares with adjacent columns. */
  group: string | undefined;
  /** The accessible name of the sort button, if it differs from `label`. */
  accessibleName: string | undefined;
  tooltip: string | undefined;
  width: number;
  isRightAligned: boolean;
  /** The direction after the first click on the header. Null if the column is not sortable. */
  initialSortDirection: 'ascending' | 'descending' | null;
}

interface ColumnSpan {
  group: string | undefined;
  startIndex: number;
  columnCount: number;
}

/** Groups adjacent columns that have the same `group`. An ungrouped column is a span of its own. */
export function listColumnSpans(columns: readonly { group?: string }[]): ColumnSpan[] {
  const spans: ColumnSpan[] = [];
  columns.forEach(({ group }, startIndex) => {
    const lastSpan = spans.at(-1);
    if (group !== undefined && lastSpan?.group === group) lastSpan.columnCount++;
    else spans.push({ group, startIndex, columnCount: 1 });
  });
  return spans;
}

/** Returns the indexes of the columns that have a left border, at the boundary of a column group. */
export function findBorderIndexes(columns: readonly GridColumn[]): Set<number> {
  const spans = listColumnSpans(columns);
  return new Set(
    spans
      .filter((span, index) => span.startIndex > 1 && (span.group ?? spans[index - 1]?.group) !== undefined)
      .map(({ startIndex }) => startIndex),
  );
}

/** Counts the columns that start within `distance` of the left edge. */
export function countColumnsWithin(columns: readonly GridColumn[], distance: number): number {
  let [count, left] = [0, 0];
  while (count < columns.length && left < distance) left += (columns[count++] as GridColumn).width;
  return count;
}
