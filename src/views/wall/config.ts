import { formatNumber } from '../../core/messages/format.ts';
import type { Params, ViewName } from '../../core/model/link.ts';
import { formatList } from '../../core/model/list.ts';
import { pickParams } from '../../data/params.ts';
import type { Theme } from '../../data/preferences.ts';
import { listQueryParameters, parseTiles, type Tile } from '../../data/wall-link.ts';

/** In display order. */
export const PANELS = [
  'room',
  'watched',
  'figures',
  'trend',
  'account',
  'nodes',
  'partitions',
  'tenants',
  'findings',
] as const;
export type Panel = (typeof PANELS)[number];

const PANEL_ALIASES = new Map<string, Panel>([
  ['roles', 'tenants'],
  ['queues', 'tenants'],
  ['agents', 'nodes'],
  ['trends', 'trend'],
]);

/**
 * The panels of each view's tile. Null: an overview uses the `panels` parameter; fit and what-if have fixed layouts.
 */
const PANELS_BY_VIEW = new Map<ViewName, Panel[] | null>([
  ['overview', null],
  ['fit', null],
  ['what-if', null],
  ['capacity', ['figures', 'account']],
  ['tenants', ['figures', 'tenants']],
  ['partitions', ['figures', 'partitions']],
  ['nodes', ['figures', 'nodes']],
  ['pending', ['room', 'figures', 'findings']],
]);

const SHARED_QUERY_PARAMS = ['where', 'tenant', 'partition', 'watch'];
const WALL_PARAMS = [...SHARED_QUERY_PARAMS, 'clusters', 'panels', 'rotate', 'per', 'theme'];
const MAX_TILES_PER_SCREEN = 12;
const DEFAULT_ROTATION_MS = 30_000;
const MS_PER_UNIT: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000 };

export interface WallTile extends Tile {
  /** Null: every panel that has data and fits. */
  panels: Panel[] | null;
}

export interface WallConfig {
  tiles: WallTile[];
  tilesPerScreen: number;
  rotateMs: number;
  theme: Theme;
  /** Messages about invalid parameters. A wall runs unattended, so it uses defaults for those. */
  errors: string[];
}

const parseList = (text = ''): string[] => [...new Set(text.split(',').map((item) => item.trim()))].filter(Boolean);

export function parseWallConfig(params: Params, clusterNames: readonly string[]): WallConfig {
  const errors: string[] = [];
  function parseParam<Value>(
    name: string,
    parseValue: (text: string) => Value | undefined,
    expectedFormat: string,
  ): Value | undefined {
    const text = params[name]?.trim().toLowerCase();
    const value = text ? parseValue(text) : undefined;
    if (text && value === undefined)
      errors.push(`${name}: cannot read "${text.slice(0, 40)}"; write ${expectedFormat}.`);
    return value;
  }
  const panels = parseParam('panels', parsePanels, `some of ${PANELS.join(', ')}`) ?? null;
  const rotateMs = parseParam('rotate', parseInterval, 'a time of 1s to 24h, such as 30s');
  const requestedPerScreen = parseParam(
    'per',
    parsePerScreen,
    `a whole number from 1 to ${formatNumber(MAX_TILES_PER_SCREEN)}`,
  );
  const theme = parseParam(
    'theme',
    (text) => (['light', 'dark', 'system'] as const).find((name) => name === text),
    'light, dark or system',
  );

  const explicitTiles = parseTiles(params).filter(({ key, view }) => {
    if (!PANELS_BY_VIEW.has(view))
      errors.push(`${key}: there is no view "${view}"; use one of ${[...PANELS_BY_VIEW.keys()].join(', ')}.`);
    return PANELS_BY_VIEW.has(view);
  });
  const unknownParams = Object.keys(params).filter(
    (name) => params[name] !== undefined && !WALL_PARAMS.includes(name) && !/^tile\d/.test(name),
  );
  if (unknownParams.length > 0)
    errors.push(`A wall does not know ${formatList(unknownParams)}; it takes ${WALL_PARAMS.join(', ')}.`);

  const requestedClusters = parseList(params.clusters);
  const overviewTiles = (
    requestedClusters.length > 0 || explicitTiles.length > 0 ? requestedClusters : clusterNames
  ).map((cluster): Tile => ({ key: `cluster ${cluster}`, cluster, view: 'overview', params: {} }));
  const tiles = [...overviewTiles, ...explicitTiles].map((tile) => ({
    ...tile,
    params: pickParams({ ...pickParams(params, SHARED_QUERY_PARAMS), ...tile.params }, listQueryParameters(tile.view)),
    panels: PANELS_BY_VIEW.get(tile.view) ?? panels,
  }));
  const tilesPerScreen = requestedPerScreen ?? (rotateMs ? 1 : MAX_TILES_PER_SCREEN);
  return { tiles, tilesPerScreen, rotateMs: rotateMs ?? DEFAULT_ROTATION_MS, theme: theme ?? 'dark', errors };
}

function parsePanels(text: string): Panel[] | undefined {
  const panels = parseList(text).map((name) => PANELS.find((panel) => panel === name) ?? PANEL_ALIASES.get(name));
  return panels.length > 0 && panels.every((panel) => panel !== undefined) ? panels : undefined;
}

function parseInterval(text: string): number | undefined {
  const [, number, unit = 's'] = /^(\d+(?:\.\d+)?)\s*(s|secs?|seconds?|m|mins?|minutes?|h|hours?)?$/.exec(text) ?? [];
  const intervalMs = Number(number) * (MS_PER_UNIT[unit.charAt(0)] as number);
  return intervalMs >= 1000 && intervalMs <= 86_400_000 ? intervalMs : undefined;
}

const parsePerScreen = (text: string): number | undefined =>
  /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_TILES_PER_SCREEN ? Number(text) : undefined;
