import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { countMaxDisplacedTasks } from './displacement.ts';

const createSizeArbitrary = (max) => fc.tuple(fc.integer({ min: 1, max }), fc.integer({ min: 1, max }));
const countTasks = (nodes, shape) =>
  nodes.reduce((sum, free) => sum + Math.min(Math.floor(free[0] / shape[0]), Math.floor(free[1] / shape[1])), 0);

test('two tasks of 1.5 CPUs displace at most four of 1 CPU', () => {
  const shape = { amounts: [1000], ports: 0, fixedPorts: [] };
  expect(countMaxDisplacedTasks(shape, [{ amounts: [1500], ports: 0, count: 2 }])).toBe(4);
});

test('a competitor that shares only ports with the shape displaces by ports', () => {
  const shape = { amounts: [1000], ports: 1, fixedPorts: [80] };
  expect(countMaxDisplacedTasks(shape, [{ amounts: [0, 5000], ports: 3, count: 1 }])).toBe(2);
});

test('no placement of the competitors displaces more tasks', async () => {
  const placements = fc.array(fc.record({ amounts: createSizeArbitrary(12), nodeIndex: fc.nat(3) }));
  await fc.assert(
    fc.property(
      fc.array(createSizeArbitrary(60), { minLength: 4, maxLength: 4 }),
      createSizeArbitrary(9),
      placements,
      (nodes, shape, competitors) => {
        const remaining = nodes.map((free) => [...free]);
        for (const { amounts, nodeIndex } of competitors) {
          const free = remaining[nodeIndex];
          if (free[0] >= amounts[0] && free[1] >= amounts[1])
            remaining[nodeIndex] = [free[0] - amounts[0], free[1] - amounts[1]];
        }
        const maxFitReduction = countMaxDisplacedTasks(
          { amounts: shape, ports: 0, fixedPorts: [] },
          competitors.map(({ amounts }) => ({ amounts, ports: 0, count: 1 })),
        );
        expect(countTasks(nodes, shape) - countTasks(remaining, shape)).toBeLessThanOrEqual(maxFitReduction);
      },
    ),
    { seed: 1 },
  );
});
