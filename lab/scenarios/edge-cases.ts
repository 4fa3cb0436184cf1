import type { Properties, Scenario } from '../../src/core/adapters/yarn/testing/scenario.ts';
import {
  buildAmounts,
  buildApplication,
  buildLabelProperties,
  buildQueueProperties,
  DOMINANT_CALCULATOR,
  NO_AM_LIMIT,
  NO_USER_LIMIT,
  SINGLE_QUEUE,
} from './builders.ts';

const queue = 'root.default';

function buildTinyScenario(name: string, calculator: Properties): Scenario {
  return {
    name,
    about: 'An idle cluster so small that the AM resource limit is one vcore under either calculator.',
    scheduler: 'capacity',
    capacity: { ...calculator, ...buildQueueProperties({ [queue]: { capacity: 100 } }) },
    steps: [{ nodes: 'node', count: 2, size: buildAmounts(4, 16) }],
    probes: [{ queue, shape: buildAmounts(2, 2) }],
  };
}

/** Rare states and settings, whose REST responses are easy to misinterpret. */
export const EDGE_CASE_SCENARIOS: Scenario[] = [
  buildTinyScenario('tiny-memory', {}),
  buildTinyScenario('tiny-dominant', DOMINANT_CALCULATOR),
  {
    name: 'shrunk-node',
    about: 'A node was resized below its allocated resources, so its available memory is negative.',
    scheduler: 'capacity',
    capacity: SINGLE_QUEUE,
    steps: [
      { nodes: 'node', count: 3, size: buildAmounts(16, 32) },
      { app: 'etl', queue, user: 'ana', asks: [{ count: 6, shape: buildAmounts(1, 8) }] },
      { resize: 'node-1', size: buildAmounts(16, 8) },
    ],
    probes: [{ queue, shape: buildAmounts(1, 4) }],
  },
  {
    name: 'relabelled-node',
    about: 'A node moved to a label with its containers, which now count against a queue with no share there.',
    scheduler: 'capacity',
    labels: { ssd: 'exclusive' },
    capacity: {
      ...NO_AM_LIMIT,
      ...buildQueueProperties({
        root: buildLabelProperties('ssd', 100, 75),
        'root.batch': { capacity: 50, 'accessible-node-labels': ' ', ...NO_USER_LIMIT },
        'root.db': { capacity: 50, ...buildLabelProperties('ssd', 100), ...NO_USER_LIMIT },
      }),
    },
    steps: [
      { nodes: 'node', count: 3, size: buildAmounts(16, 32) },
      { nodes: 'ssd', count: 1, size: buildAmounts(16, 32), label: 'ssd' },
      buildApplication('etl', 'root.batch', 'ana', 6, buildAmounts(1, 4)),
      { relabel: 'node-2', label: 'ssd' },
    ],
    probes: [
      { queue: 'root.db', partition: 'ssd', shape: buildAmounts(1, 2) },
      { queue: 'root.batch', shape: buildAmounts(1, 1) },
    ],
  },
  {
    name: 'mixed-modes',
    about: 'Outside the legacy queue mode, siblings mix percent, weights and amounts, even within one queue.',
    scheduler: 'capacity',
    capacity: {
      ...NO_AM_LIMIT,
      ...DOMINANT_CALCULATOR,
      'legacy-queue-mode.enabled': false,
      ...buildQueueProperties({
        'root.fixed': {
          capacity: '[memory=16384,vcores=8]',
          'maximum-capacity': '[memory=32768,vcores=12]',
          'user-limit-factor': 4,
        },
        'root.mixed': { capacity: '[memory=25%,vcores=1w]' },
        'root.rest': { capacity: '3w', 'maximum-capacity': 80, 'user-limit-factor': 2 },
      }),
    },
    steps: [
      { nodes: 'node', count: 4, size: buildAmounts(16, 32) },
      buildApplication('etl', 'root.rest', 'ana', 4, buildAmounts(2, 4)),
    ],
    probes: ['root.fixed', 'root.mixed', 'root.rest'].flatMap((leaf) =>
      [buildAmounts(1, 4), buildAmounts(2, 1)].map((shape) => ({ queue: leaf, shape })),
    ),
  },
  {
    name: 'limits-by-resource-type',
    about: 'The minimum and maximum allocation are set in resource-types.xml, which /conf does not show.',
    scheduler: 'capacity',
    resourceTypes: {
      'yarn.resource-types.memory-mb.minimum-allocation': 3072,
      'yarn.resource-types.memory-mb.maximum-allocation': 15360,
    },
    capacity: SINGLE_QUEUE,
    steps: [{ nodes: 'node', count: 3, size: buildAmounts(16, 30) }],
    probes: [1, 14, 16].map((memGiB) => ({ queue, shape: buildAmounts(1, memGiB) })),
  },
  {
    name: 'fair-fine-steps',
    about: 'No minimum allocation, and increments under their newer names.',
    scheduler: 'fair',
    site: {
      'yarn.scheduler.minimum-allocation-mb': 0,
      'yarn.scheduler.minimum-allocation-vcores': 0,
      'yarn.resource-types.memory-mb.increment-allocation': '256Mi',
      'yarn.resource-types.vcores.increment-allocation': 2,
    },
    allocations:
      '<queue name="default"><schedulingPolicy>fifo</schedulingPolicy></queue><queue name="closed"><maxResources>0 mb, 0 vcores</maxResources></queue>',
    steps: [{ nodes: 'node', count: 2, size: buildAmounts(15, 8) }],
    probes: [
      { queue, shape: { cpus: 1, mem: 300 } },
      { queue, shape: { cpus: 0, mem: 700 } },
      { queue: 'root.closed', shape: buildAmounts(1, 1) },
    ],
  },
  {
    name: 'wait-user-am-limit',
    about: 'One user has reached the per-user AM resource limit, while the queue is below its own.',
    scheduler: 'capacity',
    capacity: {
      'maximum-am-resource-percent': 0.25,
      ...buildQueueProperties({ [queue]: { capacity: 100, 'user-limit-factor': 0.5 } }),
    },
    steps: [
      { nodes: 'node', count: 2, size: buildAmounts(16, 32) },
      { ...buildApplication('first', queue, 'ana', 0, {}), master: buildAmounts(1, 6) },
      { ...buildApplication('second', queue, 'ana', 0, {}), master: buildAmounts(1, 6), waits: 'am-limit' },
    ],
    probes: [{ queue, shape: buildAmounts(1, 2) }],
  },
];
