import { expect, test } from 'vitest';
import { runQuery } from '../run-query.ts';
import { getCells } from '../table/testing/cells.ts';
import { GIB, openTestCluster } from '../table/testing/cluster.ts';

const snapshot = openTestCluster();

test('a parent queue sums its children, and has no offerable amount', () => {
  expect(getCells('tenantTable', snapshot, {}, 'allocated.mem', 'offerable.mem', 'pending.mem')).toEqual({
    root: [16 * GIB, '', 84 * GIB],
    'root.a': [8 * GIB, 8 * GIB, 0],
    'root.b': [8 * GIB, 48 * GIB, 84 * GIB],
  });
});

test('allocation is unknown if the filter splits a partition that the queue uses', () => {
  const getAllocated = (where) => getCells('tenantTable', snapshot, { where }, 'allocated.mem');
  expect(getAllocated('partition=big')).toMatchObject({ 'root.a': [0], 'root.b': [8 * GIB] });
  expect(getAllocated('node-1')).toMatchObject({ 'root.a': [null], 'root.b': [0] });
});

test('the overview counts queues, those with an allocation and those with pending demand', () => {
  expect(runQuery('tenantOverview', snapshot, {})).toMatchObject({
    tenantCount: 3,
    ownerCount: 2,
    owned: { cpus: 10, mem: 16 * GIB },
    pendingTenantCount: 1,
  });
});

test.each([{}, { where: 'node-1' }])('without the queue list, counts and sums are unknown for %o', (params) => {
  const degradedSnapshot = openTestCluster({ failedEndpoints: ['scheduler'] });
  expect(runQuery('tenantOverview', degradedSnapshot, params)).toMatchObject({
    tenantCount: null,
    ownerCount: null,
    owned: null,
    reservedIdle: null,
    pendingTenantCount: null,
  });
  for (const queryName of ['tenantTable', 'partitionMatrix']) {
    expect(runQuery(queryName, degradedSnapshot, params)).toMatchObject({
      rowCount: 0,
      emptyText: 'The list of queues is unknown',
    });
  }
});
