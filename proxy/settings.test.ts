import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../src/core/model/errors.ts';
import { parseBasePath, parseDuration, parseListen } from './settings.ts';

test.each([
  ['10s', 10_000],
  ['10', 10_000],
  [' 1.5 MIN ', 90_000],
  ['500ms', 500],
  ['2 hours', 7_200_000],
  ['1d', 86_400_000],
])('%s is %i ms', (text, ms) => {
  expect(parseDuration(text, '--refresh')).toBe(ms);
});

test.each(['', '0', '-5s', '10ms', '1,5s', 'soon', '25h', '1e9'])('the time "%s" is rejected', (text) => {
  expect(() => parseDuration(text, '--refresh')).toThrow(/^--refresh: .* such as 10s/);
});

test.each([
  ['127.0.0.1:9000', '127.0.0.1', 9000],
  ['9000', '127.0.0.1', 9000],
  [':9000', '127.0.0.1', 9000],
  ['localhost', 'localhost', 8710],
  ['[::1]:0', '::1', 0],
  ['http://0.0.0.0:80/', '0.0.0.0', 80],
])('listening on %s', (text, host, port) => {
  expect(parseListen(text, '--listen')).toEqual({ host, port });
});

test.each(['', 'a:b', '127.0.0.1:70000', 'a b'])('listening on "%s" is rejected', (text) => {
  expect(() => parseListen(text, '--listen')).toThrow(/^--listen: .*HOST:PORT/);
});

test.each([
  ['/', ''],
  ['mesos-ui', '/mesos-ui'],
  ['/ops/capacity/', '/ops/capacity'],
  ['//evil.example', '/evil.example'],
])('the base path %s is "%s"', (text, path) => {
  expect(parseBasePath(text, '--base-path')).toBe(path);
});

test.each(['/a/../b', '/a"><script>', '/:name', '/*', 'https://host/x'])('the base path %s is rejected', (text) => {
  expect(() => parseBasePath(text, '--base-path')).toThrow(InputError);
});

test('any text gives a value or an InputError', async () => {
  const parsers = fc.constantFrom<(text: string, label: string) => unknown>(parseBasePath, parseDuration, parseListen);
  const property = fc.property(parsers, fc.string(), (parse, text) => {
    try {
      expect(JSON.stringify(parse(text, 'flag'))).not.toContain('null');
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
