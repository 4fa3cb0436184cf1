import type { Scenario } from '../../src/core/adapters/yarn/testing/scenario.ts';
import {
  buildAmounts,
  buildApplication,
  buildLabelProperties,
  buildQueueProperties,
  DOMINANT_CALCULATOR,
  GPU_RESOURCE_TYPE,
  LARGE_MAXIMUM_ALLOCATION,
  NO_AM_LIMIT,
  NO_USER_LIMIT,
  prefixKeys,
  SINGLE_QUEUE,
} from './builders.ts';

const queue = 'root.default';

function buildCalculatorScenario(name: string, about: string, properties: Scenario['capacity']): Scenario {
  return {
    name,
    about,
    scheduler: 'capacity',
    capacity: { ...SINGLE_QUEUE, ...properties },
    steps: [
      { nodes: 'wide', count: 2, size: buildAmounts(16, 16) },
      { nodes: 'deep', count: 2, size: buildAmounts(4, 48) },
      buildApplication('etl', queue, 'ana', 6, buildAmounts(2, 3)),
    ],
    probes: [
      buildAmounts(4, 2),
      buildAmounts(1, 7),
      { cpus: 0, mem: 1500 },
      buildAmounts(5, 1),
      buildAmounts(1, 9),
    ].map((shape) => ({ queue, shape })),
  };
}

