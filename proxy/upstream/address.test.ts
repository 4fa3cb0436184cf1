import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ADAPTERS } from '../../src/core/adapters/index.ts';
import { InputError } from '../../src/core/model/errors.ts';
import { parseAddress } from './address.ts';

test.each([
  ['mesos', 'master:5050', 'http://master:5050'],
  ['mesos', 'master', 'http://master:5050'],
  ['mesos', 'master:80', 'http://master'],
  ['mesos', 'http://master', 'http://master'],
  ['mesos', ' HTTP://Master:5050/ ', 'http://master:5050'],
  ['mesos', '//master:5050/master/slaves', 'http://master:5050'],
  ['mesos', 'master:5050/#/agents', 'http://master:5050'],
  ['mesos', '[::1]', 'http://[::1]:5050'],
  ['mesos', 'https://dcos.example/mesos/#/roles', 'https://dcos.example/mesos'],
  ['yarn', 'rm', 'http://rm:8088'],
  ['yarn', 'rm:8088/cluster/nodes', 'http://rm:8088'],
  ['yarn', 'https://rm:8090/ws/v1/cluster/apps?states=RUNNING', 'https://rm:8090'],
])('%s at "%s" is %s', (kind, input, base) => {
  expect(parseAddress(input, ADAPTERS[kind]).base).toBe(base);
});

test('a login in the address becomes a header, and is not shown', () => {
  expect(parseAddress('http://ops:p%40ss%@master:5050', ADAPTERS.mesos)).toMatchObject({
    base: 'http://master:5050',
    authorization: `Basic ${btoa('ops:p@ss%')}`,
  });
});

test.each([
  'zk://ops:hunter2@zk1:2181/mesos',
  'http://ops:hunter2@master:port',
  'http://ops:hunter2/x@master:5050',
  'http://ops:12#hunter2@master:5050',
  'http://ops:12/hunter2@master:5050',
  '/var/state.json',
  'http://',
])('"%s" is rejected without its password', (input) => {
  expect(() => parseAddress(input, ADAPTERS.mesos)).toThrow(/^Cannot use the address (?!.*hunter2)/);
});

test('any text gives an http address that reads back the same, or an InputError', async () => {
  const property = fc.property(fc.oneof(fc.string(), fc.webUrl()), (input) => {
    try {
      const { base, origin } = parseAddress(input, ADAPTERS.mesos);
      expect(base).toMatch(/^https?:/);
      expect(parseAddress(base, ADAPTERS.mesos).origin).toBe(origin);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
