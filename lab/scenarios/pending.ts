import type { Properties, Scenario } from '../../src/core/adapters/yarn/testing/scenario.ts';
import {
  buildAmounts,
  buildApplication,
  buildLabelProperties,
  buildQueueProperties,
  DOMINANT_CALCULATOR,
  LARGE_MAXIMUM_ALLOCATION,
  NO_AM_LIMIT,
  NO_USER_LIMIT,
  SINGLE_QUEUE,
} from './builders.ts';

const queue = 'root.default';

function buildLentGuaranteeScenario(name: string, about: string, site: Properties): Scenario {
  const halfCapacity = { capacity: 50, ...NO_USER_LIMIT };
  return {
    name,
    about,
    scheduler: 'capacity',
    site,
    capacity: { ...NO_AM_LIMIT, ...buildQueueProperties({ 'root.batch': halfCapacity, 'root.web': halfCapacity }) },
    steps: [
      { nodes: 'node', count: 4, size: buildAmounts(16, 16) },
      buildApplication('site', 'root.web', 'web', 0, {}),
      buildApplication('crawl', 'root.batch', 'batch', 62, buildAmounts(1, 1)),
      { grow: 'site', asks: [{ count: 10, shape: buildAmounts(1, 2) }], waits: 'guarantee-lent' },
    ],
    probes: [{ queue: 'root.web', shape: buildAmounts(1, 2) }],
  };
}

