/** The time-independent definition of the YARN cluster: nodes, labels, queues and applications. */

import type { ResolvedOptions } from '../cluster.ts';
import { getRandom } from '../random.ts';
import { getNodeLocation, type NodeLocation, pickWeighted } from '../topology.ts';
import { type AppSpec, buildBuiltInApps } from './app-specs.ts';
import { buildBuiltInQueues, createQueue, indexQueues, type Queue } from './queue-specs.ts';
import { createResource, type Resource } from './resources.ts';

interface NodeProfile {
  kind: string;
  label: string;
  total: Resource;
  state?: 'UNHEALTHY' | 'DECOMMISSIONED';
}

export interface Node extends NodeProfile, NodeLocation {
  os: string;
}

export interface ClusterSpec {
  nodes: Node[];
  /** Excludes the default partition. All labels are exclusive. */
  labels: string[];
  root: Queue;
  /** Keyed by queue path. */
  queues: Map<string, Queue>;
  apps: AppSpec[];
  hasGpus: boolean;
}

const WORKER_PROFILE: NodeProfile = { kind: 'worker-32', label: '', total: createResource(32, 124) };
const GPU_PROFILE: NodeProfile = { kind: 'gpu-32', label: 'gpu', total: createResource(32, 256, 4) };

const PROFILES: [number, NodeProfile][] = [
  [42, WORKER_PROFILE],
  [1, { ...WORKER_PROFILE, state: 'UNHEALTHY' }],
  [1, { ...WORKER_PROFILE, state: 'DECOMMISSIONED' }],
  [18, { kind: 'worker-48', label: '', total: createResource(48, 188) }],
  [18, { kind: 'memory-32', label: 'highmem', total: createResource(32, 256) }],
  [14, { ...WORKER_PROFILE, label: 'realtime' }],
  [6, GPU_PROFILE],
];

/** `arm64` has a queue and demand, but no node. */
const LABELS = ['highmem', 'realtime', 'gpu', 'arm64'];

function generateNames(prefix: string, count: number): string[] {
  return Array.from({ length: Math.max(0, count) }, (_, index) => `${prefix}-${String(index + 1).padStart(5, '0')}`);
}

/** Creates `queueCount` queues and assigns `labels` to them round-robin, each label to exactly one queue. */
function buildTeamQueues(labels: string[], queueCount: number): Queue[] {
  const teams = generateNames('team', Math.max(queueCount, labels.length > 0 ? 1 : 0)).map((name) =>
    createQueue(name, {}),
  );
  labels.forEach((label, index) => {
    teams[index % teams.length]?.capacities.set(label, [100, 100]);
  });
  return teams;
}

/** Creates demand above capacity for every fifth generated label, and `waitingAppCount` more applications there. */
function buildTeamApps(teams: Queue[], waitingAppCount: number, nodesPerLabel: number): AppSpec[] {
  const overloadedTargets = teams.flatMap(({ path, name, capacities }) =>
    [...capacities.keys()]
      .filter((label, index) => label !== '' && index % 5 === 1)
      .map((label) => ({ queue: path, user: name, label })),
  );
  const appDefaults = { type: 'SPARK', amResource: createResource(2, 8), shape: createResource(2, 8), phase: 0.3 };
  const defaultTarget = { queue: 'root.default', user: 'sandbox', label: '' };
  return [
    ...overloadedTargets.map((target) => ({
      ...appDefaults,
      ...target,
      name: 'team job',
      minContainers: 16 * nodesPerLabel,
      maxContainers: 24 * nodesPerLabel,
    })),
    ...generateNames('queued job', waitingAppCount).map((name, index) => {
      return {
        ...appDefaults,
        ...(overloadedTargets[index % overloadedTargets.length] ?? defaultTarget),
        name,
        minContainers: 4,
        maxContainers: 4,
        isScheduledLast: true,
      };
    }),
  ];
}

export function buildYarnSpec(options: ResolvedOptions): ClusterSpec {
  const generatedLabels = generateNames('pool', (options.partitions ?? 0) - LABELS.length - 1);
  // A third resource type would enlarge the `/scheduler` response, already tens of megabytes, by a third.
  const hasGpus = generatedLabels.length === 0;
  const builtInNodeCount = hasGpus ? options.nodes : Math.min(100, options.nodes);
  const nodes = Array.from({ length: options.nodes }, (_, index): Node => {
    const label = generatedLabels[(index - builtInNodeCount) % generatedLabels.length];
    const profile = label ? { ...WORKER_PROFILE, label } : pickWeighted(PROFILES, index);
    const os = getRandom(options.seed, index, 1) < 0.25 ? 'rocky8' : 'rocky9';
    const total = hasGpus ? profile.total : { ...profile.total, gpus: 0 };
    return { ...profile, ...getNodeLocation('worker', index, options.nodes), os, total };
  });

  const scale = builtInNodeCount / 100;
  const labels = [...LABELS, ...generatedLabels];
  const root = createQueue('root', {}, buildBuiltInQueues(scale));
  for (const label of ['', ...labels]) root.capacities.set(label, [100, 100]);
  const teams = buildTeamQueues(generatedLabels, (options.queues ?? 0) - indexQueues(root).size);
  root.children.push(...teams);
  const queues = indexQueues(root);

  const nodesPerLabel = Math.max(
    1,
    Math.ceil((options.nodes - builtInNodeCount) / Math.max(1, generatedLabels.length)),
  );
  const apps = [
    ...buildBuiltInApps(scale, options.seed, hasGpus),
    ...buildTeamApps(teams, options.waitingApps ?? 0, nodesPerLabel),
  ];
  return { nodes, labels, root, queues, apps, hasGpus };
}
