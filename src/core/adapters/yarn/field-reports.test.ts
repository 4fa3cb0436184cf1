import { describe, expect, test } from 'vitest';
import { createCapture } from './testing/capture.ts';
import { buildReport, openSnapshot, parseCluster, queryFit } from './testing/queries.ts';
import {
  buildApps,
  buildCapacityScheduler,
  buildConf,
  buildFairScheduler,
  buildNodes,
  buildQueue,
  buildRequest,
  buildResource,
} from './testing/responses.ts';

// Problems that operators have reported, each on a small cluster whose result is computed by hand.

const listDemands = (bodies) => parseCluster(createCapture(bodies)).getPendingDemand().demands;

describe('accepted but never started', () => {
  const partitionSpec = {
    capacity: 100,
    used: [10240, 4],
    pending: [2560, 1],
    amUsed: [10240, 4],
    amLimit: [11264, 1],
  };
  const bodies = {
    nodes: buildNodes({ total: [28160, 8], used: [2560, 1], count: 4 }),
    scheduler: buildCapacityScheduler(
      buildQueue(
        'default',
        { '': partitionSpec },
        { userLimitFactor: 1, numPendingApplications: 1, users: { a: { used: [10240, 4], pendingAppCount: 1 } } },
      ),
    ),
  };
  const diagnostics =
    "Application is added to the scheduler and is not yet activated. Queue's AM resource limit exceeded.  Details : " +
    'AM Partition = <DEFAULT_PARTITION>; AM Resource Request = <memory:2560, vCores:1>; ';
  const acceptedApp = { state: 'ACCEPTED', allocatedMB: 0, allocatedVCores: 0 };

  test.for([
    ['its request', { apps: buildApps({ ...acceptedApp, resourceRequests: [buildRequest([2560, 1], 1)] }) }],
    ['its diagnostics', { apps: buildApps({ ...acceptedApp, diagnostics }) }],
    ['the queue alone', {}],
  ])('from %s, the ApplicationMaster exceeds its limit by 1.5 GiB while 100 GiB are idle', ([, extraBodies]) => {
    expect(buildReport(createCapture({ ...bodies, ...extraBodies })).idle.mem).toBe(102400);
    const [demand, ...others] = listDemands({ ...bodies, ...extraBodies });
    expect([demand.cause.code, others]).toEqual(['am-limit', []]);
    const { formatter } = openSnapshot(createCapture({ ...bodies, ...extraBodies }));
    expect(formatter.formatLabel(demand.explanation)).toContain('1.5 GiB more than is left');
  });

  test('running applications can still grow: 25 GiB on each of four nodes', async () => {
    expect((await queryFit(createCapture(bodies), { user: 'a', mem: '1024' })).fits).toBe(100);
  });
});

describe("one user cannot pass the queue's share", () => {
  const createClusterCapture = (used) =>
    createCapture({
      conf: buildConf(),
      nodes: buildNodes(
        { total: [10240, 16], used: [9216, 9], count: 9 },
        { total: [10240, 16], used: [(used - 81) * 1024, used - 81] },
      ),
      scheduler: buildCapacityScheduler(
        buildQueue(
          'default',
          { '': { capacity: 90, used: [used * 1024, used] } },
          { userLimitFactor: 1, users: { A: { used: [used * 1024, used] } } },
        ),
        buildQueue('dev', { '': { capacity: 10 } }),
      ),
    });
  const queryUserFit = (used, user) =>
    queryFit(createClusterCapture(used), { tenant: 'default', mem: '1024', count: '9', user });

  test('at 91 containers the user gets none and another gets 9', async () => {
    expect(await queryUserFit(91, 'A')).toMatchObject({ fits: 0, bound: 'exact' });
    expect(await queryUserFit(91, 'B')).toMatchObject({ fits: 9, bound: 'exact' });
  });

  test('at exactly the limit the user gets one more', async () => {
    expect((await queryUserFit(90, 'A')).fits).toBe(1);
  });

  test("the remedy is the factor, and the queue's details show the user limit", async () => {
    expect((await queryUserFit(91, 'A')).remedies).toContainEqual(
      expect.objectContaining({ message: 'Raise user-limit-factor to 1.2 in root.default', gain: 9 }),
    );
    const { cluster, formatter } = openSnapshot(createClusterCapture(91));
    expect(formatter.formatDetails(cluster.tenants[1].details)).toContainEqual({
      label: 'Most for one user',
      value: '90 GiB',
    });
  });
});

