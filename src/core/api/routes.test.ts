import { expect, test } from 'vitest';
import { parseRouteParams, ROUTES } from './routes.ts';

test('joins the values of a repeatable parameter', () => {
  expect(parseRouteParams(ROUTES.fit, { cpus: ['1'], spread: ['host', 'rack:2'] })).toEqual({
    cpus: '1',
    spread: 'host,rack:2',
  });
});

test.each([
  ['fit', { cpus: ['1', '2'] }, 'cpus: give it only once.', 'cpus'],
  ['trend', { role: ['web'] }, 'There is no parameter "role"; use range, points, tenant, partition.', undefined],
  ['snapshot', { nodes: [''] }, 'There is no parameter "nodes"; this path takes none.', undefined],
])('%s rejects %j', (routeName, valuesByName, message, field) => {
  expect(() => parseRouteParams(ROUTES[routeName], valuesByName)).toThrow(
    expect.objectContaining({ name: 'InputError', message, field }),
  );
});
