/** The time-independent definition of the Mesos cluster: agents, their workloads, and quotas. */

import type { ResolvedOptions } from '../cluster.ts';
import { getRandom } from '../random.ts';
import { getNodeLocation, type NodeLocation, pickWeighted } from '../topology.ts';
import { addScalars, createScalars, type Reservation, type Scalars } from './resources.ts';
import { createFramework, FRAMEWORKS, type Framework, MASTER_ID, WORKLOADS, type Workload } from './workloads.ts';

/** An agent runs between `minTaskCount` and `maxTaskCount` tasks of `workload`, limited by its free resources. */
export type WorkloadAssignment = readonly [workload: Workload, minTaskCount: number, maxTaskCount: number];

interface AgentProfile {
  kind: string;
  pool: string;
  total: Scalars;
  assignments: WorkloadAssignment[];
  reservations?: Reservation[];
  condition?: 'offer-held' | 'draining' | 'deactivated' | 'maintenance';
  isRemote?: boolean;
}

export interface Agent extends AgentProfile, NodeLocation {
  index: number;
  id: string;
  reservations: Reservation[];
  /** An ordered list, because a name may repeat. */
  attributes: [name: string, value: string | number][];
}

export interface Quota {
  guarantee?: Partial<Scalars>;
  limit?: Partial<Scalars>;
}

export interface ClusterSpec {
  seed: number;
  /** The agent count divided by 100. */
  scale: number;
  agents: Agent[];
  frameworks: Framework[];
  quotas: Map<string, Quota>;
}

/** Memory is exhausted before CPUs. */
const COMPUTE_PROFILE: AgentProfile = {
  kind: 'compute-32',
  pool: 'general',
  total: createScalars(32, 62, 900),
  assignments: [
    [WORKLOADS.api, 1, 3],
    [WORKLOADS.transcode, 0, 5],
    [WORKLOADS.frontend, 1, 2],
  ],
};
const STANDARD_PROFILE: AgentProfile = {
  kind: 'standard-16',
  pool: 'general',
  total: createScalars(16, 62, 450),
  assignments: [
    [WORKLOADS.runner, 1, 1],
    [WORKLOADS.executor, 0, 2],
    [WORKLOADS.frontend, 2, 4],
    [WORKLOADS.report, 0, 1],
  ],
};
/** CPUs are exhausted before memory. */
const MEMORY_PROFILE: AgentProfile = {
  kind: 'memory-16',
  pool: 'general',
  total: createScalars(16, 126, 450),
  assignments: [
    [WORKLOADS.api, 3, 3],
    [WORKLOADS.sessions, 0, 3],
    [WORKLOADS.transcode, 1, 2],
    [WORKLOADS.frontend, 1, 2],
  ],
};
const STORAGE_PROFILE = { kind: 'storage-24', pool: 'storage', total: createScalars(24, 94, 4000) };

function createDynamicReservation(role: string, service: string, amount: Scalars, volumeGiB: number): Reservation {
  return { role, service, amount, principal: `${service}-operator`, volumeMiB: volumeGiB * 1024 };
}

const PROFILES: [number, AgentProfile][] = [
  [31, COMPUTE_PROFILE],
  [3, { ...COMPUTE_PROFILE, condition: 'maintenance' }],
  [21, STANDARD_PROFILE],
  [3, { ...STANDARD_PROFILE, condition: 'offer-held', assignments: [[WORKLOADS.topology, 2, 2]] }],
  [1, { ...STANDARD_PROFILE, condition: 'draining', assignments: [[WORKLOADS.api, 2, 2]] }],
  [
    1,
    {
      ...STANDARD_PROFILE,
      condition: 'deactivated',
      assignments: [
        [WORKLOADS.api, 3, 3],
        [WORKLOADS.frontend, 4, 4],
      ],
    },
  ],
  [2, { ...STANDARD_PROFILE, pool: 'burst', isRemote: true, assignments: [[WORKLOADS.report, 1, 7]] }],
  [16, MEMORY_PROFILE],
  [
    6,
    {
      ...STORAGE_PROFILE,
      reservations: [createDynamicReservation('data/cassandra', 'cassandra', createScalars(12, 56), 3000)],
      assignments: [
        [WORKLOADS.cassandra, 1, 1],
        [WORKLOADS.report, 1, 4],
      ],
    },
  ],
  [
    4,
    {
      ...STORAGE_PROFILE,
      reservations: [{ role: 'data/kafka', amount: createScalars(18, 72, 3000) }],
      assignments: [
        [WORKLOADS.broker, 2, 2],
        [WORKLOADS.report, 0, 2],
      ],
    },
  ],
  // An orphaned reservation: no framework is subscribed to its role.
  [
    2,
    {
      ...STORAGE_PROFILE,
      reservations: [createDynamicReservation('legacy-hdfs', 'hdfs', createScalars(16, 64), 2000)],
      assignments: [[WORKLOADS.report, 1, 3]],
    },
  ],
  [
    6,
    { kind: 'gpu-32', pool: 'gpu', total: createScalars(32, 254, 1800, 4), assignments: [[WORKLOADS.training, 2, 4]] },
  ],
  [
    4,
    {
      kind: 'edge-8',
      pool: 'edge',
      total: createScalars(8, 14, 100),
      reservations: [
        {
          role: 'edge',
          amount: createScalars(8, 14, 100),
          ports: [
            [80, 80],
            [443, 443],
          ],
        },
      ],
      assignments: [[WORKLOADS.balancer, 2, 4]],
    },
  ],
];