/** The Capacity Scheduler's rules for fit. */
export const CAPACITY_SCENARIOS: Scenario[] = [
  buildCalculatorScenario(
    'memory-calculator',
    'DefaultResourceCalculator: only memory counts, and each container is accounted as one vcore.',
    {},
  ),
  buildCalculatorScenario(
    'dominant-calculator',
    'DominantResourceCalculator: every resource counts.',
    DOMINANT_CALCULATOR,
  ),
  {
    name: 'labels',
    about:
      'An exclusive label, a non-exclusive one with containers from the default partition, and queues with different access.',
    scheduler: 'capacity',
    labels: { gpu: 'exclusive', ssd: 'shared' },
    capacity: {
      ...NO_AM_LIMIT,
      ...buildQueueProperties({
        root: { ...buildLabelProperties('gpu', 100), ...buildLabelProperties('ssd', 100) },
        'root.batch': { capacity: 50, 'accessible-node-labels': ' ', ...NO_USER_LIMIT },
        'root.db': {
          capacity: 25,
          'accessible-node-labels': 'ssd,gpu',
          ...buildLabelProperties('ssd', 100),
          ...buildLabelProperties('gpu', 25, 50),
          ...NO_USER_LIMIT,
        },
        'root.ml': {
          capacity: 25,
          'accessible-node-labels': 'gpu',
          'default-node-label-expression': 'gpu',
          ...buildLabelProperties('gpu', 75),
          ...NO_USER_LIMIT,
        },
      }),
    },
    steps: [
      { nodes: 'node', count: 2, size: buildAmounts(8, 16), rack: '/r1' },
      { nodes: 'gpu', count: 2, size: buildAmounts(16, 64), label: 'gpu', rack: '/r2' },
      { nodes: 'ssd', count: 2, size: buildAmounts(8, 32), label: 'ssd', rack: '/r2' },
      buildApplication('store', 'root.db', 'ben', 2, buildAmounts(1, 6), { label: 'ssd' }),
      buildApplication('train', 'root.ml', 'cy', 3, buildAmounts(2, 8)),
      buildApplication('etl', 'root.batch', 'ana', 18, buildAmounts(1, 2)),
    ],
    probes: [
      { queue: 'root.batch', shape: buildAmounts(1, 4) },
      { queue: 'root.batch', partition: 'gpu', shape: buildAmounts(1, 4) },
      { queue: 'root.db', partition: 'ssd', shape: buildAmounts(1, 5) },
      { queue: 'root.db', partition: 'gpu', shape: buildAmounts(1, 8) },
      { queue: 'root.ml', shape: buildAmounts(1, 8) },
      { queue: 'root.ml', partition: 'ssd', shape: buildAmounts(1, 1) },
    ],
  },
  {
    name: 'borrowing',
    about:
      "Allocations on a non-exclusive label exceed the queue's maximum and user limit; a label with no configured capacity allocates nothing.",
    scheduler: 'capacity',
    labels: { spot: 'shared', unset: 'exclusive' },
    capacity: {
      ...NO_AM_LIMIT,
      ...buildQueueProperties({
        root: buildLabelProperties('spot', 100),
        'root.small': { capacity: 25, 'maximum-capacity': 25, ...buildLabelProperties('spot', 10, 10) },
        'root.large': { capacity: 75, ...buildLabelProperties('spot', 90) },
      }),
    },
    steps: [
      { nodes: 'node', count: 2, size: buildAmounts(8, 16) },
      { nodes: 'spot', count: 3, size: buildAmounts(8, 20), label: 'spot' },
      { nodes: 'unset', count: 1, size: buildAmounts(8, 16), label: 'unset' },
    ],
    probes: [
      { queue: 'root.small', shape: buildAmounts(1, 2) },
      { queue: 'root.small', partition: 'spot', shape: buildAmounts(1, 2) },
      { queue: 'root.large', shape: buildAmounts(1, 3) },
      { queue: 'root.large', partition: 'spot', shape: buildAmounts(1, 2) },
      { queue: 'root.large', partition: 'unset', shape: buildAmounts(1, 2) },
    ],
  },
  {
    name: 'gpus',
    about: 'GPUs on a label, and a custom resource with a unit on the default partition.',
    scheduler: 'capacity',
    site: LARGE_MAXIMUM_ALLOCATION,
    resourceTypes: {
      'yarn.resource-types': `${GPU_RESOURCE_TYPE['yarn.resource-types']},scratch`,
      'yarn.resource-types.scratch.units': 'Gi',
    },
    labels: { gpu: 'exclusive' },
    capacity: {
      ...NO_AM_LIMIT,
      ...DOMINANT_CALCULATOR,
      ...buildQueueProperties({
        root: buildLabelProperties('gpu', 100),
        'root.research': { capacity: 50, ...buildLabelProperties('gpu', 75), ...NO_USER_LIMIT },
        'root.students': { capacity: 50, ...buildLabelProperties('gpu', 25, 25), ...NO_USER_LIMIT },
      }),
    },
    steps: [
      { nodes: 'node', count: 2, size: buildAmounts(16, 32, { scratch: 100 }) },
      { nodes: 'gpu', count: 4, size: buildAmounts(32, 128, { gpus: 4 }), label: 'gpu' },
      buildApplication('train', 'root.research', 'ana', 3, buildAmounts(4, 16, { gpus: 2 }), { label: 'gpu' }),
      {
        ...buildApplication('thesis', 'root.students', 'ben', 3, buildAmounts(2, 8, { gpus: 3 }), { label: 'gpu' }),
        waits: 'queue-maximum',
      },
    ],
    probes: [
      { queue: 'root.research', partition: 'gpu', shape: buildAmounts(2, 8, { gpus: 1 }) },
      { queue: 'root.research', partition: 'gpu', shape: buildAmounts(2, 8, { gpus: 2 }) },
      { queue: 'root.research', partition: 'gpu', shape: buildAmounts(8, 8) },
      { queue: 'root.research', partition: 'gpu', shape: buildAmounts(1, 1, { gpus: 5 }) },
      { queue: 'root.students', partition: 'gpu', shape: buildAmounts(1, 4, { gpus: 1 }) },
      { queue: 'root.research', shape: buildAmounts(1, 1, { gpus: 1 }) },
      { queue: 'root.research', shape: buildAmounts(1, 1, { scratch: 30 }) },
    ],
  },
  {
    name: 'nested-queues',
    about: 'Three levels of maxima, two leaves of one short name, and a queue with its own maximum allocation.',
    scheduler: 'capacity',
    site: LARGE_MAXIMUM_ALLOCATION,
    capacity: {
      ...NO_AM_LIMIT,
      ...DOMINANT_CALCULATOR,
      ...buildQueueProperties({
        'root.eng': { capacity: 40, 'maximum-capacity': 60 },
        'root.eng.ci': { capacity: 50, 'maximum-capacity': 70 },
        'root.eng.ci.batch': { capacity: 60, 'maximum-capacity': 90, ...NO_USER_LIMIT },
        'root.eng.ci.merge': { capacity: 40, 'user-limit-factor': 2 },
        'root.eng.dev': { capacity: 50, 'maximum-allocation-mb': 4096, ...NO_USER_LIMIT },
        'root.ops': { capacity: 60 },
        'root.ops.batch': { capacity: 100 },
      }),
    },
    steps: [
      { nodes: 'node', count: 6, size: buildAmounts(16, 48) },
      buildApplication('nightly', 'root.eng.ci.batch', 'ana', 8, buildAmounts(1, 5)),
      buildApplication('notebook', 'root.eng.dev', 'ben', 10, buildAmounts(2, 4)),
      buildApplication('backup', 'root.ops.batch', 'cy', 4, buildAmounts(2, 6)),
    ],
    probes: [
      { queue: 'root.eng.ci.batch', shape: buildAmounts(1, 6) },
      { queue: 'root.eng.ci.batch', shape: buildAmounts(3, 1) },
      { queue: 'root.eng.ci.merge', shape: buildAmounts(1, 3) },
      { queue: 'root.eng.dev', shape: buildAmounts(1, 4) },
      { queue: 'root.eng.dev', shape: buildAmounts(1, 5) },
      { queue: 'root.ops.batch', shape: buildAmounts(2, 10) },
      { queue: 'root.ops.batch', user: 'cy', shape: buildAmounts(4, 2) },
    ],
  },
  {
    name: 'weights',
    about: 'Queues by weight, with leaves and a parent that were created on submission.',
    scheduler: 'capacity',
    capacity: {
      ...NO_AM_LIMIT,
      ...buildQueueProperties({
        'root.prod': { capacity: '3w' },
        'root.test': { capacity: '1w', 'maximum-capacity': 30, 'user-limit-factor': 3 },
        'root.users': {
          capacity: '2w',
          'maximum-capacity': 60,
          ...prefixKeys('auto-queue-creation-v2', { enabled: true, 'leaf-template.maximum-capacity': 50 }),
        },
      }),
    },
    steps: [
      { nodes: 'node', count: 4, size: buildAmounts(16, 30) },
      buildApplication('report', 'root.prod', 'etl', 5, buildAmounts(1, 4)),
      buildApplication('notebook', 'root.users.ana', 'ana', 3, buildAmounts(1, 3)),
      buildApplication('trial', 'root.users.lab.ben', 'ben', 2, buildAmounts(1, 2)),
    ],
    probes: ['root.prod', 'root.test', 'root.users.ana', 'root.users.lab.ben'].map((leaf) => ({
      queue: leaf,
      shape: buildAmounts(1, 3),
    })),
  },
  {
    name: 'absolute',
    about: 'Queues by absolute amounts, whose guarantees add up to more than the cluster and are scaled down.',
    scheduler: 'capacity',
    capacity: {
      ...NO_AM_LIMIT,
      ...DOMINANT_CALCULATOR,
      ...buildQueueProperties({
        'root.prod': { capacity: '[memory=98304,vcores=40]', 'maximum-capacity': '[memory=204800,vcores=100]' },
        'root.test': {
          capacity: '[memory=49152,vcores=12]',
          'maximum-capacity': '[memory=61440,vcores=14]',
          ...NO_USER_LIMIT,
        },
      }),
    },
    steps: [
      { nodes: 'node', count: 4, size: buildAmounts(12, 32) },
      buildApplication('suite', 'root.test', 'ana', 3, buildAmounts(1, 4)),
    ],
    probes: ['root.prod', 'root.test'].flatMap((leaf) =>
      [buildAmounts(1, 6), buildAmounts(3, 2)].map((shape) => ({ queue: leaf, shape })),
    ),
  },
  {
    name: 'managed-parent',
    about: 'Leaves created from a template; the third gets zero guaranteed capacity.',
    scheduler: 'capacity',
    capacity: {
      ...NO_AM_LIMIT,
      'queue-mappings': 'u:ana:root.users.ana,u:ben:root.users.ben,u:cy:root.users.cy',
      ...buildQueueProperties({
        'root.default': { capacity: 40 },
        'root.users': {
          capacity: 60,
          'auto-create-child-queue.enabled': true,
          ...prefixKeys('leaf-queue-template', { capacity: 50, 'maximum-capacity': 80, 'user-limit-factor': 1.5 }),
        },
      }),
    },
    steps: [
      { nodes: 'node', count: 4, size: buildAmounts(16, 25) },
      ...['ana', 'ben', 'cy'].map((user) => buildApplication(`${user}-shell`, 'default', user, 2, buildAmounts(1, 2))),
    ],
    probes: [
      { queue: 'root.users.ana', user: 'ana', through: 'ana-shell', shape: buildAmounts(1, 2) },
      { queue: 'root.users.cy', user: 'cy', through: 'cy-shell', shape: buildAmounts(1, 2) },
      { queue, shape: buildAmounts(1, 2) },
    ],
  },
  {
    name: 'user-limits',
    about: 'Factors below and above 1, a user weight, and users with containers but no pending requests.',
    scheduler: 'capacity',
    capacity: {
      ...NO_AM_LIMIT,
      ...buildQueueProperties({
        'root.half': {
          capacity: 30,
          'user-limit-factor': 0.5,
          'minimum-user-limit-percent': 50,
          'user-settings.vip.weight': 1.5,
        },
        'root.double': { capacity: 20, 'user-limit-factor': 2 },
        'root.shared': { capacity: 50, 'minimum-user-limit-percent': 25 },
      }),
    },
    steps: [
      { nodes: 'node', count: 8, size: buildAmounts(16, 25) },
      buildApplication('a', 'root.half', 'ana', 4, buildAmounts(1, 3)),
      buildApplication('v', 'root.half', 'vip', 1, buildAmounts(1, 1)),
      buildApplication('b', 'root.shared', 'ben', 5, buildAmounts(1, 4)),
      buildApplication('c', 'root.shared', 'cy', 2, buildAmounts(1, 4)),
    ],
    probes: [
      { queue: 'root.half', shape: buildAmounts(1, 3) },
      { queue: 'root.half', user: 'ana', shape: buildAmounts(1, 4) },
      { queue: 'root.half', user: 'vip', shape: buildAmounts(1, 2) },
      { queue: 'root.double', shape: buildAmounts(1, 5) },
      { queue: 'root.shared', shape: buildAmounts(1, 4) },
      { queue: 'root.shared', user: 'ben', shape: buildAmounts(1, 1) },
    ],
  },
  {
    name: 'active-users',
    about: 'Two active users are at their user limit, so a third shares the queue with them.',
    scheduler: 'capacity',
    capacity: {
      ...NO_AM_LIMIT,
      ...buildQueueProperties({
        'root.shared': { capacity: 50, 'minimum-user-limit-percent': 20, 'user-limit-factor': 0.4 },
        'root.other': { capacity: 50 },
      }),
    },
    steps: [
      { nodes: 'node', count: 8, size: buildAmounts(16, 25) },
      { ...buildApplication('a', 'root.shared', 'ana', 30, buildAmounts(1, 2)), waits: 'user-limit' },
      { ...buildApplication('b', 'root.shared', 'ben', 15, buildAmounts(1, 4)), waits: 'user-limit' },
    ],
    probes: [
      { queue: 'root.shared', shape: buildAmounts(1, 1) },
      { queue: 'root.shared', user: 'ana', shape: buildAmounts(1, 1) },
      { queue: 'root.other', shape: buildAmounts(1, 5) },
    ],
  },
  {
    name: 'rounding',
    about: 'A minimum allocation of 1,536 MiB and 2 vcores, and a maximum allocation that is not a multiple of it.',
    scheduler: 'capacity',
    site: prefixKeys('yarn.scheduler', {
      'minimum-allocation-mb': 1536,
      'minimum-allocation-vcores': 2,
      'maximum-allocation-mb': 10000,
      'maximum-allocation-vcores': 7,
    }),
    capacity: { ...SINGLE_QUEUE, ...DOMINANT_CALCULATOR },
    steps: [{ nodes: 'node', count: 3, size: { cpus: 22, mem: 31000 } }],
    probes: [
      [1, 100],
      [3, 1537],
      [1, 9500],
      [7, 1024],
      [1, 10001],
      [8, 1024],
    ].map(([cpus = 0, mem = 0]) => ({ queue, shape: { cpus, mem } })),
  },
  {
    name: 'node-states',
    about: 'A node in every state, with attributes, and a request that is constrained to an attribute.',
    scheduler: 'capacity',
    site: { 'yarn.resourcemanager.placement-constraints.handler': 'scheduler' },
    labels: { ssd: 'exclusive' },
    capacity: {
      ...NO_AM_LIMIT,
      ...DOMINANT_CALCULATOR,
      ...buildQueueProperties({
        root: buildLabelProperties('ssd', 100),
        [queue]: { capacity: 100, ...buildLabelProperties('ssd', 100) },
      }),
    },
    steps: [
      { nodes: 'arm', count: 1, size: buildAmounts(4, 8), rack: '/r1', attributes: { arch: 'arm64' } },
      {
        app: 'port',
        queue,
        user: 'cy',
        asks: [{ count: 6, shape: buildAmounts(1, 2), attribute: { name: 'arch', value: 'arm64' } }],
      },
      {
        nodes: 'node',
        count: 7,
        size: buildAmounts(8, 16),
        rack: '/r1',
        attributes: { arch: 'x86_64', os: 'debian12' },
      },
      { nodes: 'ssd', count: 3, size: buildAmounts(8, 32), rack: '/r2', label: 'ssd', attributes: { arch: 'x86_64' } },
      buildApplication('etl', queue, 'ana', 14, buildAmounts(1, 2)),
      buildApplication('store', queue, 'ben', 3, buildAmounts(2, 8), { label: 'ssd' }),
      { node: 'node-3', becomes: 'unhealthy', report: '1/1 local-dirs usable space is below the configured limit' },
      { node: 'node-4', becomes: 'decommissioning' },
      { node: 'node-5', becomes: 'lost' },
      { node: 'node-6', becomes: 'decommissioned' },
      { node: 'node-7', becomes: 'shutdown' },
      { node: 'ssd-2', becomes: 'decommissioning' },
      { node: 'ssd-3', becomes: 'unhealthy', report: 'The health script timed out' },
    ],
    probes: [
      { queue, shape: buildAmounts(1, 3) },
      { queue, shape: buildAmounts(2, 1) },
      { queue, partition: 'ssd', shape: buildAmounts(1, 5) },
    ],
  },
  {
    name: 'only-labels',
    about: 'Every node has a label, so the totals in /metrics are zero.',
    scheduler: 'capacity',
    labels: { default: 'exclusive' },
    capacity: {
      ...NO_AM_LIMIT,
      ...buildQueueProperties({
        root: buildLabelProperties('default', 100),
        [queue]: { capacity: 100, ...buildLabelProperties('default', 100) },
      }),
    },
    steps: [
      { nodes: 'node', count: 2, size: buildAmounts(8, 16), label: 'default' },
      { ...buildApplication('etl', queue, 'ana', 2, buildAmounts(1, 3)), label: 'default' },
    ],
    probes: [
      { queue, partition: 'default', shape: buildAmounts(1, 4) },
      { queue, shape: buildAmounts(1, 4) },
    ],
  },
  {
    name: 'no-nodes',
    about: 'A ResourceManager that has just started.',
    scheduler: 'capacity',
    capacity: SINGLE_QUEUE,
    steps: [],
  },
];
