import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  addAmounts,
  countFits,
  getAmount,
  ResourceNames,
  scaleAmounts,
  subtractAmounts,
  sumAmounts,
} from './amounts.ts';

const amounts = fc.array(fc.nat(1e9), { maxLength: 6 });

test('tenths of a CPU add up exactly', () => {
  const names = new ResourceNames();
  const sum = sumAmounts(Array(78).fill({ cpus: 0.1 }), (resources) => names.toAmounts(resources));
  expect(names.toResources(subtractAmounts(names.toAmounts({ cpus: 8 }), sum))).toEqual({ cpus: 0.2, mem: 0 });
});

test('an unknown amount stays unknown through sums, and any name is a resource', () => {
  const names = new ResourceNames();
  const sum = addAmounts(names.toAmounts({ cpus: null, mem: 1 }), names.toAmounts({ cpus: 2, constructor: 3 }));
  expect(names.toResources(subtractAmounts(sum, names.toAmounts({ cpus: 5 })))).toEqual({
    cpus: null,
    mem: 1,
    constructor: 3,
  });
});

test('subtraction reverses addition for arrays of any length', async () => {
  await fc.assert(
    fc.property(amounts, amounts, (a, b) =>
      [0, 1, 2, 3, 4, 5].every((i) => getAmount(subtractAmounts(addAmounts(a, b), b), i) === getAmount(a, i)),
    ),
    { seed: 1 },
  );
});

test('countFits is the largest count that fits', async () => {
  const canHold = (free, required) => required.every((amount, index) => amount <= getAmount(free, index));
  const shapes = fc.array(fc.nat(1e5), { minLength: 1, maxLength: 6 }).filter((shape) => shape.some(Boolean));
  await fc.assert(
    fc.property(amounts, shapes, (free, shape) => {
      const count = countFits(free, shape);
      return canHold(free, scaleAmounts(shape, count)) && !canHold(free, scaleAmounts(shape, count + 1));
    }),
    { seed: 1 },
  );
});
