/** Runs a scenario and maps the results to the stored keys of a recording. */
import { isDeepStrictEqual } from 'node:util';
import type { InternalState, ProbeResult, Recording } from '../src/core/adapters/yarn/testing/recordings.ts';
import type { Probe, Scenario } from '../src/core/adapters/yarn/testing/scenario.ts';
import { Cluster } from './cluster.ts';
import { fetchResponses } from './responses.ts';

const PROBE_APPLICATION = 'probe';
const NEW_USER = 'newcomer';

type PendingApplications = Recording['waiting'];

/** Compares applications by order, since their ids contain the ResourceManager's start time. */
function isSameState(left: InternalState, right: InternalState): boolean {
  return isDeepStrictEqual({ ...left, apps: Object.values(left.apps) }, { ...right, apps: Object.values(right.apps) });
}

/** Requests more containers than the whole cluster could hold, and counts those that the scheduler allocates. */
async function runProbe(cluster: Cluster, probe: Probe, state: InternalState): Promise<ProbeResult> {
  const totalMemMiB = Object.values(state.nodes).reduce((sum, node) => sum + (node.total.mem ?? 0), 0);
  const requestedCount = Math.ceil(totalMemMiB / (probe.shape.mem || 128)) + 2;
  const asks = [{ count: requestedCount, shape: probe.shape, label: probe.partition }];
  const app = probe.through ?? PROBE_APPLICATION;
  const initialCount = probe.through ? (await cluster.getApplicationStatus(app)).containers.length : 0;
  await cluster.applyStep(
    probe.through ? { grow: app, asks } : { app, queue: probe.queue, user: probe.user ?? NEW_USER, asks },
  );
  const status = await cluster.getApplicationStatus(app);
  const containers = status.containers.slice(initialCount);
  const defaultLabel = cluster.scenario.capacity?.[`${probe.queue}.default-node-label-expression`];
  const requestedPartition = probe.partition ?? defaultLabel ?? '';
  if (!probe.through) await cluster.applyStep({ kill: app });
  return {
    ...probe,
    asked: requestedCount,
    granted: containers.length,
    borrowed: containers.filter(({ host }) => state.nodes[host]?.partition !== requestedPartition).length,
    size: containers[0]?.size,
    rejected: status.rejectionMessage,
  };
}

/** Lists the applications whose step has `waits`. Throws if one has nothing pending, or if any was rejected. */
async function listPendingApplications(cluster: Cluster, state: InternalState): Promise<PendingApplications> {
  const applications: PendingApplications = [];
  for (const step of cluster.scenario.steps) {
    if (!('app' in step || 'grow' in step)) continue;
    const name = 'app' in step ? step.app : step.grow;
    const errorPrefix = `Scenario ${cluster.scenario.name}: application ${name}`;
    const { id, rejectionMessage } = await cluster.getApplicationStatus(name);
    if (!id || rejectionMessage) throw new Error(`${errorPrefix} was rejected: ${rejectionMessage}`);
    if (!step.waits) continue;
    if (state.apps[id]?.pendingContainers === 0) {
      throw new Error(`${errorPrefix} has "waits: ${step.waits}", but no pending containers.`);
    }
    applications.push({ app: id, name, cause: step.waits });
  }
  return applications;
}

/**
 * Starts `scenario`, records the responses, calls `inspectCluster` on the live cluster, and runs the probes.
 * Each probe starts from the recorded state: if the previous probe changed it, the cluster is restarted.
 */
export async function runExperiment(
  scenario: Scenario,
  hadoopVersion: string,
  inspectCluster?: (url: string, pendingApplications: PendingApplications) => Promise<void>,
): Promise<Recording> {
  let cluster = await Cluster.start(scenario, { hadoopVersion });
  try {
    const state = await cluster.getInternalState();
    const { bodies, failures } = await fetchResponses(cluster.url);
    const pendingApplications = await listPendingApplications(cluster, state);
    await inspectCluster?.(cluster.url, pendingApplications);
    const probes: ProbeResult[] = [];
    for (const probe of scenario.probes ?? []) {
      if (!isSameState(await cluster.getInternalState(), state)) {
        await cluster.stop();
        cluster = await Cluster.start(scenario, { hadoopVersion });
        if (!isSameState(await cluster.getInternalState(), state)) {
          throw new Error(`Scenario ${scenario.name} is not deterministic: its state differs after a restart.`);
        }
      }
      probes.push(await runProbe(cluster, probe, state));
    }
    return {
      hadoop: hadoopVersion,
      scenario,
      answers: bodies,
      failures,
      internal: state,
      probes,
      waiting: pendingApplications,
    };
  } finally {
    await cluster.stop();
  }
}
