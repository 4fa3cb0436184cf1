import { expect, test } from 'vitest';
import { catchExpectedError } from '../../model/errors.ts';
import { runQuery } from '../run-query.ts';
import { openTestCluster } from '../table/testing/cluster.ts';

const snapshot = openTestCluster();

test.each([
  ['where', { where: 'rack=' }],
  ['among', { line: 'usable', among: 'rack=' }],
  ['line', { line: 'unknown' }],
  ['shade', { shade: 'unknown:0' }],
  ['colour', { colour: 'unknown' }],
  ['group', { group: 'idle.mem' }],
])('the input error has the field %s for %j', (field, params) => {
  expect(catchExpectedError(() => runQuery('nodeMap', snapshot, params))).toMatchObject({ name: 'InputError', field });
});

test('requests that differ only in the task do not share a cached result', () => {
  const countTasks = (mem) => runQuery('nodeOverview', snapshot, { tenant: 'root.a', mem }).task.fitCount;
  // Queue a has 8 GiB left under its maximum.
  expect(['2GiB', '4GiB', '2GiB'].map(countTasks)).toEqual([4, 2, 4]);
});
