import { describe, expect, test } from 'vitest';
import { EMPTY_HISTORY } from '../../../model/capture.ts';
import { computeNextHistory } from '../../../model/history.ts';
import { createCapture } from '../testing/capture.ts';
import { parseCluster } from '../testing/queries.ts';
import {
  buildApps,
  buildCapacityScheduler,
  buildConf,
  buildFairScheduler,
  buildNodes,
  buildQueue,
  buildRequest,
  buildResource,
} from '../testing/responses.ts';

const GIB = 1024;

function getAdvice(bodies, captureOverrides) {
  const cluster = parseCluster({ ...createCapture({ conf: buildConf(), ...bodies }), ...captureOverrides });
  const { demands, scaling } = cluster.getPendingDemand();
  const { scalable, blocked, nodesToAdd, nodeShape } = scaling.get('');
  const toGib = (amounts) => amounts && cluster.resourceNames.toResources(amounts).mem / GIB;
  return {
    cluster,
    demands,
    advice: { scalable: toGib(scalable), blocked: toGib(blocked), nodesToAdd, node: toGib(nodeShape) },
  };
}

const FULL_CLUSTER = {
  nodes: buildNodes({ total: [16 * GIB, 16], used: [16 * GIB, 4], count: 2 }),
  scheduler: buildCapacityScheduler(
    buildQueue('default', { '': { capacity: 100, used: [32 * GIB, 8], pending: [42 * GIB, 7] } }),
  ),
  apps: buildApps({ resourceRequests: [buildRequest([6 * GIB, 1], 7)] }),
};

describe('nodes to add', () => {
  test('count whole containers: seven of 6 GiB need four nodes of 16 GiB, not three', () => {
    expect(getAdvice(FULL_CLUSTER).advice).toEqual({ scalable: 42, blocked: 0, nodesToAdd: 4, node: 16 });
  });

  test('raise a percentage limit: 16 GiB more under a maximum of 25% takes 64 GiB of nodes', () => {
    const { advice, demands, cluster } = getAdvice({
      nodes: buildNodes({ total: [16 * GIB, 16], used: [4 * GIB, 1], count: 4 }),
      scheduler: buildCapacityScheduler(
        buildQueue('default', { '': { capacity: 25, maximum: 25, used: [16 * GIB, 4], pending: [16 * GIB, 4] } }),
      ),
      apps: buildApps({ resourceRequests: [buildRequest([4 * GIB, 1], 4)] }),
    });
    expect(demands[0].cause.code).toBe('queue-maximum');
    expect(advice).toMatchObject({ scalable: 16, blocked: 0, nodesToAdd: 0 });
    expect(cluster.getPendingDemand().scaling.get('')).toMatchObject({ nodesForRoom: 0, nodesToLiftLimits: 4 });
  });

  test('are none while a limit holds more demand than the idle room could take', () => {
    const { advice, cluster } = getAdvice({
      nodes: buildNodes({ total: [16 * GIB, 16], used: [4 * GIB, 1], count: 4 }),
      scheduler: buildCapacityScheduler(
        buildQueue('default', { '': { capacity: 25, maximum: 25, used: [16 * GIB, 4], pending: [80 * GIB, 20] } }),
      ),
      apps: buildApps({ resourceRequests: [buildRequest([4 * GIB, 1], 20)] }),
    });
    // 80 GiB wait beside 48 GiB of idle room, and 96 GiB are 25% of 24 nodes.
    expect(advice.nodesToAdd).toBe(0);
    expect(cluster.getPendingDemand().scaling.get('')).toMatchObject({ nodesForRoom: 2, nodesToLiftLimits: 20 });
  });

  test('serve only what a fixed maximum admits', () => {
    const { advice } = getAdvice({
      nodes: buildNodes({ total: [16 * GIB, 16], used: [16 * GIB, 4], count: 2 }),
      scheduler: buildFairScheduler(
        [32 * GIB, 32],
        {
          queueName: 'root.default',
          maxResources: buildResource([24 * GIB, 30]),
          usedResources: buildResource([4 * GIB, 1]),
        },
        { queueName: 'root.other', usedResources: buildResource([28 * GIB, 7]) },
      ),
      apps: buildApps({ resourceRequests: [buildRequest([4 * GIB, 1], 20)] }),
    });
    expect(advice).toMatchObject({ scalable: 20, blocked: 60, nodesToAdd: 2 });
  });

  test('are of a size that can run the pending containers', () => {
    const mixedNodes = buildNodes(
      { total: [4 * GIB, 4], used: [4 * GIB, 1], count: 4 },
      { total: [16 * GIB, 16], used: [16 * GIB, 4] },
    );
    expect(getAdvice({ ...FULL_CLUSTER, nodes: mixedNodes }).advice).toMatchObject({ nodesToAdd: 4, node: 16 });
  });

  test('are unknown without the queues, whose limits may block it all', () => {
    const { scheduler, ...rest } = FULL_CLUSTER;
    expect(getAdvice(rest).advice).toMatchObject({ scalable: null, blocked: null, nodesToAdd: null });
  });

  test('are withheld while nodes are still registering after a failover', () => {
    const info = { clusterInfo: { startedOn: createCapture({}).fetchedAt - 20_000 } };
    const history = { firstSeenAt: {}, peak: { total: { mem: 64 * GIB }, observedAt: 0 } };
    expect(getAdvice({ ...FULL_CLUSTER, info }, { history }).advice.nodesToAdd).toBeNull();
  });

  describe('20 s after the ResourceManager became active', () => {
    const capturedAt = createCapture({}).fetchedAt;
    const info = { clusterInfo: { startedOn: capturedAt - 20_000 } };
    test.for([
      { info: { clusterInfo: { ...info.clusterInfo, haZooKeeperConnectionState: 'CONNECTED' } } },
      { info, conf: buildConf({ 'yarn.resourcemanager.ha.enabled': 'true' }) },
    ])('are unknown under high availability, even if no application was recovered: %#', (responses) => {
      const apps = buildApps({ startedTime: capturedAt - 5000, resourceRequests: [buildRequest([6 * GIB, 1], 7)] });
      expect(getAdvice({ ...FULL_CLUSTER, apps, ...responses }).advice.nodesToAdd).toBeNull();
    });

    const getAdviceAfterStart = (applicationAgeMs, history = EMPTY_HISTORY) => {
      const application = {
        startedTime: capturedAt - applicationAgeMs,
        resourceRequests: [buildRequest([6 * GIB, 1], 7)],
      };
      return getAdvice({ ...FULL_CLUSTER, info, apps: buildApps(application) }, { history });
    };

    test('are unknown if an application is older than that, and known if all are newer', () => {
      const failover = getAdviceAfterStart(60_000);
      expect(failover.advice.nodesToAdd).toBeNull();
      expect(failover.cluster.notes.map(({ kind }) => kind)).toContain('settling');
      expect(getAdviceAfterStart(10_000).advice.nodesToAdd).toBe(4);
    });

    test('stay unknown where the peak was first seen after the failover', () => {
      const history = { firstSeenAt: {}, peak: { total: { mem: 32 * GIB }, observedAt: capturedAt - 10_000 } };
      expect(getAdviceAfterStart(60_000, history).advice.nodesToAdd).toBeNull();
    });

    test('are known, and stay known, once the earlier size is reached', () => {
      const history = { firstSeenAt: {}, peak: { total: { mem: 32 * GIB }, observedAt: capturedAt - 30_000 } };
      const { advice, cluster } = getAdviceAfterStart(60_000, history);
      expect(advice.nodesToAdd).toBe(4);
      const next = computeNextHistory({ cluster, capture: { fetchedAt: capturedAt, history } });
      expect(getAdviceAfterStart(60_000, next).advice.nodesToAdd).toBe(4);
    });
  });
});

