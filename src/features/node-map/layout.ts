/** Computes the positions of the node map's cells. Each group of nodes is one tile. Lengths are in pixels. */

export const LABEL_HEIGHT_PX = 18;

const PITCHES_PX = [30, 24, 18, 14, 11, 9, 7, 6, 5, 4];
const TILE_GAP_PX = 14;
const LABEL_CHARACTER_WIDTH_PX = 6.4;
const MAX_LABEL_WIDTH_PX = 150;

export interface Tile {
  x: number;
  y: number;
  width: number;
  columnCount: number;
  cellCount: number;
  /** The number of cells in all preceding tiles. */
  offset: number;
}

export interface MapLayout {
  /** The distance between the origins of adjacent cells. */
  pitch: number;
  /** The height reserved above each tile's cells. */
  labelHeight: number;
  height: number;
  tiles: Tile[];
}

interface NodeGroup {
  label: string;
  count: number;
}

/** Places tiles of `rowCount` rows from left to right, with line wrapping. A tile wider than `width` gets more rows. */
function computeFlowLayout(groups: readonly NodeGroup[], width: number, pitch: number, rowCount: number): MapLayout {
  const labelHeight = groups.some(({ label }) => label) ? LABEL_HEIGHT_PX : 0;
  const maxColumnCount = Math.max(1, Math.floor(width / pitch));
  const tiles: Tile[] = [];
  let [x, y, height, offset] = [0, 0, 0, 0];
  for (const { label, count } of groups) {
    const labelWidth = Math.min(MAX_LABEL_WIDTH_PX, label.length * LABEL_CHARACTER_WIDTH_PX + 4);
    const columnCount = Math.min(
      maxColumnCount,
      Math.max(Math.ceil(count / rowCount), Math.floor(labelWidth / pitch), 1),
    );
    const tileWidth = Math.min(width, Math.max(columnCount * pitch, labelWidth));
    if (x > 0 && x + tileWidth > width) [x, y] = [0, height + TILE_GAP_PX / 2];
    tiles.push({ x, y, width: tileWidth, columnCount, cellCount: count, offset });
    height = Math.max(height, y + labelHeight + Math.ceil(count / columnCount) * pitch);
    x += Math.ceil(tileWidth) + TILE_GAP_PX;
    offset += count;
  }
  return { pitch, labelHeight, height, tiles };
}

/** Returns the layout with the largest pitch that fits in `height`, or with the smallest pitch if none fits. */
export function computeMapLayout(groups: readonly NodeGroup[], width: number, height: number): MapLayout {
  const findShortestLayout = (pitch: number): MapLayout =>
    [1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40]
      .map((rowCount) => computeFlowLayout(groups, width, pitch, rowCount))
      .reduce((a, b) => (b.height < a.height ? b : a));
  for (const pitch of PITCHES_PX) {
    const layout = findShortestLayout(pitch);
    if (layout.height <= height) return layout;
  }
  return findShortestLayout(Math.min(...PITCHES_PX));
}

export function getCellOrigin({ pitch, labelHeight }: MapLayout, tile: Tile, index: number): [x: number, y: number] {
  return [
    tile.x + (index % tile.columnCount) * pitch,
    tile.y + labelHeight + Math.floor(index / tile.columnCount) * pitch,
  ];
}

/** Returns the index across all tiles of the cell at (`x`, `y`), or null if there is none. */
export function findCellIndex({ pitch, labelHeight, tiles }: MapLayout, x: number, y: number): number | null {
  for (const tile of tiles) {
    const column = Math.floor((x - tile.x) / pitch);
    const index = Math.floor((y - tile.y - labelHeight) / pitch) * tile.columnCount + column;
    if (column >= 0 && column < tile.columnCount && index >= 0 && index < tile.cellCount) return tile.offset + index;
  }
  return null;
}
