import {
  type Amounts,
  accumulateAmounts,
  createZeroAmounts,
  isZero,
  MEM,
  NO_AMOUNTS,
  subtractAmounts,
} from '../../model/amounts.ts';
import type { Partition } from '../../model/cluster.ts';
import { getOrCreate } from '../../model/lazy.ts';
import type { PartitionState } from './partition-state.ts';
import { canAccessPartition } from './queues.ts';
import { selectCalculatorResources } from './resource-calculator.ts';
import type { SchedulerState } from './scheduler-state.ts';

/**
 * YARN counts usage in the partition where a container runs, whichever it requested. So borrowing is certain only where
 * a queue could not have requested the label: it has no access, or it exceeds its maximum there. The returned function
 * gives null for a partition in which a queue may or may not be borrowing.
 */
function createBorrowedAmountsResolver(state: SchedulerState): (partition: PartitionState) => Amounts | null {
  const borrowedByName = new Map<string, number[]>();
  const uncertainNames = new Set<string>();
  for (const queue of state.leafQueues) {
    for (const [name, { allocated, maximum }] of queue.partitions) {
      if (state.partitions.get(name)?.exclusive !== false || isZero(allocated)) continue;
      const hasNoCapacity = !canAccessPartition(queue, name) || maximum?.[MEM] === 0;
      const excess = subtractAmounts(allocated, maximum ?? allocated);
      if (hasNoCapacity || !isZero(selectCalculatorResources(state.settings, excess))) {
        accumulateAmounts(getOrCreate(borrowedByName, name, createZeroAmounts), hasNoCapacity ? allocated : excess);
      } else if (queue.defaultLabel !== name) uncertainNames.add(name);
    }
  }
  const hasUsageByPartition = state.queues[0]?.listsPartitions ?? false;
  return ({ name, exclusive, allocated }) => {
    if (name === '' || exclusive || (allocated && isZero(allocated))) return NO_AMOUNTS;
    const isKnown = exclusive === false && hasUsageByPartition && !uncertainNames.has(name);
    return borrowedByName.get(name) ?? (isKnown ? NO_AMOUNTS : null);
  };
}

export function listPartitions(state: SchedulerState): Partition[] {
  const getBorrowedAmounts = createBorrowedAmountsResolver(state);
  return [...state.partitions.values()].map((partition) => {
    const { nodes, nodesWithRoom, reserved, headroom, ...figures } = partition;
    return { ...figures, borrowed: getBorrowedAmounts(partition) };
  });
}
