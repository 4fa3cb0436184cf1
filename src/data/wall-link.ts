/** A wall's tiles as link parameters: `tile1=prod/fit&tile1.cpus=1`. */

import type { Link, Params, ViewName } from '../core/model/link.ts';
import { FIT_PARAMETERS } from '../core/queries/shared/parameters.ts';

export interface Tile extends Link {
  /** Its parameter's name in the link. */
  key: string;
  cluster: string;
}

const TILE_KEY_PATTERN = /^tile(\d+)$/;
const parseTileNumber = (key: string): number => Number(TILE_KEY_PATTERN.exec(key)?.[1] ?? 0);

const FLAG_NAMES = FIT_PARAMETERS.flatMap(({ name, valueName }) => (valueName === null ? name : []));
/** The parameters that select the requester and the nodes. */
export const SCOPE_PARAMETERS = ['tenant', 'role', 'queue', 'partition', 'user', 'where', ...FLAG_NAMES];

/** The parameters that change a tile's figures. The others configure a table or a chart. */
export const listQueryParameters = (view: ViewName): string[] =>
  view === 'fit' || view === 'what-if' ? FIT_PARAMETERS.map(({ name }) => name) : [...SCOPE_PARAMETERS, 'watch'];

export function parseTiles(wall: Params): Tile[] {
  return Object.keys(wall)
    .filter((key) => TILE_KEY_PATTERN.test(key))
    .sort((left, right) => parseTileNumber(left) - parseTileNumber(right))
    .map((key) => {
      const [cluster = '', view] = (wall[key] ?? '').split('/');
      const tileEntries = Object.entries(wall).filter(([name]) => name.startsWith(`${key}.`));
      const params = Object.fromEntries(tileEntries.map(([name, value]) => [name.slice(key.length + 1), value]));
      return { key, cluster, view: (view || 'overview') as ViewName, params };
    });
}

export const removeTile = (wall: Params, key: string): Params =>
  Object.fromEntries(Object.entries(wall).filter(([name]) => name.split('.')[0] !== key));

const serializeTile = ({ cluster, view, params }: Omit<Tile, 'key'>): string =>
  JSON.stringify([cluster, view, Object.entries(params).sort()]);

/** Returns `wall` unchanged if it has an equal tile. */
export function addTile(wall: Params, cluster: string, { view, params }: Link): Params {
  const tileEntries = Object.entries(params).filter(([name]) => listQueryParameters(view).includes(name));
  const serializedTile = serializeTile({ cluster, view, params: Object.fromEntries(tileEntries) });
  if (parseTiles(wall).some((tile) => serializeTile(tile) === serializedTile)) return wall;
  const key = `tile${Math.max(0, ...Object.keys(wall).map(parseTileNumber)) + 1}`;
  return {
    ...wall,
    [key]: view === 'overview' ? cluster : `${cluster}/${view}`,
    ...Object.fromEntries(tileEntries.map(([name, value]) => [`${key}.${name}`, value])),
  };
}
