import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapeText, formatTable, joinBlocks } from './text.ts';

test('aligns figures to the right', () => {
  const rows = [
    ['web', '8'],
    ['analytics', '1,024'],
  ];
  expect(formatTable([{ title: 'Role' }, { title: 'CPUs', align: 'right' }], rows)).toEqual([
    'Role        CPUs',
    'web            8',
    'analytics  1,024',
  ]);
});

test("escapes control sequences and line breaks in a cluster's text", () => {
  expect(joinBlocks([['\u001b[2Jweb\nTotal 0\r\u009b\u202e']])).toBe(
    '\\u001b[2Jweb\\u000aTotal 0\\u000d\\u009b\\u202e',
  );
});

test('escaping JSON preserves its values', async () => {
  const textArbitrary = fc.string({
    unit: fc.oneof(fc.constantFrom('\\', '\u007f', '\u009b', '\u2028'), fc.string({ unit: 'binary' })),
  });
  const property = fc.property(textArbitrary, (value) => {
    const escaped = escapeText(JSON.stringify({ value }));
    expect(escaped).not.toMatch(/\p{Cc}/u);
    expect(JSON.parse(escaped)).toEqual({ value });
  });
  await fc.assert(property, { seed: 1 });
});

test('measures wide and combining characters in terminal cells', () => {
  const rows = [
    ['分析', '1'],
    ['cafe\u0301', '2'],
    ['batch', '3'],
  ];
  expect(formatTable([{ title: 'Role' }, { title: 'N', align: 'right' }], rows)).toEqual([
    'Role   N',
    '分析   1',
    'cafe\u0301   2',
    'batch  3',
  ]);
});
