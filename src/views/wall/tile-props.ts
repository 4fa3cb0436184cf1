import type { DisplayedCluster } from '../../data/store.ts';
import type { WallTile } from './config.ts';

export interface QueryTileProps {
  tile: WallTile;
  cluster: DisplayedCluster;
  fontSize: number;
  scope: string;
}
