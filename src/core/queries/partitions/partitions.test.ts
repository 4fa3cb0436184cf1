import { expect, test } from 'vitest';
import { runQuery } from '../run-query.ts';
import { getCells } from '../table/testing/cells.ts';
import { GIB, openTestCluster } from '../table/testing/cluster.ts';

const snapshot = openTestCluster();

test('a partition with pending demand is first, and a retired node does not count as down', () => {
  const cells = getCells('partitionTable', snapshot, {}, 'status', 'nodes', 'down', 'add', 'idle.mem', 'pending.mem');
  expect(Object.entries(cells)).toEqual([
    ['big', ['waiting', 1, 0, 3, 24 * GIB, 84 * GIB]],
    ['(default)', ['nodes down', 2, 1, 0, 24 * GIB, 0]],
  ]);
  expect(runQuery('partitionOverview', snapshot, {})).toMatchObject({
    pendingPartitionCount: 1,
    nodesToAdd: 3,
    isNodesToAddLowerBound: false,
  });
});

test('a filter narrows capacity', () => {
  expect(getCells('partitionTable', snapshot, { where: 'node-2' }, 'nodes', 'total.mem', 'offerable.mem')).toEqual({
    '(default)': [1, 16 * GIB, ''],
  });
});

test("the matrix has each queue's usage of each partition", () => {
  const columnKeys = ['(default).guarantee', '(default).limit', 'big.allocated', 'big.pending'];
  expect(getCells('partitionMatrix', snapshot, {}, ...columnKeys)).toMatchObject({
    'root.a': [16 * GIB, 16 * GIB, '', ''],
    'root.b': [16 * GIB, 32 * GIB, 8 * GIB, 84 * GIB],
  });
});

test('the filter terms of a partition and of its node states select their nodes', () => {
  const countMatches = (where) => runQuery('nodeOverview', snapshot, { where }).matchCount;
  const { filterTerm, nodeStates } = runQuery('partitionDetail', snapshot, { partition: '' });
  expect(countMatches(filterTerm)).toBe(4);
  expect(nodeStates.map(({ listing }) => countMatches(`${filterTerm} ${listing.filterTerm}`))).toEqual([2, 1, 1]);
});

test('without the scheduler response, pending demand and node advice are unknown', () => {
  const degradedSnapshot = openTestCluster({ failedEndpoints: ['scheduler', 'apps'] });
  const cells = getCells('partitionTable', degradedSnapshot, {}, 'total.mem', 'pending.mem', 'add');
  expect(cells.big).toEqual([32 * GIB, null, null]);
  for (const where of ['', 'node-3']) {
    expect(runQuery('partitionOverview', degradedSnapshot, { where })).toMatchObject({
      pending: null,
      pendingPartitionCount: null,
      nodesToAdd: null,
    });
  }
});

test('without the application list, demand is known and node advice is not', () => {
  expect(runQuery('partitionOverview', openTestCluster({ failedEndpoints: ['apps'] }), {})).toMatchObject({
    pendingPartitionCount: 1,
    nodesToAdd: null,
  });
});
