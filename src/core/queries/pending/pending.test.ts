import { expect, test } from 'vitest';
import { runQuery } from '../run-query.ts';
import { getCells } from '../table/testing/cells.ts';
import { GIB, openTestCluster } from '../table/testing/cluster.ts';

const snapshot = openTestCluster();

test('demand is summed by cause, with the nodes that would satisfy it', () => {
  expect(runQuery('pendingOverview', snapshot, {})).toMatchObject({
    taskCount: 3,
    applicationCount: 1,
    amount: { cpus: 3, mem: 84 * GIB },
    blocked: { mem: 0 },
    causes: [{ kind: 'room', largestDemand: { name: 'train' } }],
    advice: [{ partition: 'big', nodesToAdd: 3, nodeShape: { cpus: 8, mem: 32 * GIB } }],
  });
  expect(getCells('pendingTable', snapshot, { group: 'user' }, 'count')).toEqual({ kim: [3], train: [3], Total: [3] });
});

test('a cause group is labelled with its text and folded by its code', () => {
  const [{ code, label }] = runQuery('pendingOverview', snapshot, {}).causes;
  expect(label).not.toBe(code);
  expect(Object.keys(getCells('pendingTable', snapshot, {}))).toEqual([label, 'train', 'Total']);
  expect(Object.keys(getCells('pendingTable', snapshot, { closed: code }))).toEqual([label, 'Total']);
});

test.each([
  [{ tenant: 'root' }, 3],
  [{ queue: 'root.a' }, 0],
  [{ partition: 'big' }, 3],
  [{ partition: '(default)' }, 0],
  [{ where: 'node-3' }, 3],
  [{ where: 'node-1' }, 0],
  [{ search: 'KIM tra' }, 3],
  [{ search: 'other' }, 0],
])('%o selects %i pending containers', (params, expectedCount) => {
  expect(runQuery('pendingOverview', snapshot, params).taskCount).toBe(expectedCount);
});

test.each([
  [['scheduler', 'apps'], {}],
  [['scheduler'], { tenant: 'root' }],
  [['scheduler'], { tenant: 'root.b' }],
  [['apps'], { search: 'train' }],
  [['apps'], { cause: 'partition-full' }],
])('without %j, the demand for %o is unknown, not zero', (failedEndpoints, params) => {
  const degradedSnapshot = openTestCluster({ failedEndpoints });
  expect(runQuery('pendingOverview', degradedSnapshot, params)).toMatchObject({
    taskCount: null,
    applicationCount: null,
    amount: null,
    scalable: null,
  });
  expect(runQuery('pendingTable', degradedSnapshot, params)).toMatchObject({
    rowCount: 0,
    total: null,
    emptyText: 'Pending demand is unknown',
  });
});
