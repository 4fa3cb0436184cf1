import { expect, test } from 'vitest';
import { sortNaturally } from './natural-sort.ts';

test('sorts numbers numerically, names naturally, and empty or null values last in both directions', () => {
  const values = ['r10', null, '1.5', 'R2', '', '-3', ['10', 'a'], 2];
  expect(sortNaturally(values, (value) => value)).toEqual(['-3', '1.5', 2, ['10', 'a'], 'R2', 'r10', null, '']);
  expect(sortNaturally(values, (value) => value, true)).toEqual(['r10', 'R2', ['10', 'a'], 2, '1.5', '-3', null, '']);
});
