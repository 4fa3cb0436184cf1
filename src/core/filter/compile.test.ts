import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ResourceNames } from '../model/amounts.ts';
import { InputError } from '../model/errors.ts';
import { formatAttributeField, formatFilterTerm } from '../model/filter-term.ts';
import { countAttributes } from '../model/node.ts';
import { compileFilter } from './compile.ts';
import { parseFilter } from './parse.ts';

const createNode = (host, attributes, overrides = {}) => ({
  id: `${host}-S0`,
  host,
  state: 'active',
  partition: '',
  maintenance: false,
  attributes: new Map(Object.entries(attributes).map(([name, value]) => [name, [value].flat()])),
  total: [8000, 32_768_000],
  idle: [2000, 4_096_000],
  ...overrides,
});

const NODES = [
  createNode('db-01', { rack: 'r1', zone: 'eu-1a', ssd: 'true', gen: '9', vlan: '[10-20, 40-40]', pool: ['a', 'b'] }),
  createNode('db-02', { rack: 'r2', gen: '10', state: 'new york' }, { idle: [500, 8_192_000], partition: 'gpu' }),
  createNode(
    'agent-07',
    { rack: '/r3', zone: 'eu-1b' },
    { state: 'draining', maintenance: true, idle: [0, Number.NaN] },
  ),
];

function listMatchingHosts(text, nodes = NODES) {
  const isMatch = compileFilter(text, {
    resourceNames: new ResourceNames(),
    known: { maintenance: true },
    getAttributeCounts: () => countAttributes(nodes),
  });
  return nodes.filter((node) => isMatch(node, () => node.idle)).map((node) => node.host);
}

describe('compileFilter', () => {
  test.each([
    ['', 'db-01 db-02 agent-07'],
    ['rack=r1,r2', 'db-01 db-02'],
    ['  Rack == r1 , r2 ', 'db-01 db-02'],
    ['rack=r3', 'agent-07'],
    ['zone!=eu-1a', 'db-02 agent-07'],
    ['host~^db-', 'db-01 db-02'],
    ['host!~\\d{1,2}2$ host~DB', 'db-01'],
    ['has:ssd', 'db-01'],
    ['!has:ssd', 'db-02 agent-07'],
    ['has:partition', 'db-02'],
    ['has:gpus', ''],
    ['offerable.mem>=8GiB', 'db-02'],
    ['Offerable.Memory ≥ 8 GB', 'db-02'],
    ['idle.mem=8,192', 'db-02'],
    ['idle.mem!=8g', 'db-01'],
    ['idle.cpus<1 db', 'db-02'],
    ['STATE=Draining', 'agent-07'],
    ['attr.state="new york"', 'db-02'],
    ['attr.state=“new york”', 'db-02'],
    ['AGENT-07', 'agent-07'],
    ['!db', 'agent-07'],
    ['gen>9', 'db-02'],
    ['gen=9.0', 'db-01'],
    ['vlan=15', 'db-01'],
    ['vlan=30', ''],
    ['pool=a', 'db-01'],
    ['pool=b', ''],
    ['partition=""', 'db-01 agent-07'],
    ['partition=(default)', 'db-01 agent-07'],
    ['maintenance=yes', 'agent-07'],
    ['id=db-02-S0', 'db-02'],
    ['missing=1', ''],
    ['missing!=1', 'db-01 db-02 agent-07'],
  ])('%s', (text, expected) => expect(listMatchingHosts(text).join(' ')).toBe(expected));

  test.each([
    ['rack=', /lacks a value/],
    ['rack= zone=a', /lacks a value/],
    ['rack=r1, zone=a', /lacks a value/],
    ['rack="r1', /not closed/],
    ['gen=>9', /no operator/],
    ['gen>new', /plain number/],
    ['rack:r1', /rack=r1/],
    ['rack=r1 OR rack=r2', /rack=r1,r2/],
    ['!rack=r1', /rack!=/],
    ['mem>8g', /total\.mem/],
    ['idle.mme>8', /no resource "mme"/],
    ['idle.mem>lots', /8GiB/],
    ['idle.cpus>1,5', /comma/],
    ['host~(', /RE2/],
    ['host~(.?){400}', /too large/],
    ['a '.repeat(51), /50 terms/],
    ['a'.repeat(4001), /4000 characters/],
  ])('rejects %.30s', (text, message) => expect(() => listMatchingHosts(text)).toThrow(message));
});

describe('properties over arbitrary text', () => {
  const syntaxText = fc.string({
    unit: fc.constantFrom(...'ab1 ,"\'=!~<>:\\.“”≥(\n', 'has', 'has:', 'idle.', 'host', 'attr.', 'or'),
  });
  const assertProperty = (property) => fc.assert(property, { seed: 7, numRuns: 2000 });

  test('parseFilter inverts formatFilterTerm', () =>
    assertProperty(
      fc.property(
        syntaxText,
        fc.constantFrom('=', '!='),
        fc.array(syntaxText, { minLength: 1, maxLength: 3 }),
        (field, operator, values) => {
          const term = formatFilterTerm(field, operator, ...values);
          expect(parseFilter(`${term} ${term}`)).toMatchObject(Array(2).fill({ field, operator, values }));
        },
      ),
    ));

  test('= and != select complementary sets of nodes', () =>
    assertProperty(
      fc.property(syntaxText, syntaxText, (name, value) => {
        const nodes = [createNode('with', { [name]: value }), createNode('without', {})];
        expect(listMatchingHosts(formatFilterTerm(formatAttributeField(name), '=', value), nodes)).toEqual(['with']);
        expect(listMatchingHosts(formatFilterTerm(formatAttributeField(name), '!=', value), nodes)).toEqual([
          'without',
        ]);
      }),
    ));

  test('throws only InputError', () =>
    assertProperty(
      fc.property(syntaxText, (text) => {
        try {
          listMatchingHosts(text);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
    ));
});
