import type { Scenario } from '../../src/core/adapters/yarn/testing/scenario.ts';
import {
  buildAmounts,
  buildApplication,
  buildLabelProperties,
  buildQueueProperties,
  LARGE_MAXIMUM_ALLOCATION,
  NO_AM_LIMIT,
  SINGLE_QUEUE,
} from './builders.ts';

const SPARK_AM_SIZE = { cpus: 1, mem: 2560 };
const EMPTY_NODE = { nodes: 'node', count: 1, size: buildAmounts(16, 48) };
const SPARK_DRIVER_SIZE = { cpus: 1, mem: 4480 };
const SPARK_EXECUTOR_SIZE = { cpus: 1, mem: 19722 };

/** Problems that operators reported in public. */
export const FIELD_REPORT_SCENARIOS: Scenario[] = [
  {
    name: 'report-am-limit',
    about: '100 GiB is free, but ApplicationMasters have reached the AM resource limit of 10%.',
    scheduler: 'capacity',
    site: { 'yarn.scheduler.minimum-allocation-mb': 512 },
    capacity: buildQueueProperties({ 'root.default': { capacity: 100 } }),
    steps: [
      { nodes: 'node', count: 4, size: { cpus: 8, mem: 28160 } },
      ...[1, 2, 3, 4].map((number) => ({
        app: `spark-${number}`,
        queue: 'root.default',
        user: 'livy',
        master: SPARK_AM_SIZE,
      })),
      { app: 'spark-5', queue: 'root.default', user: 'livy', master: SPARK_AM_SIZE, waits: 'am-limit' },
    ],
    probes: [{ queue: 'root.default', user: 'livy', through: 'spark-1', shape: SPARK_AM_SIZE }],
  },
  {
    name: 'report-user-limit',
    about: "One user stops one container past the queue's 90%, with the other queue empty.",
    scheduler: 'capacity',
    capacity: buildQueueProperties({
      'root.default': { capacity: 90, 'maximum-capacity': 100 },
      'root.dev': { capacity: 10 },
    }),
    steps: [
      { nodes: 'node', count: 10, size: buildAmounts(16, 10) },
      { ...buildApplication('training', 'root.default', 'a', 95, buildAmounts(1, 1)), waits: 'user-limit' },
    ],
    probes: [
      { queue: 'root.default', user: 'a', shape: buildAmounts(1, 1) },
      { queue: 'root.default', shape: buildAmounts(1, 1) },
      { queue: 'root.dev', shape: buildAmounts(1, 1) },
    ],
  },
  {
    name: 'report-rounding',
    about: 'A driver and an executor are rounded up to 25 GiB, so a second pair no longer fits in 48.',
    scheduler: 'capacity',
    site: LARGE_MAXIMUM_ALLOCATION,
    capacity: SINGLE_QUEUE,
    steps: [
      EMPTY_NODE,
      { ...buildApplication('spark', 'root.default', 'w', 1, SPARK_EXECUTOR_SIZE), master: SPARK_DRIVER_SIZE },
    ],
    probes: [SPARK_DRIVER_SIZE, SPARK_EXECUTOR_SIZE, { cpus: 1, mem: 4480 + 19722 }].map((shape) => ({
      queue: 'root.default',
      shape,
    })),
  },
  {
    name: 'report-rounding-empty',
    about: 'Nine containers of 4,480 MiB fit on an empty node of 48 GiB, not ten.',
    scheduler: 'capacity',
    site: LARGE_MAXIMUM_ALLOCATION,
    capacity: SINGLE_QUEUE,
    steps: [EMPTY_NODE],
    probes: [{ queue: 'root.default', shape: SPARK_DRIVER_SIZE }],
  },
  {
    name: 'report-labels',
    about: 'The totals in /metrics show a full cluster of 32 GiB while a label has 256 GiB free.',
    scheduler: 'capacity',
    labels: { gpu: 'exclusive' },
    capacity: {
      ...NO_AM_LIMIT,
      ...buildQueueProperties({
        root: buildLabelProperties('gpu', 100),
        'root.default': { capacity: 100, ...buildLabelProperties('gpu', 100) },
      }),
    },
    steps: [
      { nodes: 'node', count: 2, size: buildAmounts(16, 16) },
      { nodes: 'gpu', count: 4, size: buildAmounts(16, 64), label: 'gpu' },
      buildApplication('etl', 'root.default', 'etl', 31, buildAmounts(1, 1)),
    ],
    probes: [
      { queue: 'root.default', shape: buildAmounts(1, 8) },
      { queue: 'root.default', partition: 'gpu', shape: buildAmounts(1, 8) },
    ],
  },
  {
    name: 'report-fair-maximum',
    about: "The fourth worker waits beside 160 GiB free, blocked by the Fair Scheduler's default queue maximum.",
    scheduler: 'fair',
    allocations: '<queueMaxResourcesDefault>8192 mb, 24 vcores</queueMaxResourcesDefault><queue name="default"/>',
    steps: [
      { nodes: 'node', count: 3, size: buildAmounts(16, 56) },
      {
        ...buildApplication('dask', 'root.default', 'dask', 4, { cpus: 4, mem: 1946 }),
        master: buildAmounts(1, 2),
        waits: 'queue-maximum',
      },
    ],
    probes: [{ queue: 'root.default', shape: { cpus: 4, mem: 1946 } }],
  },
];
