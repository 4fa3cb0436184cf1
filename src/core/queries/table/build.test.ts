import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildTable } from './build.ts';
import { parseTableInput } from './input.ts';
import { joinList, splitList } from './params.ts';
import { createFolding } from './row-options.ts';

test('splitList inverts joinList', async () => {
  const items = fc.array(fc.string({ unit: fc.constantFrom('a', ',', '%', '%2C', '%25', '2C'), minLength: 1 }));
  await fc.assert(
    fc.property(items, (list) => void expect(splitList(joinList(list))).toEqual(list)),
    { seed: 7 },
  );
});

const spec = {
  columns: ['name', 'default', 'hidden'].map((key) => ({
    key,
    label: key,
    kind: 'number',
    getCell: (item) => item,
    isHiddenByDefault: key === 'hidden',
  })),
  rows: Array.from({ length: 1000 }, (_, item) => ({ key: String(item), item })),
  sort: { columnKey: 'name', isDescending: false },
};
const buildWindow = (params) => buildTable(spec, parseTableInput(params));

test('a window has at most 500 rows, and an offset past the end returns the last rows', () => {
  expect(buildWindow({ rows: '9999' }).rows).toHaveLength(500);
  expect(buildWindow({ from: '5000', rows: '2' })).toMatchObject({
    rowCount: 1000,
    rowOffset: 998,
    rows: [{ key: '998' }, { key: '999' }],
  });
  expect(buildWindow({ from: '10', rows: 'all' }).rows).toHaveLength(1000);
  expect(() => buildWindow({ from: '-1' })).toThrow('whole number');
});

test('the columns parameter selects columns, always including the first', () => {
  const listKeys = (columns) => buildWindow({ columns }).columns.map(({ key }) => key);
  expect(listKeys(undefined)).toEqual(['name', 'default']);
  expect(listKeys('hidden,missing')).toEqual(['name', 'hidden']);
});

test('the expand, open and closed parameters override the initial folding', () => {
  const listExpandedKeys = (params, isInitiallyExpanded) =>
    ['a', 'b'].filter(createFolding(parseTableInput(params), isInitiallyExpanded).isExpanded);
  expect(listExpandedKeys({ open: 'a' }, false)).toEqual(['a']);
  expect(listExpandedKeys({ open: 'a' }, true)).toEqual(['a', 'b']);
  expect(listExpandedKeys({ expand: 'all', closed: 'a' }, false)).toEqual(['b']);
});