describe('requests are rounded up', () => {
  const createClusterCapture = (used, extraBodies) =>
    createCapture({
      nodes: buildNodes({ total: [49152, 16], used }),
      scheduler: buildCapacityScheduler(buildQueue('default', { '': { capacity: 100, used } })),
      ...extraBodies,
    });

  test('9 containers of 4,480 MiB fit on the empty node, not 10', async () => {
    const result = await queryFit(createClusterCapture([0, 0], { conf: buildConf() }), { mem: '4480' });
    expect(result).toMatchObject({ fits: 9, bound: 'exact', shape: { mem: 5120, cpus: 1 } });
  });

  test('beside the first application, 23,552 MiB hold the executor but not a second application', async () => {
    const capture = createClusterCapture([25600, 2], { conf: buildConf() });
    expect(buildReport(capture).idle.mem).toBe(23552);
    expect(await queryFit(capture, { mem: '19722' })).toMatchObject({ fits: 1, shape: { mem: 20480 } });
    expect((await queryFit(capture, { mem: '25600' })).fits).toBe(0);
  });

  test('without /conf the increment is unknown, so the bounds include both the rounded and the unrounded count', async () => {
    const result = await queryFit(createClusterCapture([0, 0]), { mem: '4480' });
    expect(result).toMatchObject({ fits: 10, bound: 'upTo' });
    expect(result.fitsAtLeast).toBeLessThanOrEqual(9);
    expect(result.notes.map(({ kind }) => kind)).toContain('assumed-minimum');
  });

  test('the Fair Scheduler has its own increment', async () => {
    const capture = createClusterCapture([0, 0], {
      scheduler: buildFairScheduler([49152, 16], { queueName: 'root.default' }),
      conf: buildConf({ 'yarn.resource-types.memory-mb.increment-allocation': 128 }),
    });
    expect(await queryFit(capture, { mem: '4480' })).toMatchObject({ fits: 10, shape: { mem: 4480 } });
  });
});

describe('labelled partitions are missing from the totals', () => {
  const bodies = {
    nodes: buildNodes(
      { total: [16384, 8], used: [16384, 2], count: 2 },
      { total: [65536, 16], label: 'gpu', count: 4 },
    ),
    scheduler: buildCapacityScheduler(
      buildQueue('default', { '': { capacity: 100, used: [32768, 4] }, gpu: { capacity: 100 } }),
    ),
    metrics: { clusterMetrics: { totalMB: 32768, availableMB: 0, allocatedMB: 32768 } },
    labels: { nodeLabelInfo: { name: 'gpu', exclusivity: 'true' } },
  };

  test.for([bodies, { nodes: bodies.nodes }])('the cluster has 288 GiB', (responseBodies) => {
    const { total, partitions } = buildReport(createCapture(responseBodies));
    expect(total.mem).toBe(288 * 1024);
    expect(partitions.map(({ name, total, idle }) => [name, total.mem, idle.mem])).toEqual([
      ['', 32768, 0],
      ['gpu', 262144, 262144],
    ]);
  });

  test('8 GiB containers: none in the default partition and 32 in gpu', async () => {
    expect((await queryFit(createCapture(bodies), { mem: '8192' })).fits).toBe(0);
    expect((await queryFit(createCapture(bodies), { mem: '8192', partition: 'gpu' })).fits).toBe(32);
  });

  test('a patched /metrics gives the partitions on its own', () => {
    const partitionClusterMetrics = [
      { partitionName: '', totalMB: 32768, availableMB: 0, allocatedMB: 32768, pendingMB: 2048 },
      { partitionName: 'gpu', totalMB: 262144, availableMB: 262144, allocatedMB: 0, pendingMB: 0 },
    ];
    const { total, pending } = buildReport(
      createCapture({ metrics: { clusterMetrics: { totalMB: 294912, partitionClusterMetrics } } }),
    );
    expect([total.mem, pending.mem]).toEqual([294912, 2048]);
  });
});

describe('demand is waiting and nothing shows why', () => {
  const used = [8192, 13];
  const bodies = {
    nodes: buildNodes({ total: [57344, 16], used, containers: 4 }, { total: [57344, 16], count: 2 }),
    scheduler: buildFairScheduler([172032, 48], {
      queueName: 'root.default',
      maxResources: buildResource([8192, 24]),
      usedResources: buildResource(used),
      demandResources: buildResource([8192, 17]),
    }),
  };

  test.for([
    ['/apps', { apps: buildApps({ queue: 'root.default', resourceRequests: [buildRequest([2048, 4], 1)] }) }],
    ['/metrics', { metrics: { clusterMetrics: { pendingMB: 2048, pendingVirtualCores: 4, containersPending: 1 } } }],
  ])("from %s, one container waits on the queue's maximum and more nodes will not help", ([, extraBodies]) => {
    expect(buildReport(createCapture({ ...bodies, ...extraBodies })).partitions[0]).toMatchObject({
      idle: { mem: 160 * 1024 },
      pending: { mem: 2048, cpus: 4 },
      pendingBlocked: { mem: 2048, cpus: 4 },
      pendingScalable: { mem: 0 },
      nodesToAdd: 0,
    });
    expect(listDemands({ ...bodies, ...extraBodies }).map(({ cause }) => cause.code)).toEqual(['queue-maximum']);
  });

  test('where nothing reports it, pending is unknown and not zero', () => {
    const report = buildReport(
      createCapture({ ...bodies, metrics: { clusterMetrics: { totalMB: 172032, containersPending: 1 } } }),
    );
    expect(report.pending).toBeNull();
    expect(report.partitions[0]).toMatchObject({ pending: null, pendingScalable: null, nodesToAdd: null });
  });
});
