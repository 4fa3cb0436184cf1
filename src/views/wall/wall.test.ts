import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { addTile } from '../../data/wall-link.ts';
import { PANELS, parseWallConfig } from './config.ts';
import { computeGridLayout, computeTileLayout, GAP_EM, getPanelHeightEm } from './layout.ts';

test('with no parameters a wall shows every cluster on one screen, in the dark theme', () => {
  const config = parseWallConfig({}, ['a', 'b']);
  expect(config.tiles.map(({ cluster }) => cluster)).toEqual(['a', 'b']);
  expect(config).toMatchObject({ tilesPerScreen: 12, theme: 'dark', errors: [] });
});

test.each([
  ['30', 30_000],
  ['30s', 30_000],
  [' 30 S ', 30_000],
  ['2min', 120_000],
  ['1.5m', 90_000],
])('rotate=%s', (rotate, expectedMs) => {
  expect(parseWallConfig({ rotate }, [])).toMatchObject({ rotateMs: expectedMs, tilesPerScreen: 1, errors: [] });
});

test('invalid parameters are reported, and the wall still has its tiles', () => {
  const config = parseWallConfig({ rotate: '30ms', panels: 'room,pie', cluster: 'a', per: '0', theme: 'pink' }, ['a']);
  expect(config.errors).toHaveLength(5);
  expect(config.tiles).toHaveLength(1);
});

test('a tile keeps only the parameters that affect its query', () => {
  const params = { role: 'ml', 'gpu-capable': 'true', resource: 'fpga=1', colour: 'use' };
  const wall = addTile(addTile({}, 'a', { view: 'fit', params }), 'a', { view: 'capacity', params });
  expect(parseWallConfig(wall, ['a']).tiles.map((tile) => tile.params)).toEqual([
    { role: 'ml', 'gpu-capable': 'true', resource: 'fpga=1' },
    { role: 'ml', 'gpu-capable': 'true' },
  ]);
});

test('parseWallConfig never throws', async () => {
  const nameArbitrary = fc.constantFrom('clusters', 'panels', 'rotate', 'per', 'theme', 'tile1', 'tile1.cpus');
  await fc.assert(
    fc.property(
      fc.dictionary(nameArbitrary, fc.string()),
      (params) => parseWallConfig(params, ['a']).tilesPerScreen >= 1,
    ),
  );
});

test('twelve tiles use four columns in landscape, and two tiles use one column in portrait', () => {
  expect(computeGridLayout(12, { width: 1920, height: 1080 }, 10).columnCount).toBe(4);
  expect(computeGridLayout(2, { width: 1080, height: 1920 }, 10).columnCount).toBe(1);
});

test('a layout keeps the required rows and never exceeds the tile height', async () => {
  const sideArbitrary = fc.integer({ min: 100, max: 4000 });
  const rowCountsArbitrary = fc.dictionary(fc.constantFrom(...PANELS), fc.nat(12));
  await fc.assert(
    fc.property(sideArbitrary, sideArbitrary, rowCountsArbitrary, (width, height, available) => {
      const required = { watched: available.watched ?? 0 };
      const layout = computeTileLayout({ width, height }, 40, available, required);
      expect(layout.rowCounts.watched).toBe(required.watched);
      for (const column of layout.columns) {
        const heightEm = column.reduce(
          (sum, panel) => sum + getPanelHeightEm(panel, layout.rowCounts[panel]) + GAP_EM,
          4.4 - GAP_EM,
        );
        expect(heightEm * layout.fontSize).toBeLessThanOrEqual(height + 1e-6);
      }
    }),
  );
});
