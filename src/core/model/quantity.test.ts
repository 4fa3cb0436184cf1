import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatAmount } from '../messages/format.ts';
import { InputError } from './errors.ts';
import { parseQuantity } from './quantity.ts';

const TERMINOLOGY = { cpu: ['CPU', 'CPUs'] };

test.each([
  ['mem', '8192', 8192],
  ['mem', '8,192', 8192],
  ['mem', '8g', 8192],
  ['mem', '8GB', 8192],
  ['mem', ' 8 GiB ', 8192],
  ['mem', '8\u00a0Gi', 8192],
  ['mem', '.5g', 512],
  ['disk', '2T', 2 * 1024 * 1024],
  ['mem', '2048k', 2],
  ['cpus', '500m', 0.5],
  ['cpus', '2 vcores', 2],
  ['gpus', '1 GPU', 1],
  ['count', '1,000', 1000],
])('%s "%s" is %d', (resource, text, value) => {
  expect(parseQuantity(resource, text)).toBe(value);
});

test.each([
  ['cpus', '1,5', /comma is ambiguous/],
  ['cpus', '1,500', /comma is ambiguous/],
  ['mem', '1,500 GiB', /comma is ambiguous/],
  ['mem', '-1', /write a size/],
  ['mem', '8 gallons', /write a size/],
  ['cpus', '2g', /write a number/],
  ['cpus', '', /write a number/],
  ['mem', '1e30', /larger than any cluster/],
])('%s "%s" is rejected', (resource, text, message) => {
  expect(() => parseQuantity(resource, text)).toThrow(message);
});

test('any text gives a finite amount or a message', async () => {
  const inputText = fc.oneof(fc.string(), fc.string({ unit: fc.constantFrom(...'0123456789.,_+-e gGiBm') }));
  await fc.assert(
    fc.property(fc.constantFrom('cpus', 'mem', 'gpus', 'licences'), inputText, (resource, text) => {
      try {
        const value = parseQuantity(resource, text);
        return Number.isFinite(value) && value >= 0;
      } catch (error) {
        return error instanceof InputError;
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each([
  [8000, '8,000 MiB'],
  [8192, '8 GiB'],
  [1536, '1.5 GiB'],
  [0, '0 MiB'],
  [null, 'unknown'],
])('%s MiB is shown as %s', (value, text) => {
  expect(formatAmount('mem', value, TERMINOLOGY)).toBe(text);
});

test('a size shown as free is never above the true one, and a shortfall never below it', async () => {
  const parseFormatted = (value, rounding) =>
    parseQuantity('mem', formatAmount('mem', value, TERMINOLOGY, rounding).replaceAll(',', ''));
  await fc.assert(
    fc.property(fc.integer({ min: 0, max: 2 ** 31 - 1 }), (value) => {
      expect(parseFormatted(value, 'down')).toBeLessThanOrEqual(value);
      expect(parseFormatted(value, 'down')).toBeGreaterThanOrEqual(value * 0.985);
      expect(parseFormatted(value, 'up')).toBeGreaterThanOrEqual(value);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