function buildAttributes(
  profile: AgentProfile,
  location: NodeLocation,
  index: number,
  options: ResolvedOptions,
): Agent['attributes'] {
  const random = getRandom(options.seed, index, 0);
  const vlan = 100 * (1 + (Number(location.rack.slice(1)) % 4));
  const attributes: Agent['attributes'] = [
    ['rack', location.rack],
    ['zone', location.zone],
    ['kind', profile.kind],
    ['os', random < 0.2 ? 'debian11' : 'debian12'],
    ['generation', 4 + Math.floor(random * 3)],
    ['vlans', `[${vlan}-${vlan + 15}]`],
    ['pool', profile.pool],
  ];
  if (profile.total.gpus > 0) attributes.push(['gpu_model', random < 0.5 ? 'a100' : 'h100']);
  for (let attributeIndex = attributes.length; attributeIndex < (options.attributes ?? 0); attributeIndex++) {
    attributes.push([
      `tag${attributeIndex}`,
      `v${Math.floor(getRandom(options.seed, index, attributeIndex) * attributeIndex)}`,
    ]);
  }
  if (profile.pool === 'general' && random > 0.8) attributes.push(['pool', 'ssd']);
  return attributes;
}

/** The frameworks' roles, the parent roles `batch` and `data`, and `legacy-hdfs`. */
const BUILT_IN_ROLE_COUNT = FRAMEWORKS.flatMap(({ roles }) => roles).length + 3;

/** Adds `roleCount` roles, each with a framework and small tasks. Some also get reservations or a quota. */
function addTeamRoles(spec: ClusterSpec, roleCount: number): void {
  const eligibleAgents = spec.agents.filter((agent) => agent.pool === 'general' && !agent.condition);
  const shape = createScalars(0.25, 0.5);
  for (let teamIndex = 0; teamIndex < roleCount; teamIndex++) {
    const role = `team-${String(teamIndex + 1).padStart(4, '0')}`;
    const framework = createFramework(spec.frameworks.length, `${role}-scheduler`, [role]);
    spec.frameworks.push(framework);
    if (teamIndex % 10 === 1) spec.quotas.set(role, { guarantee: { cpus: 2 }, limit: { cpus: spec.agents.length } });
    for (let index = teamIndex; index < eligibleAgents.length; index += roleCount) {
      const agent = eligibleAgents[index] as Agent;
      if (teamIndex % 4 === 0) agent.reservations = [{ role, amount: addScalars(createScalars(), shape, 2) }];
      agent.assignments = [[{ name: 'service', framework, role, shape }, 1, 1], ...agent.assignments];
    }
  }
}

export function buildMesosSpec(options: ResolvedOptions): ClusterSpec {
  const agents = Array.from({ length: options.nodes }, (_, index): Agent => {
    const profile = pickWeighted(PROFILES, index);
    const location = getNodeLocation('agent', index, options.nodes);
    if (profile.isRemote) Object.assign(location, { rack: 'cloud', zone: 'us-1a' });
    const attributes = buildAttributes(profile, location, index, options);
    return { reservations: [], ...profile, ...location, index, id: `${MASTER_ID}-S${index}`, attributes };
  });
  const scale = options.nodes / 100;
  const scaleAmount = (amount: number): number => Math.ceil(amount * scale);
  const runnerCount = agents.filter(({ assignments }) =>
    assignments.some(([workload]) => workload === WORKLOADS.runner),
  ).length;
  const quotas = new Map<string, Quota>([
    // The guarantee exceeds Spark's usage, so the allocator withholds the difference as quota headroom.
    ['analytics', { guarantee: { cpus: scaleAmount(240), mem: scaleAmount(640) * 1024 } }],
    // The child roles exceed this limit at peak load: the allocator enforces only a role's own quota.
    ['batch', { limit: { cpus: scaleAmount(460) } }],
    ['ci', { limit: { cpus: runnerCount * WORKLOADS.runner.shape.cpus } }],
    ['ml', { guarantee: { gpus: Math.floor(12 * scale) } }],
  ]);
  const spec = { seed: options.seed, scale, agents, frameworks: [...FRAMEWORKS], quotas };
  addTeamRoles(spec, (options.roles ?? 0) - BUILT_IN_ROLE_COUNT);
  return spec;
}
