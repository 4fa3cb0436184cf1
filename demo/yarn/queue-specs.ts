import { getAppCountFactor } from './app-specs.ts';

/** Percentages of the parent queue's guarantee and maximum. */
type QueueCapacity = readonly [capacity: number, maximum: number];

export interface Queue {
  name: string;
  path: string;
  parent?: Queue;
  children: Queue[];
  /** Keyed by node label. The keys are also the queue's accessible labels. */
  capacities: Map<string, QueueCapacity>;
  defaultLabel?: string;
  userLimitFactor: number;
  /** `maximum-am-resource-percent`: the fraction of the guarantee that ApplicationMasters may use. */
  maxAmFraction: number;
}

export function createQueue(
  name: string,
  capacities: Record<string, QueueCapacity>,
  children: Queue[] = [],
  settings: Partial<Queue> = {},
): Queue {
  const capacitiesByLabel = new Map<string, QueueCapacity>([['', [0, 100]], ...Object.entries(capacities)]);
  return {
    name,
    path: name,
    children,
    capacities: capacitiesByLabel,
    userLimitFactor: 10,
    maxAmFraction: 0.1,
    ...settings,
  };
}

/** Sets `parent` and `path` on every descendant of `root`, and returns all queues by path. */
export function indexQueues(root: Queue, queuesByPath = new Map<string, Queue>()): Map<string, Queue> {
  queuesByPath.set(root.path, root);
  for (const child of root.children) {
    Object.assign(child, { parent: root, path: `${root.path}.${child.name}` });
    indexQueues(child, queuesByPath);
  }
  return queuesByPath;
}

/** Returns the guarantee (`capacityIndex` 0) or the maximum (1) of `queue` as a fraction of the partition. */
export function getAbsoluteCapacity(queue: Queue | undefined, label: string, capacityIndex: 0 | 1): number {
  return queue
    ? ((queue.capacities.get(label)?.[capacityIndex] ?? 0) / 100) *
        getAbsoluteCapacity(queue.parent, label, capacityIndex)
    : 1;
}

export function buildBuiltInQueues(scale: number): Queue[] {
  const fullCapacity: QueueCapacity = [100, 100];
  // The application count grows more slowly than the node count, so the AM limit is scaled to remain binding.
  const notebookAmFraction = Math.min(1, (0.1 * getAppCountFactor(scale)) / scale);
  return [
    createQueue('prod', { '': [60, 100], highmem: [30, 100], realtime: fullCapacity }, [
      createQueue('etl', { '': [70, 100] }),
      createQueue('reporting', { '': [30, 100], highmem: fullCapacity }),
      createQueue('streaming', { realtime: fullCapacity }, [], { defaultLabel: 'realtime' }),
    ]),
    createQueue('analytics', { '': [25, 100], highmem: [50, 100] }, [
      createQueue('warehouse', { '': fullCapacity }),
      createQueue('adhoc', { highmem: [25, 100] }, [], { defaultLabel: 'highmem', userLimitFactor: 1 }),
      createQueue('notebooks', { highmem: [75, 100] }, [], {
        defaultLabel: 'highmem',
        maxAmFraction: notebookAmFraction,
      }),
    ]),
    createQueue('research', { '': [5, 100], highmem: [20, 100], gpu: fullCapacity, arm64: fullCapacity }, [
      createQueue('genomics', { highmem: [100, 25] }, [], { defaultLabel: 'highmem' }),
      createQueue('training', { gpu: fullCapacity }, [], { defaultLabel: 'gpu' }),
      createQueue('builds', { '': fullCapacity, arm64: fullCapacity }),
    ]),
    createQueue('default', { '': [10, 100] }),
  ];
}
