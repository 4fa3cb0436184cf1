import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ResourceNames } from '../../../model/amounts.ts';
import { mesosAdapter } from '../adapter.ts';
import { parseMinimumOffers } from '../parsing/flags.ts';
import { loadMesosSnapshot } from '../testing/recorded.ts';
import { createAttributeParser, markRepeatedKeys } from './attributes.ts';
import { countRangeValues, parseRanges, subtractRanges } from './ranges.ts';

const RUN_OPTIONS = { seed: 5050 };

describe('attributes', () => {
  const text = fc.oneof(fc.constantFrom('a', 'b', '}', '"', '\\', '"a":', '__proto__', '"attributes":{'), fc.string());

  test('keep every value of a repeated key, in order, for any key and value', async () => {
    await fc.assert(
      fc.property(
        fc.array(fc.tuple(text, fc.oneof(text, fc.integer()))),
        fc.constantFrom('', ' \n'),
        (pairs, space) => {
          const members = pairs.map((pair) => pair.map((part) => JSON.stringify(part)).join(`${space}:${space}`));
          const marked = markRepeatedKeys(`{"attributes"${space}:${space}{${members.join(`,${space}`)}}}`);
          const expected = new Map();
          for (const [key, value] of pairs) expected.set(key, [...(expected.get(key) ?? []), String(value)]);
          expect(createAttributeParser()(JSON.parse(marked))).toEqual(expected);
          expect(markRepeatedKeys(marked)).toBe(marked);
        },
      ),
      RUN_OPTIONS,
    );
  });

  test('a role named "attributes" is unchanged', () => {
    const body = '{"reserved_resources":{"attributes":{"cpus":1,"mem":2}},"x":{"attributes":[{"name":"cpus"}]}}';
    expect(markRepeatedKeys(body)).toBe(body);
  });
});

test('ranges behave as sets of numbers', async () => {
  const ranges = fc.array(
    fc.tuple(fc.nat(40), fc.nat(6)).map(([first, extra]) => [first, first + extra]),
    { maxLength: 6 },
  );
  const toSet = (list) =>
    new Set(list.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, n) => first + n)));
  const toRanges = (list) => parseRanges(`[${list.map((range) => range.join('-')).join(', ')}]`);
  await fc.assert(
    fc.property(ranges, ranges, (all, excluded) => {
      const remaining = subtractRanges(toRanges(all), toRanges(excluded));
      const expected = [...toSet(all)].filter((port) => !toSet(excluded).has(port));
      expect(toSet(remaining)).toEqual(new Set(expected));
      expect(countRangeValues(remaining)).toBe(expected.length);
    }),
    RUN_OPTIONS,
  );
});

test('min_allocatable_resources parses "|" as OR and ";" as AND', async () => {
  const minimum = fc.record({ cpus: fc.integer({ min: 1, max: 9999 }), mem: fc.nat(9999), ports: fc.nat(3) });
  await fc.assert(
    fc.property(fc.array(minimum, { maxLength: 3 }), (minimums) => {
      const flag = minimums.map(({ cpus, mem, ports }) => `cpus:${cpus / 1000}; mem: ${mem};ports:${ports}`).join('|');
      expect(parseMinimumOffers(flag, new ResourceNames())).toEqual(
        minimums.map(({ cpus, mem, ports }) => ({ amounts: [cpus, mem * 1000, 0, 0], portCount: ports })),
      );
    }),
    RUN_OPTIONS,
  );
});

test('any JSON as an agent gives an error that names the endpoint, or finite totals', async () => {
  const anyJson = fc.jsonValue({ maxDepth: 2 });
  const keys = [
    'id',
    'attributes',
    'used_resources',
    'reserved_resources',
    'reserved_resources_full',
    'used_resources_full',
    'domain',
    'capabilities',
  ];
  const agent = fc.record({
    resources: fc.oneof(fc.constant({ cpus: 1 }), anyJson),
    ...Object.fromEntries(keys.map((key) => [key, anyJson])),
  });
  await fc.assert(
    fc.asyncProperty(agent, anyJson, async (row, role) => {
      const result = await loadMesosSnapshot({ slaves: { slaves: [row] }, roles: { roles: [role] } }).catch(
        (error) => error,
      );
      if (result instanceof Error) expect(result).toMatchObject({ name: 'ResponseError', endpoint: 'slaves' });
      else expect(result.cluster.totals.total.every(Number.isFinite)).toBe(true);
    }),
    RUN_OPTIONS,
  );
});

test('flags, labels and commands are removed', () => {
  const task = {
    id: 't',
    state: 'TASK_RUNNING',
    labels: [{ value: 'SECRET' }],
    container: { image: 'SECRET' },
    data: 'SECRET',
  };
  const stateBody = JSON.stringify({
    slaves: [],
    flags: { zk: 'zk://a:SECRET@b', acls: 'SECRET', whitelist: '/SECRET' },
    frameworks: [
      { tasks: [task], completed_tasks: [task], executors: [{ command: { value: 'SECRET' } }], principal: 'SECRET' },
    ],
  });
  for (const endpoint of ['state', 'state-json', 'summary-agents', 'summary', 'frameworks', 'flags']) {
    expect(mesosAdapter.endpoints[endpoint].scrub(stateBody), endpoint).not.toContain('SECRET');
  }
});

test.each([
  ['/', ''],
  ['/master/slaves', ''],
  ['/state.json', ''],
  ['/mesos/', '/mesos'],
  ['/mesos/master/state-summary', '/mesos'],
  ['/service/marathon/ui/', '/service/marathon', 'marathon'],
  ['/v2/queue', '', 'marathon'],
])('the pasted path %s has the base "%s"', (pasted, base, service) => {
  expect(mesosAdapter.getBasePath(pasted, service)).toBe(base);
});

test('the empty response of an old standby is not an empty cluster', () => {
  const buildState = (extraFields) => JSON.stringify({ pid: 'master@10.0.0.1:5050', slaves: [], ...extraFields });
  expect(mesosAdapter.isStandby('state', buildState({ leader: 'master@10.0.0.2:5050' }))).toBe(true);
  expect(mesosAdapter.isStandby('state', buildState({}))).toBe(true);
  expect(mesosAdapter.isStandby('state', buildState({ leader: 'master@10.0.0.1:5050' }))).toBe(false);
  expect(mesosAdapter.isStandby('metrics', '{"master\\/elected":0.0}')).toBe(true);
  expect(mesosAdapter.isStandby('metrics', '{"master/elected":1.0}')).toBe(false);
});
