import type { ReactNode } from 'react';
import { useStore } from '../../data/store.ts';
import { FitTile } from './fit-tile.tsx';
import { formatScope } from './format-scope.ts';
import { getTileFontSize } from './layout.ts';
import { SummaryTile, type TileProps } from './summary-tile.tsx';
import { TileFrame } from './tile-frame.tsx';
import { WhatIfTile } from './what-if-tile.tsx';

export function TileContent(props: TileProps): ReactNode {
  const { tile, size, maxFontSize } = props;
  const cluster = useStore(({ clusters }) => clusters?.find(({ name }) => name === tile.cluster));
  const fontSize = getTileFontSize(size, maxFontSize);
  if (!cluster)
    return (
      <TileFrame
        tile={tile}
        fontSize={fontSize}
        error={`There is no cluster named ${tile.cluster}; check the wall's link.`}
      />
    );
  if (tile.view === 'fit' || tile.view === 'what-if') {
    const QueryTile = tile.view === 'fit' ? FitTile : WhatIfTile;
    return <QueryTile tile={tile} cluster={cluster} fontSize={fontSize} scope={formatScope(tile.params)} />;
  }
  return <SummaryTile {...props} cluster={cluster} />;
}
