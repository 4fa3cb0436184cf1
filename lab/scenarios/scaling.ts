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
  SINGLE_QUEUE,
} from './builders.ts';

const queue = 'root.default';

/** Demand whose number of nodes to add differs from the pending resources divided by the node size. */
export const SCALING_SCENARIOS: Scenario[] = [
  {
    name: 'scale-awkward-shape',
    about: 'Containers of 6 GiB leave a quarter of each 16 GiB node unused.',
    scheduler: 'capacity',
    capacity: SINGLE_QUEUE,
    steps: [
      { nodes: 'node', count: 2, size: buildAmounts(8, 16) },
      buildApplication('etl', queue, 'ana', 15, buildAmounts(1, 6)),
    ],
  },
  {
    name: 'scale-mixed-shapes',
    about: 'Three shapes from two queues wait for a full cluster, beside one that an absolute maximum blocks.',
    scheduler: 'fair',
    allocations: `
      <queue name="capped"><maxResources>4096 mb, 4 vcores</maxResources><maxAMShare>-1</maxAMShare></queue>
      <queue name="batch"/>
      <queue name="web"/>`,
    steps: [
      { nodes: 'node', count: 2, size: buildAmounts(8, 16) },
      { ...buildApplication('small', 'root.capped', 'cy', 8, buildAmounts(1, 1)), waits: 'queue-maximum' },
      buildApplication('site', 'root.web', 'ben', 0, {}),
      buildApplication('etl', 'root.batch', 'ana', 16, buildAmounts(1, 3)),
      {
        grow: 'site',
        asks: [
          { count: 5, shape: buildAmounts(3, 2) },
          { count: 3, shape: buildAmounts(1, 7) },
        ],
      },
    ],
  },
  {
    name: 'scale-gpus',
    about: 'Containers of 3 GPUs wait for nodes of 8.',
    scheduler: 'capacity',
    site: LARGE_MAXIMUM_ALLOCATION,
    resourceTypes: GPU_RESOURCE_TYPE,
    labels: { gpu: 'exclusive' },
    capacity: {
      ...NO_AM_LIMIT,
      ...DOMINANT_CALCULATOR,
      ...buildQueueProperties({
        root: buildLabelProperties('gpu', 100),
        [queue]: { capacity: 100, ...buildLabelProperties('gpu', 100) },
      }),
    },
    steps: [
      { nodes: 'node', count: 1, size: buildAmounts(8, 16) },
      { nodes: 'gpu', count: 2, size: buildAmounts(32, 128, { gpus: 8 }), label: 'gpu' },
      buildApplication('train', queue, 'ana', 11, buildAmounts(4, 16, { gpus: 3 }), { label: 'gpu' }),
    ],
  },
  {
    name: 'scale-under-a-share',
    about: 'The cluster is full, and the queue that waits may hold only half of whatever is added.',
    scheduler: 'capacity',
    capacity: {
      ...NO_AM_LIMIT,
      ...buildQueueProperties({
        'root.half': { capacity: 50, 'maximum-capacity': 50 },
        'root.rest': { capacity: 50, ...NO_USER_LIMIT },
      }),
    },
    steps: [
      { nodes: 'node', count: 4, size: buildAmounts(16, 16) },
      { app: 'crawl', queue: 'root.rest', user: 'ben', asks: [{ count: 12, shape: buildAmounts(1, 4) }] },
      { app: 'etl', queue: 'root.half', user: 'ana', asks: [{ count: 20, shape: buildAmounts(1, 4) }] },
    ],
  },
];
