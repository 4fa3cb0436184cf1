import { describe, expect, test } from 'vitest';
import { createCapture, replayRecording } from './testing/capture.ts';
import { buildReport, queryFit } from './testing/queries.ts';
import { loadRecording } from './testing/recordings.ts';
import {
  buildApps,
  buildCapacityScheduler,
  buildConf,
  buildNodes,
  buildQueue,
  buildRequest,
} from './testing/responses.ts';

const listRecordedFindings = async (name) =>
  buildReport(await replayRecording(loadRecording(name))).findings.map(({ message }) => message);

describe('findings', () => {
  test.for(['labels', 'nested-queues', 'weights', 'report-labels', 'fair-gpus', 'fifo', 'stopped-queue', 'no-nodes'])(
    'nothing waits and no node is down in %s, so there are none',
    async (name) => expect(await listRecordedFindings(name)).toEqual([]),
  );

  test('nodes that were retired, or registered again on another port, raise no finding', () => {
    const total = [8192, 4];
    const nodeList = buildNodes(
      { total },
      ...['LOST', 'DECOMMISSIONED', 'SHUTDOWN'].map((state) => ({ total, state })),
    );
    const listFindingMessages = () =>
      buildReport(createCapture({ nodes: nodeList })).findings.map(({ message }) => message);
    expect(listFindingMessages()).toEqual(['1 node is out of service: 1 lost.']);
    Object.assign(nodeList.nodes.node[1], { id: 'node-1:45454', nodeHostName: 'node-1' });
    expect(listFindingMessages()).toEqual([]);
  });

  test.for([
    ['wait-guarantee-lent', 'Preemption is off, so the guarantee of root.web returns only as'],
    ['borrowing', 'No queue has capacity on unset, so nothing can use the 8 vcores and 16 GiB idle there.'],
    ['absolute', "The queues' guarantees add up to 4 vcores and 16 GiB more than the default partition has."],
  ])('%s has a fault in its settings', async ([name, message]) => {
    expect(await listRecordedFindings(name)).toContainEqual(expect.stringContaining(message));
  });
});

describe('the remedy for a maximum', () => {
  const findMaximumRemedy = async (childMaximum) => {
    const children = [buildQueue('ci', { '': { capacity: 10, maximum: childMaximum } })];
    const capture = createCapture({
      conf: buildConf(),
      nodes: buildNodes({ total: [10240, 8], count: 10 }),
      scheduler: buildCapacityScheduler(buildQueue('eng', { '': { capacity: 10, maximum: 20 } }, { children })),
    });
    const { remedies } = await queryFit(capture, { mem: '1024', count: '30' });
    return remedies.find(({ kind }) => kind === 'raise-maximum');
  };

  test("does not change a queue that may have all of its parent's", async () => {
    expect(await findMaximumRemedy(20)).toMatchObject({
      message: 'Raise the maximum of root.eng to 30 GiB',
      detail: 'Set yarn.scheduler.capacity.root.eng.maximum-capacity to 30.',
      gain: 10,
    });
  });

  test("gives each percentage as a part of the parent's", async () => {
    expect(await findMaximumRemedy(10)).toMatchObject({
      message: 'Raise the maximum of root.eng.ci to 30 GiB, along with root.eng',
      detail: expect.stringMatching(/root.eng.ci.maximum-capacity to 100; .*root.eng.maximum-capacity to 30\.$/),
      gain: 20,
    });
  });

  test('gives amounts where the setting is an amount', async () => {
    const capture = await replayRecording(loadRecording('mixed-modes'));
    const { remedies } = await queryFit(capture, { tenant: 'fixed', cpus: '1', mem: '4096', count: '14' });
    expect(remedies[0].detail).toBe(
      'Set yarn.scheduler.capacity.root.fixed.maximum-capacity to [vcores=14,memory=57344].',
    );
  });
});

test('nodes that would only raise a limit are counted separately from those needed for room', () => {
  // A quarter of 64 GiB is in use, and 16 GiB more wait: there is room, but the maximum needs 128 GiB.
  const partitionSpec = { capacity: 25, maximum: 25, used: [16384, 4], pending: [16384, 4] };
  const capture = createCapture({
    nodes: buildNodes({ total: [16384, 8], used: [4096, 1], count: 4 }),
    conf: buildConf(),
    scheduler: buildCapacityScheduler(buildQueue('default', { '': partitionSpec })),
    apps: buildApps({ resourceRequests: [buildRequest([4096, 1], 4)] }),
  });
  expect(buildReport(capture).partitions[0]).toMatchObject({ nodesToAdd: 0, nodesForRoom: 0, nodesToLiftLimits: 4 });
});

test('overcommitted vcores have a note', async () => {
  const { notes } = buildReport(await replayRecording(loadRecording('labels')));
  expect(notes).toContainEqual({ kind: 'overbooked', message: expect.stringContaining('by 1 vcore in all') });
});
