import type { Scenario } from '../../src/core/adapters/yarn/testing/scenario.ts';
import { buildAmounts, buildApplication, GPU_RESOURCE_TYPE, LARGE_MAXIMUM_ALLOCATION } from './builders.ts';

export const FAIR_AND_FIFO_SCENARIOS: Scenario[] = [
  {
    name: 'fair',
    about: 'Nested maxima, one in percent, a maximum allocation, a dynamic queue, and a custom allocation increment.',
    scheduler: 'fair',
    site: { ...LARGE_MAXIMUM_ALLOCATION, 'yarn.scheduler.increment-allocation-mb': 512 },
    allocations: `
      <queue name="eng">
        <maxResources>65536 mb, 24 vcores</maxResources>
        <queue name="ci"><maxResources>40960 mb, 40 vcores</maxResources></queue>
        <queue name="dev"><maxContainerAllocation>4096 mb, 2 vcores</maxContainerAllocation></queue>
      </queue>
      <queue name="adhoc"><maxResources>25%</maxResources></queue>
      <queue name="prod"><weight>3</weight><minResources>32768 mb, 8 vcores</minResources></queue>`,
    steps: [
      { nodes: 'node', count: 5, size: buildAmounts(12, 32) },
      buildApplication('build', 'root.eng.ci', 'ana', 4, buildAmounts(2, 3)),
      buildApplication('serve', 'root.prod', 'ben', 5, buildAmounts(1, 6)),
      buildApplication('shell', 'root.cy', 'cy', 1, buildAmounts(1, 2)),
      { node: 'node-5', becomes: 'decommissioning' },
    ],
    probes: [
      { queue: 'root.eng.ci', shape: { cpus: 1, mem: 2100 } },
      { queue: 'root.eng.ci', shape: buildAmounts(4, 1) },
      { queue: 'root.eng.dev', shape: buildAmounts(1, 4) },
      { queue: 'root.eng.dev', shape: buildAmounts(1, 5) },
      { queue: 'root.adhoc', shape: buildAmounts(1, 3) },
      { queue: 'root.prod', shape: { cpus: 1, mem: 100 } },
      { queue: 'root.cy', shape: buildAmounts(1, 10) },
    ],
  },
  {
    name: 'fair-gpus',
    about: 'GPUs under the Fair Scheduler, which ignores the label on their nodes.',
    scheduler: 'fair',
    site: LARGE_MAXIMUM_ALLOCATION,
    resourceTypes: GPU_RESOURCE_TYPE,
    labels: { gpu: 'exclusive' },
    allocations: `
      <defaultQueueSchedulingPolicy>drf</defaultQueueSchedulingPolicy>
      <queue name="research"/>
      <queue name="students"><maxResources>memory-mb=65536, vcores=16, yarn.io/gpu=2</maxResources></queue>`,
    steps: [
      { nodes: 'node', count: 2, size: buildAmounts(8, 16) },
      { nodes: 'gpu', count: 2, size: buildAmounts(16, 64, { gpus: 4 }), label: 'gpu' },
      buildApplication('train', 'root.research', 'ana', 1, buildAmounts(2, 8, { gpus: 3 })),
    ],
    probes: [
      { queue: 'root.research', shape: buildAmounts(1, 4, { gpus: 2 }) },
      { queue: 'root.research', shape: buildAmounts(2, 8) },
      { queue: 'root.students', shape: buildAmounts(1, 4, { gpus: 1 }) },
    ],
  },
  {
    name: 'fair-waiting',
    about: "Applications blocked by a queue's maxRunningApps, a user's maxRunningApps and maxAMShare.",
    scheduler: 'fair',
    allocations: `
      <queue name="serial"><maxRunningApps>1</maxRunningApps></queue>
      <queue name="tight"><maxAMShare>0.1</maxAMShare></queue>
      <queue name="open"/>
      <user name="cy"><maxRunningApps>1</maxRunningApps></user>`,
    steps: [
      { nodes: 'node', count: 3, size: buildAmounts(16, 32) },
      buildApplication('first', 'root.serial', 'ana', 1, buildAmounts(1, 2)),
      { ...buildApplication('second', 'root.serial', 'ana', 1, buildAmounts(1, 2)), waits: 'application-count' },
      buildApplication('mine', 'root.open', 'cy', 1, buildAmounts(1, 2)),
      { ...buildApplication('mine-too', 'root.open', 'cy', 1, buildAmounts(1, 2)), waits: 'application-count' },
      { ...buildApplication('small', 'root.tight', 'ben', 1, buildAmounts(1, 2)), master: buildAmounts(1, 2) },
      {
        ...buildApplication('large', 'root.tight', 'ben', 1, buildAmounts(1, 2)),
        master: buildAmounts(1, 4),
        waits: 'am-limit',
      },
    ],
    probes: [{ queue: 'root.open', shape: buildAmounts(2, 4) }],
  },
  {
    name: 'fair-full',
    about: 'A full cluster under the Fair Scheduler.',
    scheduler: 'fair',
    allocations: '<queue name="default"/>',
    steps: [
      { nodes: 'node', count: 2, size: buildAmounts(8, 16) },
      {
        ...buildApplication('etl', 'root.default', 'ana', 20, buildAmounts(2, 4)),
        master: buildAmounts(2, 4),
        waits: 'partition-full',
      },
    ],
    probes: [{ queue: 'root.default', shape: buildAmounts(1, 1) }],
  },
  {
    name: 'fifo',
    about: 'One queue that fits by memory alone.',
    scheduler: 'fifo',
    steps: [
      { nodes: 'node', count: 3, size: buildAmounts(4, 20) },
      buildApplication('etl', 'default', 'ana', 4, buildAmounts(2, 3)),
    ],
    probes: [buildAmounts(4, 2), { cpus: 1, mem: 5000 }, buildAmounts(1, 9)].map((shape) => ({
      queue: 'default',
      shape,
    })),
  },
  {
    name: 'fifo-unhealthy',
    about: 'Under the FIFO scheduler, one unhealthy node makes /scheduler return 503.',
    scheduler: 'fifo',
    steps: [
      { nodes: 'node', count: 4, size: buildAmounts(4, 20) },
      buildApplication('etl', 'default', 'ana', 4, buildAmounts(2, 3)),
      { node: 'node-4', becomes: 'unhealthy', report: '1/1 log-dirs have errors' },
    ],
    probes: [{ queue: 'default', shape: buildAmounts(1, 4) }],
  },
  {
    name: 'fifo-full',
    about: 'A full cluster under the FIFO scheduler.',
    scheduler: 'fifo',
    steps: [
      { nodes: 'node', count: 2, size: buildAmounts(8, 16) },
      {
        ...buildApplication('etl', 'default', 'ana', 12, buildAmounts(1, 4)),
        master: buildAmounts(1, 4),
        waits: 'partition-full',
      },
    ],
    probes: [{ queue: 'default', shape: buildAmounts(1, 1) }],
  },
];
