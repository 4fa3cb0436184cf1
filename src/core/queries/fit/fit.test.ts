import { expect, test } from 'vitest';
import { buildMasterResponses, repeatAgent } from '../../adapters/mesos/testing/master.ts';
import { loadMesosSnapshot } from '../../adapters/mesos/testing/recorded.ts';
import { runQuery } from '../run-query.ts';

const snapshot = await loadMesosSnapshot(
  buildMasterResponses({ agents: repeatAgent(3, { total: { cpus: 4, mem: 8192 } }) }),
);
const TASK = { cpus: '1', mem: '8GiB', count: '5' };

test('names a resource that only the task has', async () => {
  const { explanation, shape, stops } = await runQuery('fit', snapshot, { cpus: '1', mem: '1GiB', resource: 'fpga=2' });
  expect(shape).toEqual({ cpus: 1, mem: 1024, fpga: 2 });
  expect(explanation).toContain('1 CPU, 1 GiB and 2 fpga');
  expect(stops).toEqual([{ code: 'insufficient:fpga', why: 'too little fpga free', nodes: 3 }]);
});

test("gives each remedy's gain when its parameters are merged into the request", async () => {
  const { fits, remedies } = await runQuery('fit', snapshot, TASK);
  expect(fits).toBe(3);
  expect(remedies).toMatchObject([
    { kind: 'shrink', gain: 3, params: { mem: '4GiB' } },
    { kind: 'add-nodes', gain: 2, params: { add: '2' } },
  ]);
  for (const { gain, params } of remedies) {
    expect((await runQuery('fit', snapshot, { ...TASK, ...params })).fits).toBe(fits + gain);
  }
});

test('gives no parameters for adding nodes if the request already adds some', async () => {
  const { remedies } = await runQuery('fit', snapshot, { ...TASK, add: '1' });
  expect(remedies.find(({ kind }) => kind === 'add-nodes')).toMatchObject({ gain: 1, params: null });
});
