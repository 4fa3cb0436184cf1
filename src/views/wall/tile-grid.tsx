import type { ReactNode } from 'react';
import { ErrorBoundary } from '../../components/states.tsx';
import { useStore } from '../../data/store.ts';
import type { WallConfig } from './config.ts';
import { computeGridLayout, type Size } from './layout.ts';
import { TileContent } from './tile-content.tsx';

export function TileGrid({
  config: { tiles, tilesPerScreen },
  screenIndex,
  area,
}: {
  config: WallConfig;
  screenIndex: number;
  area: Size;
}): ReactNode {
  const lastResponseAt = useStore((state) => state.lastResponseAt);
  const shortSide = Math.min(area.width, area.height);
  const gap = shortSide / 70;
  const firstIndex = screenIndex * tilesPerScreen;
  const visibleCount = Math.min(tilesPerScreen, tiles.length - firstIndex);
  const { columnCount, tileSize } = computeGridLayout(visibleCount, area, gap);
  return tiles.map((tile, index) => {
    const visibleIndex = index - firstIndex;
    const rowIndex = Math.floor(visibleIndex / columnCount);
    const rowLength = Math.min(columnCount, visibleCount - rowIndex * columnCount);
    const width = (area.width + gap) / rowLength - gap;
    const isVisible = visibleIndex >= 0 && visibleIndex < visibleCount;
    return (
      // Tiles on other screens stay mounted, so that their data is current when the screen rotates.
      <div
        key={tile.key}
        hidden={!isVisible}
        className="absolute overflow-hidden"
        style={
          isVisible
            ? {
                left: (visibleIndex % columnCount) * (width + gap),
                top: rowIndex * (tileSize.height + gap),
                width,
                height: tileSize.height,
              }
            : undefined
        }
      >
        <ErrorBoundary resetKey={lastResponseAt}>
          <TileContent tile={tile} size={tileSize} maxFontSize={shortSide / 32} />
        </ErrorBoundary>
      </div>
    );
  });
}
