import { expect, test } from 'vitest';
import { InputError } from '../../model/errors.ts';
import { runQuery } from '../run-query.ts';
import { getCells } from '../table/testing/cells.ts';
import { GIB, openTestCluster } from '../table/testing/cluster.ts';

const snapshot = openTestCluster();
const getNodeCells = (params, ...columnKeys) => getCells('nodeTable', snapshot, params, ...columnKeys);

test('excluded nodes are listed, but are in no total', () => {
  expect(runQuery('nodeOverview', snapshot, {})).toMatchObject({
    matchCount: 5,
    schedulableCount: 3,
    total: { cpus: 40, mem: 64 * GIB },
    idle: { cpus: 30, mem: 48 * GIB },
  });
});

test('nodes that share a limit each show all of it, and their total counts it once', () => {
  expect(getNodeCells({ tenant: 'root.a', mem: '4GiB', where: 'state=running' }, 'offerable.mem', 'fits')).toEqual({
    'node-1': [8 * GIB, 2],
    'node-2': [8 * GIB, 2],
    'node-3': [0, 0],
    Total: [8 * GIB, 2],
  });
});

test('a reserved container on an unknown node is subtracted only from sums that cover its whole partition', () => {
  const reservedSnapshot = openTestCluster({ reserved: [2 * GIB, 1] });
  const getIdleGiB = (where) => runQuery('nodeOverview', reservedSnapshot, { where }).idle.mem / GIB;
  expect(['', 'partition=(default)', 'node-1', 'partition=big'].map(getIdleGiB)).toEqual([46, 22, 12, 24]);
});

test('groups have subtotals, and sort by them', () => {
  expect(getNodeCells({ group: 'partition', expand: 'none', sort: '-use' }, 'state', 'total.cpus', 'use')).toEqual({
    '(default)': ['4 nodes', 32, 0.25],
    big: ['1 node', 8, 0.25],
    Total: ['5 nodes', 40, 0.25],
  });
});

test("an account line lists its nodes, with each node's amount", () => {
  expect(getNodeCells({ tenant: 'root.a', line: 'other-tenants' }, 'line.cpus', 'line.mem')).toEqual({
    'node-3': [6, 24 * GIB],
    Total: [6, 24 * GIB],
  });
  expect(() => runQuery('nodeTable', snapshot, { line: 'nonsense' })).toThrow(InputError);
});

test('the constraint line lists the nodes that the filter excludes, and `among` narrows them', () => {
  const params = { tenant: 'root.b', line: 'constraint', where: 'node-1' };
  expect(Object.keys(getNodeCells(params))).toEqual(['node-2', 'node-3', 'Total']);
  expect(Object.keys(getNodeCells({ ...params, among: 'partition=big' }))).toEqual(['node-3', 'Total']);
});

test('field values are counted over the matching nodes', () => {
  const fields = runQuery('nodeValues', snapshot, { where: '!node-1' });
  const listCounts = (name) =>
    fields.find(({ field }) => field === name).values.map(({ term, count }) => `${term} ${count}`);
  expect(listCounts('state')).toEqual(['state=decommissioned 1', 'state=running 2', 'state=unhealthy 1']);
  expect(listCounts('label')).toEqual(['label=big 1', '!has:label 3']);
});

test('the map distinguishes an unhealthy node from a retired one, and its legend selects them', () => {
  const { shades, groups } = runQuery('nodeMap', snapshot, { group: 'partition' });
  expect(shades.map(({ label, fill, count }) => [label, fill, count])).toEqual([
    ['25–50%', 'idle', 3],
    ['Out of service', 'broken', 1],
    ['Retired', 'allocated', 1],
  ]);
  expect(groups.map((group) => group.cells)).toEqual([[0, 0, 1, 2], [0]]);
  expect(runQuery('nodeMapCell', snapshot, { group: 'partition', cell: '4' }).host).toBe('node-3');
  expect(Object.keys(getNodeCells({ shade: 'use:out' }))).toEqual(['node-4', 'Total']);
});
