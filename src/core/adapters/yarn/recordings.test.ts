import { describe, expect, test } from 'vitest';
import { ENDPOINTS } from './endpoints.ts';
import { replayRecording } from './testing/capture.ts';
import { buildProbeParams, buildReport, openSnapshot, parseCluster, queryFit } from './testing/queries.ts';
import { listRecordingNames, loadRecording } from './testing/recordings.ts';

const recordings = listRecordingNames().map((name) => [name, loadRecording(name)]);
const omitZeros = (resources) =>
  resources && Object.fromEntries(Object.entries(resources).filter(([, amount]) => amount !== 0));
const toNonZeroResources = (cluster, amounts) => omitZeros(cluster.resourceNames.toResources(amounts));

async function runProbes(recording, failingEndpoints) {
  const capture = await replayRecording(recording, failingEndpoints);
  return Promise.all(
    recording.probes.map(async (probe) => ({ probe, result: await queryFit(capture, buildProbeParams(probe)) })),
  );
}

describe.for(recordings)('%s', ([, recording]) => {
  const { internal } = recording;

  test("partitions equal the scheduler's internal state", async () => {
    const cluster = parseCluster(await replayRecording(recording));
    // Fair and FIFO ignore labels, though the ResourceManager keeps their names.
    const isPartitioned = recording.scenario.scheduler === 'capacity';
    for (const [name, expected] of Object.entries(internal.partitions).filter(
      ([name]) => isPartitioned || name === '',
    )) {
      const partition = cluster.partitions.find((candidate) => candidate.name === name);
      const sumFreeAmounts = (resource) =>
        Object.values(internal.nodes)
          .filter((node) => node.partition === name)
          .reduce((sum, node) => sum + Math.max(0, (node.total[resource] ?? 0) - (node.allocated[resource] ?? 0)), 0);
      const held = Object.entries(expected.reserved).map(([resource, amount]) => [
        resource,
        Math.min(amount, sumFreeAmounts(resource)),
      ]);
      expect({
        nodes: partition.nodeCount,
        total: toNonZeroResources(cluster, partition.total),
        allocated: toNonZeroResources(cluster, partition.allocated),
        pending: toNonZeroResources(cluster, partition.pending),
        held: toNonZeroResources(cluster, partition.held),
      }).toEqual({
        nodes: expected.nodes,
        total: expected.total,
        allocated: expected.allocated,
        pending: expected.pending,
        held: omitZeros(Object.fromEntries(held)),
      });
    }
  });

  test("queues equal the scheduler's internal state", async () => {
    const cluster = parseCluster(await replayRecording(recording));
    for (const [path, partitions] of Object.entries(internal.queues)) {
      const { partitions: partitionUsages } = cluster.tenants.find(({ name }) => name === path);
      for (const [partition, expected] of Object.entries(partitions)) {
        const {
          allocated = [],
          pending = [],
          guarantee = [],
        } = partitionUsages.find((partitionUsage) => partitionUsage.partition === partition) ?? {};
        expect([path, toNonZeroResources(cluster, allocated), toNonZeroResources(cluster, pending)]).toEqual([
          path,
          expected.allocated,
          expected.pending,
        ]);
        if (expected.guarantee && guarantee)
          expect([path, toNonZeroResources(cluster, guarantee)]).toEqual([path, expected.guarantee]);
      }
    }
  });

  test('each waiting application has its cause, and scalable and blocked add up to pending', async () => {
    const cluster = parseCluster(await replayRecording(recording));
    const { demands, scaling } = cluster.getPendingDemand();
    for (const { app, name, cause } of recording.waiting) {
      const causeCodes = demands.filter(({ id }) => id === app).map((demand) => demand.cause.code);
      expect([name, ...new Set(causeCodes)]).toEqual([name, cause]);
    }
    for (const { name, pending } of cluster.partitions) {
      const { scalable, blocked } = scaling.get(name);
      expect(pending.map((_, index) => (scalable[index] ?? 0) + (blocked[index] ?? 0))).toEqual(pending);
    }
  });

  test('the fit bounds contain the granted count', async () => {
    for (const { probe, result } of await runProbes(recording)) {
      expect(result.fitsAtLeast, JSON.stringify(probe)).toBeLessThanOrEqual(probe.granted);
      expect(result.fits, JSON.stringify(probe)).toBeGreaterThanOrEqual(probe.granted);
      if (probe.size) expect(omitZeros(result.shape)).toEqual(probe.size);
    }
  });

  test.for([['nodes'], ['scheduler'], ['apps'], ['scheduler', 'apps'], ['nodes', 'scheduler', 'apps']])(
    'without %s %s, a figure is right or unknown',
    async (failingEndpoints) => {
      const cluster = parseCluster(await replayRecording(recording, failingEndpoints));
      for (const { name, total, allocated, pending } of cluster.partitions) {
        const expected = internal.partitions[name] ?? { total: {}, allocated: {}, pending: {} };
        // A queue's pending figure includes a constrained request's allocated containers; the metrics give the pending two.
        const isFromMetrics =
          recording.scenario.name === 'node-states' && name === '' && failingEndpoints.includes('scheduler');
        const expectedFigures = isFromMetrics ? { ...expected, pending: { mem: 2 * 2048 } } : expected;
        for (const [key, amounts] of Object.entries({ total, allocated, pending })) {
          if (amounts)
            expect([name, key, toNonZeroResources(cluster, amounts).mem]).toEqual([
              name,
              key,
              expectedFigures[key].mem,
            ]);
        }
      }
    },
  );

  test('a scrubbed response parses like the raw one, and scrubbing is idempotent', async () => {
    const capture = await replayRecording(recording);
    const getRawText = (endpointName) =>
      Object.entries(recording.answers).find(
        ([path]) => path.split('?')[0] === ENDPOINTS[endpointName].path.split('?')[0],
      )[1];
    const raw = Object.fromEntries(
      Object.entries(capture.responses).map(([endpointName, result]) => [
        endpointName,
        { ...result, text: getRawText(endpointName) },
      ]),
    );
    const summarizeCapture = (candidate) => {
      const { cluster, formatter } = openSnapshot(candidate);
      const tenantsAndClients = [...cluster.tenants, ...(cluster.clients ?? [])];
      return [
        buildReport(candidate),
        tenantsAndClients.map(({ details }) => formatter.formatDetails(details)),
        cluster.getPendingDemand().demands?.map(({ explanation }) => formatter.formatLabel(explanation)),
      ];
    };
    expect(summarizeCapture(capture)).toEqual(summarizeCapture({ ...capture, responses: raw }));
    for (const [endpointName, { text }] of Object.entries(capture.responses))
      expect(ENDPOINTS[endpointName].scrub(text)).toBe(text);
  });
});

test('at least three probes in four are exact', async () => {
  const results = (await Promise.all(recordings.map(([, recording]) => runProbes(recording)))).flat();
  expect(results.length).toBeGreaterThanOrEqual(60);
  expect(results.filter(({ result }) => result.bound === 'exact').length / results.length).toBeGreaterThanOrEqual(0.75);
});