describe('demand', () => {
  test('rows for hosts and racks give locations and add no demand', () => {
    const anyNodeRequest = buildRequest([6 * GIB, 1], 7);
    const resourceRequests = [
      anyNodeRequest,
      { ...anyNodeRequest, resourceName: 'node-1', numContainers: 2 },
      { ...anyNodeRequest, resourceName: '/r1' },
    ];
    const { demands } = getAdvice({ ...FULL_CLUSTER, apps: buildApps({ resourceRequests }) });
    expect(demands).toMatchObject([
      {
        count: 7,
        locations: [
          { name: 'node-1', count: 2 },
          { name: '/r1', count: 7 },
        ],
        fitParams: { tenant: 'root.default', mem: '6GiB', count: '7' },
      },
    ]);
  });

  test('of applications that an ACL hides is still counted, under the queue', () => {
    const { demands, advice } = getAdvice({
      ...FULL_CLUSTER,
      apps: buildApps({ startedTime: 0, allocatedMB: 0, reservedMB: 0 }),
    });
    expect(demands).toMatchObject([{ tenant: 'root.default', shape: null, cause: { code: 'partition-full' } }]);
    expect(advice.scalable).toBe(42);
  });

  test('is dated from submission while accepted, and otherwise from when it was first seen', () => {
    const { cluster, demands } = getAdvice(FULL_CLUSTER);
    expect(demands[0].waitingSince).toBeNull();
    const history = { firstSeenAt: { [cluster.listOngoingConditions()[0]]: 5000 }, peak: null };
    expect(getAdvice(FULL_CLUSTER, { history }).demands[0]).toMatchObject({
      waitingSince: 5000,
      isWaitLowerBound: true,
    });
    const accepted = buildApps({ state: 'ACCEPTED', resourceRequests: [buildRequest([6 * GIB, 1], 7)] });
    expect(getAdvice({ ...FULL_CLUSTER, apps: accepted }).demands[0]).toMatchObject({
      waitingSince: 1000,
      isWaitLowerBound: false,
    });
  });

  test('that no limit holds is about to be scheduled, and needs no node', () => {
    const { demands, advice } = getAdvice({
      ...FULL_CLUSTER,
      nodes: buildNodes({ total: [64 * GIB, 16], used: [16 * GIB, 4], count: 2 }),
    });
    expect([demands[0].cause.code, advice.nodesToAdd]).toEqual(['scheduling', 0]);
  });
});
