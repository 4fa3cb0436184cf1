import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { countRequiredNodes } from './packing.ts';

test('eight tasks of 2 GiB, requested first, leave three nodes of 16 GiB no room for four of 8 GiB', () => {
  const order = [
    { size: [0, 2], count: 8 },
    { size: [0, 8], count: 4 },
  ];
  expect(countRequiredNodes([order], [], [0, 16])).toBe(4);
  expect(countRequiredNodes([order.toReversed()], [], [0, 16])).toBe(3);
});

test('small tasks may be placed on the added nodes although the existing nodes have room for them', () => {
  const order = [
    { size: [0, 1], count: 2 },
    { size: [0, 4], count: 4 },
  ];
  const freeSizes = [
    [0, 1],
    [0, 1],
  ];
  expect(countRequiredNodes([order], freeSizes, [0, 8])).toBe(3);
});

test('for one task size, the count is the minimum that holds what the existing nodes do not', async () => {
  const nodeSize = [12, 20];
  const generateSize = (max) => fc.tuple(fc.integer({ min: 1, max }), fc.integer({ min: 1, max }));
  await fc.assert(
    fc.property(generateSize(8), fc.nat(300), fc.array(generateSize(20)), (size, count, freeSizes) => {
      const countTasks = (free) => Math.min(Math.floor(free[0] / size[0]), Math.floor(free[1] / size[1]));
      let expected = 0;
      while (freeSizes.reduce((sum, free) => sum + countTasks(free), expected * countTasks(nodeSize)) < count)
        expected++;
      expect(countRequiredNodes([[{ size, count }]], freeSizes, nodeSize)).toBe(expected);
    }),
    { seed: 1 },
  );
});
