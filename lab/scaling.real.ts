import { expect, onTestFinished, test } from 'vitest';
import { Cluster } from './cluster.ts';
import { sumUnplaceableMem } from './pending-requests.ts';
import { loadScenario } from './scenarios/index.ts';
import { generateOverloadedScenario, listSeeds } from './scenarios/random.ts';
import { omitZeros, runReportCommand } from './vacancy-client.ts';

/** Each is a scenario, the partition that lacks room, and whether all its pending containers have one shape. */
const CASES = [
  ['wait-partition-full', '', true],
  ['wait-label-full', 'fast', true],
  ['wait-fragmented', '', true],
  ['wait-guarantee-lent', '', true],
  ['wait-no-node', 'ssd', true],
  ['fair-full', '', true],
  ['fifo-full', '', true],
  ['scale-awkward-shape', '', true],
  ['scale-gpus', 'gpu', true],
  ['scale-under-a-share', '', true],
  ['scale-mixed-shapes', '', false],
] as const;

const reportPartitions = async (cluster) => (await runReportCommand(['--yarn', cluster.url])).partitions;

async function startCluster(scenario) {
  const cluster = await Cluster.start(scenario);
  onTestFinished(() => cluster.stop());
  return cluster;
}

async function getPendingMem(cluster, partitionName) {
  return (await cluster.getInternalState()).partitions[partitionName].pending.mem ?? 0;
}

/**
 * Verifies `nodesToAdd` and `nodesToLiftLimits`. With one shape both are minimal, so one node fewer must not suffice.
 * Each holds for the reported state, so where they differ the second is verified on a restarted cluster: nodes added
 * earlier leave fragments, on which the scheduler makes reservations that count against a queue's maximum (busy-101).
 */
async function verifyRecommendedNodeCounts(initialCluster, partition, hasOneShape) {
  const { name, nodesToAdd, nodesToLiftLimits, nodeShape } = partition;
  const blockedMem = omitZeros(partition.pendingBlocked).mem ?? 0;
  const addNodes = (cluster, hostPrefix, count) =>
    cluster.applyStep({ nodes: hostPrefix, count, size: nodeShape, label: name || undefined });
  const verifyNodeCount = async (cluster, nodeCount, measureFunctions) => {
    const formatLabel = (measureMem, count) => `${measureMem.name} in "${name}" with ${count} more nodes`;
    if (nodeCount > 0) {
      await addNodes(cluster, 'added', nodeCount - 1);
      for (const measureMem of hasOneShape ? measureFunctions : []) {
        expect(await measureMem(cluster, name), formatLabel(measureMem, nodeCount - 1)).toBeGreaterThan(blockedMem);
      }
      await addNodes(cluster, 'last', 1);
    }
    for (const measureMem of measureFunctions) {
      expect(await measureMem(cluster, name), formatLabel(measureMem, nodeCount)).toBeLessThanOrEqual(blockedMem);
    }
  };
  expect(nodesToLiftLimits).toBeGreaterThanOrEqual(Math.max(nodesToAdd, 1));

  let cluster = initialCluster;
  if (nodesToAdd === nodesToLiftLimits) {
    await verifyNodeCount(cluster, nodesToAdd, [sumUnplaceableMem, getPendingMem]);
  } else {
    await verifyNodeCount(cluster, nodesToAdd, [sumUnplaceableMem]);
    if (nodesToAdd > 0) cluster = await startCluster(cluster.scenario);
    await verifyNodeCount(cluster, nodesToLiftLimits, [getPendingMem]);
  }
  await addNodes(cluster, 'surplus', nodesToLiftLimits + 5);
  expect(await getPendingMem(cluster, name), `pendingBlocked in "${name}", with surplus nodes`).toBe(blockedMem);
}

/**
 * Moves all container requests after the last submission. An ApplicationMaster that started only on the added nodes
 * would send requests that were not visible when the advice was computed.
 */
function deferContainerRequests(scenario) {
  const steps = scenario.steps.map((step) => ('app' in step ? { ...step, asks: [] } : step));
  const requestSteps = scenario.steps.flatMap((step) => ('app' in step ? [{ grow: step.app, asks: step.asks }] : []));
  return { ...scenario, steps: [...steps, ...requestSteps] };
}

test.for(CASES)(
  'the node advice for %s holds on the live scheduler',
  async ([scenarioName, partitionName, hasOneShape]) => {
    const cluster = await startCluster(await loadScenario(scenarioName));
    const partition = (await reportPartitions(cluster)).find(({ name }) => name === partitionName);
    expect(partition.nodesToAdd).toBeGreaterThan(0);
    await verifyRecommendedNodeCounts(cluster, partition, hasOneShape);
  },
);

test.for(['active-users', 'fair-waiting'])(
  'nodesToAdd is 0 in %s, where only a limit blocks demand',
  async (scenarioName) => {
    const cluster = await startCluster(await loadScenario(scenarioName));
    const [partition] = await reportPartitions(cluster);
    expect(partition.nodesToAdd).toBe(0);
    await verifyRecommendedNodeCounts(cluster, partition, false);
  },
);

/** A known limitation: as the user limit rises, the scheduler spends it on reservations that no response predicts. */
const SEED_WITH_RESERVATIONS_AT_USER_LIMIT = 104;
const MAX_SCALING_STEPS = 10;

test('where new reservations use up a user limit, repeating the advice allocates the rest', async () => {
  const scenario = await generateOverloadedScenario(SEED_WITH_RESERVATIONS_AT_USER_LIMIT);
  const cluster = await startCluster(deferContainerRequests(scenario));
  let [{ nodesToLiftLimits, nodeShape }] = await reportPartitions(cluster);
  let stepCount = 0;
  for (; nodesToLiftLimits > 0 && stepCount < MAX_SCALING_STEPS; stepCount++) {
    await cluster.applyStep({ nodes: `step-${stepCount}`, count: nodesToLiftLimits, size: nodeShape });
    const { pending, reserved } = (await cluster.getInternalState()).partitions[''];
    expect(pending.mem ?? 0).toBeLessThanOrEqual(reserved.mem ?? 0);
    [{ nodesToLiftLimits, nodeShape }] = await reportPartitions(cluster);
  }
  expect((await cluster.getInternalState()).partitions[''].pending, `after ${stepCount} steps`).toEqual({});
});

const singleStepSeeds = listSeeds().filter((seed) => seed !== SEED_WITH_RESERVATIONS_AT_USER_LIMIT);

test.for(singleStepSeeds)('the node advice for busy-%i holds on the live scheduler', async (seed, { skip }) => {
  const scenario = deferContainerRequests(await generateOverloadedScenario(seed));
  const cluster = await startCluster(scenario);
  const partition = (await reportPartitions(cluster)).find(({ nodesToLiftLimits }) => nodesToLiftLimits !== 0);
  skip(!partition, 'no partition needs nodes');
  const shapes = scenario.steps
    .flatMap((step) => step.asks ?? [])
    .filter(({ label = '' }) => label === partition.name)
    .map(({ shape }) => JSON.stringify(shape));
  await verifyRecommendedNodeCounts(cluster, partition, new Set(shapes).size === 1);
});