/** A scenario for each cause of pending demand that field-reports.ts does not cover. */
export const PENDING_SCENARIOS: Scenario[] = [
  {
    name: 'wait-partition-full',
    about: 'The default partition is full and 21 containers wait, beside an idle exclusive label.',
    scheduler: 'capacity',
    labels: { gpu: 'exclusive' },
    capacity: {
      ...NO_AM_LIMIT,
      ...buildQueueProperties({
        root: buildLabelProperties('gpu', 100),
        [queue]: { capacity: 100, ...buildLabelProperties('gpu', 100) },
      }),
    },
    steps: [
      { nodes: 'node', count: 3, size: buildAmounts(8, 16) },
      { nodes: 'gpu', count: 2, size: buildAmounts(8, 32), label: 'gpu' },
      {
        ...buildApplication('etl', queue, 'ana', 32, buildAmounts(1, 4)),
        master: buildAmounts(1, 4),
        waits: 'partition-full',
      },
    ],
    probes: [
      { queue, shape: buildAmounts(1, 1) },
      { queue, partition: 'gpu', shape: buildAmounts(1, 4) },
    ],
  },
  {
    name: 'wait-label-full',
    about: 'A label is out of vcores under the dominant calculator, with memory to spare.',
    scheduler: 'capacity',
    labels: { fast: 'exclusive' },
    capacity: {
      ...NO_AM_LIMIT,
      ...DOMINANT_CALCULATOR,
      ...buildQueueProperties({
        root: buildLabelProperties('fast', 100),
        [queue]: { capacity: 100, ...buildLabelProperties('fast', 100) },
      }),
    },
    steps: [
      { nodes: 'node', count: 1, size: buildAmounts(8, 16) },
      { nodes: 'fast', count: 2, size: buildAmounts(8, 64), label: 'fast' },
      {
        ...buildApplication('render', queue, 'ana', 11, buildAmounts(4, 2), { label: 'fast' }),
        waits: 'partition-full',
      },
    ],
    probes: [
      { queue, partition: 'fast', shape: buildAmounts(1, 1) },
      { queue, shape: buildAmounts(2, 2) },
    ],
  },
  buildLentGuaranteeScenario('wait-guarantee-lent', 'A queue is below its guarantee, which another has borrowed.', {}),
  buildLentGuaranteeScenario(
    'wait-guarantee-preempted',
    'The same with preemption on, recorded before the preemption monitor runs.',
    {
      'yarn.resourcemanager.scheduler.monitor.enable': true,
      'yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval': 86_400_000,
    },
  ),
  {
    name: 'wait-fragmented',
    about: 'Each of four nodes has 6 GiB free and a container of 8 waits, holding reservations.',
    scheduler: 'capacity',
    site: LARGE_MAXIMUM_ALLOCATION,
    capacity: SINGLE_QUEUE,
    steps: [
      { nodes: 'node', count: 4, size: buildAmounts(8, 16) },
      { app: 'cache', queue, user: 'ben', asks: [{ count: 4, shape: buildAmounts(1, 10) }] },
      { app: 'sort', queue, user: 'ana', asks: [{ count: 2, shape: buildAmounts(1, 8) }], waits: 'fragmented' },
    ],
    probes: [
      { queue, shape: buildAmounts(1, 2) },
      { queue, shape: buildAmounts(1, 8) },
    ],
  },
  {
    name: 'wait-queue-maximum',
    about: "One leaf is at its own maximum and another at its parent's.",
    scheduler: 'capacity',
    capacity: {
      ...NO_AM_LIMIT,
      ...buildQueueProperties({
        'root.adhoc': { capacity: 10, 'maximum-capacity': 25, ...NO_USER_LIMIT },
        'root.eng': { capacity: 30, 'maximum-capacity': 50 },
        'root.eng.build': { capacity: 50, ...NO_USER_LIMIT },
        'root.eng.test': { capacity: 50, ...NO_USER_LIMIT },
        'root.prod': { capacity: 60, ...NO_USER_LIMIT },
      }),
    },
    steps: [
      { nodes: 'node', count: 4, size: buildAmounts(16, 32) },
      { ...buildApplication('query', 'root.adhoc', 'ana', 20, buildAmounts(1, 2)), waits: 'queue-maximum' },
      buildApplication('compile', 'root.eng.build', 'ben', 12, buildAmounts(1, 2)),
      { ...buildApplication('suite', 'root.eng.test', 'cy', 30, buildAmounts(1, 2)), waits: 'queue-maximum' },
    ],
    probes: ['root.adhoc', 'root.eng.build', 'root.prod'].map((leaf) => ({ queue: leaf, shape: buildAmounts(1, 1) })),
  },
  {
    name: 'wait-application-count',
    about: 'One queue runs two applications at a time; another rejects a second submission.',
    scheduler: 'capacity',
    capacity: {
      ...NO_AM_LIMIT,
      ...buildQueueProperties({
        'root.serial': { capacity: 40, 'max-parallel-apps': 2 },
        'root.single': { capacity: 20, 'maximum-applications': 1 },
        'root.open': { capacity: 40 },
      }),
    },
    steps: [
      { nodes: 'node', count: 4, size: buildAmounts(16, 32) },
      buildApplication('first', 'root.serial', 'ana', 1, buildAmounts(1, 2)),
      buildApplication('second', 'root.serial', 'ana', 1, buildAmounts(1, 2)),
      { ...buildApplication('third', 'root.serial', 'ben', 1, buildAmounts(1, 2)), waits: 'application-count' },
      buildApplication('only', 'root.single', 'cy', 1, buildAmounts(1, 2)),
    ],
    probes: [
      { queue: 'root.serial', user: 'ana', through: 'first', shape: buildAmounts(1, 4) },
      { queue: 'root.single', user: 'cy', through: 'only', shape: buildAmounts(1, 4) },
      { queue: 'root.open', shape: buildAmounts(1, 4) },
    ],
  },
  {
    name: 'stopped-queue',
    about: 'A stopped queue rejects new applications, but still allocates containers to running ones.',
    scheduler: 'capacity',
    capacity: {
      ...NO_AM_LIMIT,
      ...buildQueueProperties({ 'root.old': { capacity: 50 }, 'root.new': { capacity: 50 } }),
    },
    steps: [
      { nodes: 'node', count: 2, size: buildAmounts(16, 32) },
      buildApplication('legacy', 'root.old', 'ana', 2, buildAmounts(1, 2)),
      { reconfigure: { 'root.old.state': 'STOPPED' } },
    ],
    probes: [
      { queue: 'root.old', shape: buildAmounts(1, 2) },
      { queue: 'root.new', shape: buildAmounts(1, 2) },
      { queue: 'root.old', user: 'ana', through: 'legacy', shape: buildAmounts(1, 2) },
    ],
  },
  {
    name: 'wait-queue-stopped',
    about: 'A stopped queue with zero capacity has an application with pending requests.',
    scheduler: 'capacity',
    capacity: {
      ...NO_AM_LIMIT,
      ...buildQueueProperties({ 'root.old': { capacity: 50 }, 'root.new': { capacity: 50 } }),
    },
    steps: [
      { nodes: 'node', count: 2, size: buildAmounts(16, 32) },
      buildApplication('legacy', 'root.old', 'ana', 2, buildAmounts(1, 2)),
      {
        reconfigure: {
          'root.old.state': 'STOPPED',
          'root.old.capacity': 0,
          'root.old.maximum-capacity': 0,
          'root.new.capacity': 100,
        },
      },
      { grow: 'legacy', asks: [{ count: 3, shape: buildAmounts(1, 2) }], waits: 'queue-stopped' },
    ],
    probes: [
      { queue: 'root.old', shape: buildAmounts(1, 2) },
      { queue: 'root.new', shape: buildAmounts(1, 2) },
    ],
  },
  {
    name: 'wait-no-node',
    about: 'One label never had a node, and the only node of another is lost.',
    scheduler: 'capacity',
    labels: { fpga: 'exclusive', ssd: 'exclusive' },
    capacity: {
      ...NO_AM_LIMIT,
      ...buildQueueProperties({
        root: { ...buildLabelProperties('fpga', 100), ...buildLabelProperties('ssd', 100) },
        [queue]: { capacity: 100, ...buildLabelProperties('fpga', 100), ...buildLabelProperties('ssd', 100) },
      }),
    },
    steps: [
      { nodes: 'node', count: 2, size: buildAmounts(8, 16) },
      { nodes: 'ssd', count: 1, size: buildAmounts(8, 16), label: 'ssd' },
      { node: 'ssd-1', becomes: 'lost' },
      { ...buildApplication('synth', queue, 'ana', 3, buildAmounts(1, 2), { label: 'fpga' }), waits: 'no-node' },
      { ...buildApplication('index', queue, 'ben', 9, buildAmounts(1, 4), { label: 'ssd' }), waits: 'no-node' },
      { ...buildApplication('board', queue, 'cy', 0, {}), label: 'fpga', waits: 'no-node' },
    ],
    probes: [
      { queue, partition: 'fpga', shape: buildAmounts(1, 1) },
      { queue, shape: buildAmounts(1, 2) },
    ],
  },
  {
    name: 'wait-too-large',
    about: "A request is accepted because another partition has large nodes, and fits none of its own partition's.",
    scheduler: 'capacity',
    site: LARGE_MAXIMUM_ALLOCATION,
    labels: { big: 'exclusive' },
    capacity: {
      ...NO_AM_LIMIT,
      ...buildQueueProperties({
        root: buildLabelProperties('big', 100),
        [queue]: { capacity: 100, ...buildLabelProperties('big', 100) },
      }),
    },
    steps: [
      { nodes: 'node', count: 4, size: buildAmounts(8, 16) },
      { nodes: 'big', count: 1, size: buildAmounts(16, 64), label: 'big' },
      { ...buildApplication('join', queue, 'ana', 2, buildAmounts(1, 24)), waits: 'too-large' },
    ],
    probes: [
      { queue, shape: buildAmounts(1, 24) },
      { queue, partition: 'big', shape: buildAmounts(1, 24) },
      { queue, shape: buildAmounts(1, 4) },
    ],
  },
  {
    name: 'wait-behind-acls',
    about: 'A full cluster whose ACLs let an anonymous user list applications but not read their details.',
    scheduler: 'capacity',
    site: { 'yarn.acl.enable': true, 'yarn.admin.acl': 'yarn' },
    capacity: { ...SINGLE_QUEUE, 'root.acl_administer_queue': 'yarn' },
    steps: [
      { nodes: 'node', count: 2, size: buildAmounts(8, 16) },
      {
        ...buildApplication('etl', queue, 'ana', 12, buildAmounts(1, 4)),
        master: buildAmounts(1, 4),
        waits: 'partition-full',
      },
    ],
    probes: [{ queue, shape: buildAmounts(1, 1) }],
  },
  {
    name: 'wait-on-host-and-rack',
    about: 'Requests with strict locality name one full host and one full rack, while another rack is idle.',
    scheduler: 'capacity',
    // With a nonzero node-locality-delay, a request with strict rack locality is never allocated.
    capacity: { ...SINGLE_QUEUE, 'node-locality-delay': 0 },
    steps: [
      { nodes: 'east', count: 2, size: buildAmounts(8, 16), rack: '/east' },
      { nodes: 'west', count: 3, size: buildAmounts(8, 16), rack: '/west' },
      {
        app: 'pinned',
        queue,
        user: 'ana',
        asks: [{ count: 6, shape: buildAmounts(1, 4), host: 'east-1', rack: '/east' }],
      },
      { app: 'near', queue, user: 'ben', asks: [{ count: 7, shape: buildAmounts(1, 4), rack: '/east' }] },
      {
        app: 'hint',
        queue,
        user: 'cy',
        asks: [{ count: 2, shape: buildAmounts(1, 4), host: 'east-2', rack: '/east', relax: true }],
      },
    ],
    probes: [{ queue, shape: buildAmounts(1, 4) }],
  },
];
