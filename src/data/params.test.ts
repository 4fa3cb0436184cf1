import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatParams, parseParams } from './params.ts';
import { addTile, parseTiles, removeTile } from './wall-link.ts';

const textArbitrary = fc.string({ unit: 'grapheme' });

test('parseParams inverts formatParams', async () => {
  await fc.assert(
    fc.property(fc.dictionary(textArbitrary, textArbitrary), (params) => {
      expect(parseParams(new URL(formatParams(params), 'http://localhost/').search)).toEqual(params);
    }),
  );
});

test('formatParams leaves numbers and safe characters unescaped', () => {
  expect(
    formatParams({ cpus: '1', where: 'rack=r1,r2 has:ssd', tenant: 'eng/web', partition: '', user: undefined }),
  ).toBe('?cpus=1&where=rack=r1,r2+has:ssd&tenant=eng/web&partition=');
});

test('repeated parameters are joined', () => {
  expect(parseParams('?port=80&port=443&watch=cpus:1,mem:2&watch=cpus:4')).toEqual({
    port: '80,443',
    watch: 'cpus:1,mem:2;cpus:4',
  });
});

test('tiles are added once, keep their own parameters and can be removed', () => {
  const fit = { view: 'fit', params: { cpus: '1', sort: 'host' } } as const;
  const wall = addTile(addTile(addTile({ theme: 'light' }, 'a', fit), 'a', fit), 'b', {
    view: 'overview',
    params: {},
  });
  expect(formatParams(wall)).toBe('?theme=light&tile1=a/fit&tile1.cpus=1&tile2=b');
  expect(parseTiles(wall)[0]).toEqual({ key: 'tile1', cluster: 'a', view: 'fit', params: { cpus: '1' } });
  expect(removeTile(wall, 'tile1')).toEqual({ theme: 'light', tile2: 'b' });
});
