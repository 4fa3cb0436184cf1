import { describe, expect, test } from 'vitest';
import { createCapture, replayRecording } from './testing/capture.ts';
import { openSnapshot, parseCluster, queryFit, queryWhatIf } from './testing/queries.ts';
import { loadRecording } from './testing/recordings.ts';
import { buildCapacityScheduler, buildConf, buildNodes, buildQueue } from './testing/responses.ts';

const { cluster, formatter } = openSnapshot(
  createCapture({
    conf: buildConf(),
    nodes: buildNodes({ total: [10240, 8], used: [5120, 3], count: 4 }),
    scheduler: buildCapacityScheduler(
      buildQueue('a', { '': { capacity: 25, maximum: 50, used: [20480, 12] } }),
      buildQueue('b', { '': { capacity: 75 } }),
    ),
  }),
);

function getQueueMemory(changed, path) {
  const { guarantee, limit, own, offerable } = changed.tenants.find(({ name }) => name === path);
  return [guarantee, limit, own.allocated, offerable].map((amounts) => changed.resourceNames.toResources(amounts).mem);
}

test('percentage quotas scale with added nodes', () => {
  expect(getQueueMemory(cluster, 'root.a')).toEqual([10240, 20480, 20480, 0]);
  expect(getQueueMemory(cluster.applyChange({ add: { template: cluster.nodes[0], count: 4 } }), 'root.a')).toEqual([
    20480, 40960, 20480, 20480,
  ]);
});

test('a removed node removes its share of the allocation', () => {
  const changed = cluster.applyChange({ remove: new Set([cluster.nodes[0]]) });
  expect(changed.nodes).toHaveLength(3);
  expect(getQueueMemory(changed, 'root.a')).toEqual([7680, 15360, 15360, 0]);
});

test('absolute quotas do not scale with added nodes', async () => {
  const absolute = parseCluster(await replayRecording(loadRecording('absolute')));
  const grown = absolute.applyChange({ add: { template: absolute.nodes[0], count: 20 } });
  expect(getQueueMemory(grown, 'root.test').slice(0, 2)).toEqual([49152, 61440]);
});

test("a node's allocation is split evenly among its containers, in multiples of the increment", async () => {
  const { tasks, assumption } = await cluster.listTasks(() => Promise.reject());
  const firstNodeTasks = tasks.filter(({ nodeId }) => nodeId === 'node-1:8041');
  expect(firstNodeTasks.map(({ amounts }) => cluster.resourceNames.toResources(amounts).mem)).toEqual([
    2048, 2048, 1024,
  ]);
  expect(formatter.formatLabel(assumption)).toContain('assumed');
});

describe('displaced containers', () => {
  const capture = createCapture({
    conf: buildConf(),
    nodes: buildNodes({ total: [10240, 8], used: [8192, 2] }, { total: [10240, 8], count: 3 }),
    scheduler: buildCapacityScheduler(
      buildQueue(
        'a',
        { '': { capacity: 40, maximum: 50, used: [8192, 2] } },
        { userLimitFactor: 1, users: { ana: { used: [8192, 2] } } },
      ),
      buildQueue('b', { '': { capacity: 60 } }),
    ),
  });
  const countFitsWithout = async (without, params) =>
    (await queryFit(capture, { without, mem: '1024', ...params })).fits;

  test('take room on the other nodes', async () => {
    const { displacedCount, unschedulableCount, totals } = await queryWhatIf(capture, { without: 'host=node-1' });
    expect([displacedCount, unschedulableCount]).toEqual([2, 0]);
    expect(totals.after).toMatchObject({ total: { mem: 30720 }, allocated: { mem: 8192 }, idle: { mem: 22528 } });
    expect(await countFitsWithout('host=node-1', { tenant: 'b' })).toBe(22);
  });

  test('count against their queue and their user again, although all of their nodes were removed', async () => {
    // Of 30 GiB, the queue may have 15 and a user 12, with one container over.
    expect(await countFitsWithout('host=node-1', { tenant: 'a' })).toBe(15 - 8);
    expect(await countFitsWithout('host=node-1', { tenant: 'a', user: 'ana' })).toBe(12 - 8 + 1);
  });

  test('cannot be rescheduled when no node is left', async () => {
    const { unschedulableCount, totals } = await queryWhatIf(capture, { without: 'node' });
    expect([unschedulableCount, totals.after.allocated.mem]).toEqual([2, 0]);
  });
});
