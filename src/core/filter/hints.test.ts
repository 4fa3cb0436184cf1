import { expect, test } from 'vitest';
import { ResourceNames } from '../model/amounts.ts';
import { countAttributes } from '../model/node.ts';
import { listFilterHints } from './hints.ts';

const nodes = [['Batch'], ['web', 'db'], ['db', 'db']].map((values) => ({ attributes: new Map([['pool', values]]) }));
const cluster = { nodes, resourceNames: new ResourceNames(), getAttributeCounts: () => countAttributes(nodes) };

test.each([
  ['pool=web host~a has:gpus idle.mem>1 db', []],
  ['zone=a', [{ code: 'filter.unknown-attribute', attribute: 'zone' }]],
  ['!has:zone', [{ code: 'filter.unknown-attribute', attribute: 'zone' }]],
  ['pool=batch', [{ code: 'filter.case-mismatch', attribute: 'pool', values: ['Batch'] }]],
  ['pool!=db', [{ code: 'filter.repeated-attribute', attribute: 'pool', nodeCount: 1 }]],
])('the hints for %s', (filter, expected) => expect(listFilterHints(filter, cluster)).toEqual(expected));
