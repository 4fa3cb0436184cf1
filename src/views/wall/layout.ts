/** Lays out tiles on a screen and panels in a tile. A wall does not scroll, so rows that overflow are omitted. */
import { PANELS, type Panel } from './config.ts';

export interface Size {
  width: number;
  height: number;
}

const MIN_TILE_SIZE_EM: Size = { width: 30, height: 22.4 };
const MIN_TWO_COLUMN_WIDTH_EM = 57;
/** The height of a tile's padding and heading. */
const FRAME_HEIGHT_EM = 4.4;
export const GAP_EM = 0.8;

/** The height in em of a panel's heading, and of each of its rows. */
export const PANEL_HEIGHTS_EM: Record<Panel, readonly [heading: number, row: number]> = {
  room: [0, 7.1],
  watched: [0, 1.6],
  figures: [0, 5.4],
  trend: [0, 3],
  account: [1.5, 1.6],
  nodes: [1.5, 1.6],
  partitions: [1.5, 1.6],
  tenants: [1.5, 1.6],
  findings: [0, 3.7],
};

const SECOND_COLUMN_PANELS: readonly Panel[] = ['nodes', 'partitions', 'tenants', 'findings'];

/** Height is allocated in this order; each entry is a panel and its maximum row count at that step. */
const ROW_PRIORITIES: readonly (readonly [Panel, number])[] = [
  ['room', 1],
  ['figures', 1],
  ['findings', 1],
  ['trend', 1],
  ['watched', 12],
  ['partitions', 4],
  ['nodes', 12],
  ['findings', 2],
  ['account', 4],
  ['tenants', 4],
  ['findings', 4],
  ['account', 12],
  ['partitions', 12],
  ['tenants', 12],
  ['findings', 12],
];

export type RowCounts = Partial<Record<Panel, number>>;

const getMaxFontSize = ({ width, height }: Size): number =>
  Math.min(width / MIN_TILE_SIZE_EM.width, height / MIN_TILE_SIZE_EM.height);

/** Returns the column count that maximizes the font size, and the size of a tile in a full row. */
export function computeGridLayout(
  tileCount: number,
  screen: Size,
  gap: number,
): { columnCount: number; tileSize: Size } {
  const layouts = Array.from({ length: Math.max(1, tileCount) }, (_, index) => {
    const columnCount = index + 1;
    const rowCount = Math.max(1, Math.ceil(tileCount / columnCount));
    const tileSize = {
      width: (screen.width + gap) / columnCount - gap,
      height: (screen.height + gap) / rowCount - gap,
    };
    return { columnCount, tileSize };
  });
  return layouts.reduce((best, layout) =>
    getMaxFontSize(layout.tileSize) > getMaxFontSize(best.tileSize) ? layout : best,
  );
}

export const getPanelHeightEm = (panel: Panel, rowCount = 0): number =>
  rowCount > 0 ? PANEL_HEIGHTS_EM[panel][0] + rowCount * PANEL_HEIGHTS_EM[panel][1] : 0;

const getColumnHeightEm = (panels: readonly Panel[], rowCounts: RowCounts): number =>
  panels.reduce(
    (sum, panel) => sum + (rowCounts[panel] ? getPanelHeightEm(panel, rowCounts[panel]) + GAP_EM : 0),
    FRAME_HEIGHT_EM - GAP_EM,
  );

export const getTileFontSize = (tileSize: Size, maxFontSize: number): number =>
  Math.min(getMaxFontSize(tileSize), maxFontSize);

export interface TileLayout {
  /** In px. */
  fontSize: number;
  columns: Panel[][];
  rowCounts: RowCounts;
}

/** `availableRows` is the row count that each panel has data for. The font shrinks until `requiredRows` fit. */
export function computeTileLayout(
  tileSize: Size,
  maxFontSize: number,
  availableRows: RowCounts,
  requiredRows: RowCounts,
): TileLayout {
  const visiblePanels = PANELS.filter((panel) => availableRows[panel]);
  const defaultFontSize = getTileFontSize(tileSize, maxFontSize);
  const twoColumns = [false, true].map((isSecondColumn) =>
    visiblePanels.filter((panel) => SECOND_COLUMN_PANELS.includes(panel) === isSecondColumn),
  );
  const columns =
    tileSize.width / defaultFontSize >= MIN_TWO_COLUMN_WIDTH_EM && twoColumns.every(({ length }) => length > 0)
      ? twoColumns
      : [visiblePanels];
  const rowCounts = { ...requiredRows };
  const getMaxColumnHeightEm = (): number => Math.max(...columns.map((panels) => getColumnHeightEm(panels, rowCounts)));
  const fontSize = Math.min(defaultFontSize, tileSize.height / getMaxColumnHeightEm());
  for (const [panel, maxRowCount] of ROW_PRIORITIES) {
    const column = columns.find((panels) => panels.includes(panel)) ?? [];
    for (
      let rowCount = (rowCounts[panel] ?? 0) + 1;
      rowCount <= Math.min(maxRowCount, availableRows[panel] ?? 0);
      rowCount++
    ) {
      if (getColumnHeightEm(column, { ...rowCounts, [panel]: rowCount }) * fontSize > tileSize.height) break;
      rowCounts[panel] = rowCount;
    }
  }
  return { fontSize, columns: columns.map((panels) => panels.filter((panel) => rowCounts[panel])), rowCounts };
}
