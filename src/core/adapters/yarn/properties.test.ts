import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError, MissingDataError, ResponseError } from '../../model/errors.ts';
import { createCapture, replayRecording } from './testing/capture.ts';
import { buildReport, parseCluster, queryFit, querySummary } from './testing/queries.ts';
import { loadRecording } from './testing/recordings.ts';
import {
  buildApps,
  buildCapacityScheduler,
  buildConf,
  buildNodes,
  buildQueue,
  buildRequest,
} from './testing/responses.ts';

const RUN_OPTIONS = { seed: 20, numRuns: 150 };
const PARTITIONS = ['', 'red', 'blue'];
const QUEUES = ['a', 'b', 'c'];

const percent = fc.integer({ min: 0, max: 100 });
const containerSize = fc
  .tuple(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 4 }))
  .map(([gib, cpus]) => [gib * 1024, cpus]);
const containerSpec = fc.record({
  size: containerSize,
  queue: fc.constantFrom(...QUEUES),
  user: fc.constantFrom('ana', 'ben'),
});

const clusterArbitrary = fc.record({
  isDominant: fc.boolean(),
  isLabelShared: fc.boolean(),
  nodes: fc.array(
    fc.record({
      total: fc.tuple(fc.constantFrom(8192, 15000, 32768), fc.constantFrom(4, 8, 16)),
      label: fc.constantFrom(...PARTITIONS),
      state: fc.constantFrom('RUNNING', 'RUNNING', 'RUNNING', 'DECOMMISSIONING', 'LOST'),
      running: fc.array(containerSpec, { maxLength: 6 }),
    }),
    { maxLength: 8 },
  ),
  limits: fc.tuple(
    ...QUEUES.map(() => fc.record({ maximum: percent, factor: fc.constantFrom(-1, 0.5, 1, 2), percent })),
  ),
  waiting: fc.array(
    fc.record({
      container: containerSpec,
      partition: fc.constantFrom(...PARTITIONS),
      count: fc.integer({ min: 1, max: 30 }),
      isReserved: fc.boolean(),
    }),
    {
      maxLength: 4,
    },
  ),
});

const sumSizes = (sizes) => sizes.reduce(([mem, cpus], size) => [mem + size[0], cpus + size[1]], [0, 0]);

/** Returns responses whose nodes, queues and applications are consistent. */
function buildResponses(spec) {
  const nodeSpecs = spec.nodes.map((node) => {
    const running = [];
    for (const entry of node.state === 'LOST' ? [] : node.running) {
      const [mem, cpus] = sumSizes([...running, entry].map(({ size }) => size));
      if (mem <= node.total[0] && (!spec.isDominant || cpus <= node.total[1])) running.push(entry);
    }
    return { ...node, running, used: sumSizes(running.map(({ size }) => size)) };
  });
  const sumUsage = (partition, predicate) =>
    sumSizes(
      nodeSpecs
        .filter(({ label }) => label === partition)
        .flatMap(({ running }) => running.filter(predicate).map(({ size }) => size)),
    );
  const queues = QUEUES.map((name, index) => {
    const { maximum, factor, percent } = spec.limits[index];
    const partitionSpecs = PARTITIONS.map((partition) => {
      const waiting = spec.waiting.filter((entry) => entry.container.queue === name && entry.partition === partition);
      const reserved = sumSizes(waiting.filter(({ isReserved }) => isReserved).map(({ container }) => container.size));
      const pending = sumSizes(waiting.map(({ container, count }) => container.size.map((amount) => amount * count)));
      const used = sumSizes([reserved, sumUsage(partition, (entry) => entry.queue === name)]);
      return [partition, { capacity: Math.min(33, maximum), maximum, used, reserved, pending }];
    });
    const users = ['ana', 'ben'].map((user) => {
      const isOwnContainer = (entry) => entry.queue === name && entry.user === user;
      return [
        user,
        {
          used: sumUsage('', isOwnContainer),
          isActive: spec.waiting.some(({ container }) => isOwnContainer(container)),
        },
      ];
    });
    const queueFields = { userLimitFactor: factor, userLimit: percent, nodeLabels: name === 'c' ? ['red'] : ['*'] };
    return buildQueue(name, Object.fromEntries(partitionSpecs), { ...queueFields, users: Object.fromEntries(users) });
  });
  return {
    conf: buildConf({ 'yarn.scheduler.capacity.resource-calculator': spec.isDominant ? 'Dominant' : 'Default' }),
    labels: {
      nodeLabelInfo: [
        { name: 'red', exclusivity: !spec.isLabelShared },
        { name: 'blue', exclusivity: true },
      ],
    },
    nodes: buildNodes(...nodeSpecs),
    scheduler: buildCapacityScheduler(...queues),
    apps: buildApps(
      ...spec.waiting.map(({ container, partition, count }) => ({
        queue: container.queue,
        user: container.user,
        resourceRequests: [buildRequest(container.size, count, partition)],
      })),
    ),
  };
}

