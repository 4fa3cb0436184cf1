/** Responses that the lab's releases do not give, with figures computed by hand. */
import { expect, test } from 'vitest';
import { createCapture } from './testing/capture.ts';
import { buildReport, queryFit } from './testing/queries.ts';
import {
  buildApps,
  buildCapacityScheduler,
  buildConf,
  buildFairScheduler,
  buildNodes,
  buildQueue,
  buildResource,
} from './testing/responses.ts';

const TASK = { tenant: 'a', cpus: '1', mem: '1024' };
const TWO_NODES = buildNodes({ total: [16384, 4], used: [4096, 4], count: 2 });
const buildFairSchedulerWith = (queueFields) =>
  buildFairScheduler([32768, 8], {
    queueName: 'root.a',
    numActiveApps: 1,
    usedResources: buildResource([8192, 8]),
    ...queueFields,
  });
const buildLegacyScheduler = (queueFields) =>
  buildCapacityScheduler({ queueName: 'a', absoluteCapacity: 50, absoluteMaxCapacity: 50, ...queueFields });
const getQueueReport = (capture) => buildReport(capture).tenants.find(({ name }) => name === 'root.a');

test('before 2.9 a request names its vcores virtualCores and wraps its priority', () => {
  const capability = { memory: 1024, virtualCores: 2 };
  const resourceRequests = [{ capability, priority: { priority: 0 }, numContainers: 10, resourceName: '*' }];
  const pendingApps = buildApps({ queue: 'root.a', resourceRequests });
  const report = buildReport(
    createCapture({ nodes: TWO_NODES, conf: buildConf(), scheduler: buildFairSchedulerWith({}), apps: pendingApps }),
  );
  expect(report.partitions[0]).toMatchObject({ pending: { cpus: 20, mem: 10240 }, nodesToAdd: 5 });
});

test("before 2.8 a queue's use of a label is unknown, not zero", () => {
  const labelledNodes = buildNodes({ total: [16384, 8] }, { total: [16384, 8], used: [8192, 4], label: 'gpu' });
  const getQueueWithLabels = (nodeLabels) =>
    getQueueReport(
      createCapture({
        nodes: labelledNodes,
        scheduler: buildLegacyScheduler({ nodeLabels, resourcesUsed: buildResource([0, 0]) }),
      }),
    );
  expect(getQueueWithLabels(['gpu']).allocated).toBeNull();
  expect(getQueueWithLabels([]).allocated).toEqual({ cpus: 0, mem: 0 });
});

test('a queue that shows no use has an unknown one, and its fit is a bound', async () => {
  const capture = createCapture({ nodes: TWO_NODES, conf: buildConf(), scheduler: buildLegacyScheduler({}) });
  expect(getQueueReport(capture).allocated).toBeNull();
  expect((await queryFit(capture, TASK)).bound).toBe('upTo');
});

test('overcommitted vcores make the calculator that /conf names uncertain', async () => {
  const capture = createCapture({
    nodes: buildNodes({ total: [16384, 4], used: [6144, 6], count: 2 }),
    conf: buildConf({ 'yarn.scheduler.capacity.resource-calculator': 'DominantResourceCalculator' }),
    scheduler: buildCapacityScheduler(buildQueue('a', { '': { capacity: 100, used: [12288, 12] } })),
  });
  expect(await queryFit(capture, TASK)).toMatchObject({ fits: 20, bound: 'upTo' });
});

test("applications that have yet to start may fill a Fair queue's count", async () => {
  const largeNode = buildNodes({ total: [32768, 32], used: [8192, 8] });
  const metrics = { clusterMetrics: { pendingMB: 0, pendingVirtualCores: 0, containersPending: 0 } };
  const getFitBound = async (numPendingApps) =>
    (
      await queryFit(
        createCapture({
          nodes: largeNode,
          conf: buildConf(),
          metrics,
          scheduler: buildFairSchedulerWith({ maxApps: 2, numPendingApps }),
        }),
        TASK,
      )
    ).bound;
  expect([await getFitBound(0), await getFitBound(1)]).toEqual(['exact', 'upTo']);
});

test("Fair's demand gives no pending amount once it is capped at the cluster's size", () => {
  const clusterTotal = buildResource([32768, 8]);
  const scheduler = buildFairSchedulerWith({ maxResources: clusterTotal, demandResources: clusterTotal });
  expect(getQueueReport(createCapture({ nodes: TWO_NODES, scheduler })).pending).toBeNull();
});
