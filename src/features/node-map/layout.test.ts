import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeMapLayout, findCellIndex, getCellOrigin } from './layout.ts';

test('every cell is within the bounds of the map, and the point at its centre resolves to its index', async () => {
  const groupsArbitrary = fc.array(
    fc.record({ label: fc.string({ maxLength: 40 }), count: fc.integer({ min: 1, max: 400 }) }),
    {
      minLength: 1,
      maxLength: 20,
    },
  );
  await fc.assert(
    fc.property(groupsArbitrary, fc.integer({ min: 200, max: 1600 }), (groups, width) => {
      const layout = computeMapLayout(groups, width, 200);
      const { pitch, height } = layout;
      const origins = layout.tiles.flatMap((tile) =>
        Array.from({ length: tile.cellCount }, (_, index) => getCellOrigin(layout, tile, index)),
      );
      expect(origins).toHaveLength(groups.reduce((sum, { count }) => sum + count, 0));
      expect(origins.every(([x, y]) => x + pitch <= width && y + pitch <= height)).toBe(true);
      expect(
        origins.every(([x, y], cellIndex) => findCellIndex(layout, x + pitch / 2, y + pitch / 2) === cellIndex),
      ).toBe(true);
    }),
    { seed: 7, numRuns: 50 },
  );
});