function expectAccountTotal(account, total) {
  for (const resource of ['cpus', 'mem']) {
    const amounts = account.map(({ amount }) => amount[resource] ?? 0);
    expect(Math.min(...amounts)).toBeGreaterThanOrEqual(0);
    expect(amounts.reduce((sum, amount) => sum + amount, 0)).toBeCloseTo(total[resource], 3);
  }
}

test("a queue's account adds up, has no negative line, and offers what its row does", async () => {
  await fc.assert(
    fc.asyncProperty(clusterArbitrary, async (spec) => {
      const capture = createCapture(buildResponses(spec));
      const report = buildReport(capture);
      for (const { name, offerable } of [{ offerable: report.offerable }, ...report.tenants]) {
        const summary = await querySummary(capture, name);
        expectAccountTotal(summary.account, report.total);
        expect([name, summary.offerable]).toEqual([name, offerable]);
      }
    }),
    RUN_OPTIONS,
  );
});

test('the account of a fit adds up, and no more fit than the running nodes hold', async () => {
  await fc.assert(
    fc.asyncProperty(
      clusterArbitrary,
      containerSpec,
      fc.constantFrom(...PARTITIONS),
      async (spec, { size, queue, user }, partition) => {
        const responses = buildResponses(spec);
        const capture = createCapture(responses);
        const params = {
          tenant: queue,
          user,
          partition: partition || '(default)',
          mem: String(size[0]),
          cpus: String(size[1]),
        };
        const { account, fits } = await queryFit(capture, params);
        expectAccountTotal(account, buildReport(capture).total);
        const running = responses.nodes.nodes.node.filter(({ state }) => state === 'RUNNING');
        expect(fits).toBeLessThanOrEqual(
          running.reduce((sum, node) => sum + Math.floor(node.availableResource.memory / size[0]), 0),
        );
      },
    ),
    RUN_OPTIONS,
  );
});

test('pending is scalable plus blocked, and with the nodes to add no more are needed', async () => {
  await fc.assert(
    fc.property(clusterArbitrary, (spec) => {
      const cluster = parseCluster(createCapture(buildResponses({ ...spec, waiting: spec.waiting.slice(0, 1) })));
      for (const { name, pending } of cluster.partitions) {
        const { scalable, blocked, nodesToAdd, nodeShape } = cluster.getPendingDemand().scaling.get(name);
        expect(Math.min(0, ...scalable, ...blocked)).toBe(0);
        expect((scalable[1] ?? 0) + (blocked[1] ?? 0)).toBe(pending[1] ?? 0);
        if (!nodesToAdd || nodesToAdd > 500) continue;
        const template = cluster.nodes.find(
          (node) => node.partition === name && node.total.join() === nodeShape.join(),
        );
        const countNodesStillNeeded = (count) =>
          cluster.applyChange({ add: { template, count } }).getPendingDemand().scaling.get(name).nodesToAdd;
        expect(countNodesStillNeeded(nodesToAdd)).toBe(0);
        expect(countNodesStillNeeded(nodesToAdd - 1)).toBeGreaterThan(0);
      }
    }),
    RUN_OPTIONS,
  );
});

function listJsonPaths(value, path = []) {
  const childPaths =
    value && typeof value === 'object'
      ? Object.keys(value).flatMap((key) => listJsonPaths(value[key], [...path, key]))
      : [];
  return [path, ...childPaths];
}

test.for(['gpus', 'labels', 'fair-waiting', 'fifo-full', 'report-am-limit'])(
  'any value in any field of %s gives figures or a clear error',
  async (name) => {
    const { responses } = await replayRecording(loadRecording(name));
    const parseBodies = () =>
      Object.fromEntries(Object.entries(responses).map(([endpointName, { text }]) => [endpointName, JSON.parse(text)]));
    const paths = listJsonPaths(parseBodies()).filter((path) => path.length > 1);
    const unexpectedValue = fc.constantFrom(
      undefined,
      null,
      '',
      'NaN',
      'INF',
      '__proto__',
      -1,
      0,
      0.5,
      2 ** 31 - 1,
      2 ** 63,
      1e308,
      true,
      [],
      {},
      [{}],
    );
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.noBias(fc.nat(paths.length - 1)), unexpectedValue), { minLength: 1, maxLength: 12 }),
        async (edits) => {
          const bodies = parseBodies();
          for (const [index, value] of edits) {
            const container = paths[index].slice(0, -1).reduce((inner, key) => inner?.[key], bodies);
            if (container && typeof container === 'object') container[paths[index].at(-1)] = structuredClone(value);
          }
          try {
            const capture = createCapture(bodies);
            const report = buildReport(capture);
            expect(JSON.stringify([report.partitions, report.tenants])).not.toMatch(/:-\d/);
            const tenant = parseCluster(capture).tenants.find(({ acceptsTasks }) => acceptsTasks)?.name;
            expect((await queryFit(capture, { tenant, mem: '2048' })).fits).toBeGreaterThanOrEqual(0);
          } catch (error) {
            if (![ResponseError, MissingDataError, InputError].some((kind) => error instanceof kind)) throw error;
          }
        },
      ),
      RUN_OPTIONS,
    );
  },
);
