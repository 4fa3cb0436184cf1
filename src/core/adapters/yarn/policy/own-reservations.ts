import {
  type Amounts,
  addAmounts,
  countFits,
  getAmount,
  isZero,
  NO_AMOUNTS,
  scaleAmounts,
  subtractAmounts,
} from '../../../model/amounts.ts';
import { canFit } from '../../../model/batch.ts';
import { findFirstInteger } from '../../../model/binary-search.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import type { Queue, YarnNode } from '../parsed-state.ts';
import type { PartitionState } from '../partition-state.ts';
import { countFitsInLimit, selectCalculatorResources } from '../resource-calculator.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { listQueueMaximums } from './quotas.ts';
import { createUserLimitCalculator } from './user-limit.ts';

/** Whose containers are allocated, and where. */
interface AllocationScope {
  queue: Queue;
  user: string | null;
  partition: PartitionState;
  isBorrowing: boolean;
}

/** A limit on a request's containers, reserved ones included. */
interface ContainerLimit {
  maxCount: number;
  /** Whether, at this limit, the scheduler releases a reservation to allocate on another node. */
  canUnreserve: boolean;
}

/** The nodes that have room for the same number of containers. */
interface NodeGroup {
  containersPerNode: number;
  nodeCount: number;
  /** The nodes whose remainder then holds the minimum allocation, so that they get a reservation. */
  reservingCount: number;
}

function listContainerLimits(
  state: SchedulerState,
  { queue, user, partition, isBorrowing }: AllocationScope,
  shape: Amounts,
): ContainerLimit[] {
  const { settings } = state;
  const maximums = isBorrowing ? [] : listQueueMaximums(state, queue, partition);
  const free = selectCalculatorResources(
    settings,
    subtractAmounts(partition.total ?? NO_AMOUNTS, partition.allocated ?? NO_AMOUNTS),
  );
  const limits = [...maximums, { queue: null, remaining: free }].map(({ queue: owner, remaining }) => {
    const maxCount = countFitsInLimit(remaining, shape);
    const isExactlyFull = shape.some((amount, index) => amount > 0 && remaining[index] === amount * maxCount);
    // The scheduler skips a queue that is exactly full, unless it is a leaf in the default partition.
    const isSkipped = isExactlyFull && !(owner === queue && partition.name === '');
    // Under the dominant calculator a queue applies one maximum at a time.
    const canBeIgnored = settings.isDominant && maximums.some((other) => other.queue !== owner);
    return { maxCount, canUnreserve: !isBorrowing && !canBeIgnored && !isSkipped };
  });
  const projection = createUserLimitCalculator(state, queue, partition, isBorrowing)?.projectStatus(user, shape);
  if (!projection || !Number.isFinite(projection.containerCount)) return limits;
  // Only one reservation is released, and it must cover the user's whole excess over the limit.
  const { used, limit, containerCount } = projection;
  const excess = subtractAmounts(addAmounts(used, scaleAmounts(shape, containerCount)), limit);
  return [...limits, { maxCount: containerCount, canUnreserve: canFit(excess, shape) }];
}

function groupNodesByFit(nodes: readonly YarnNode[], shape: Amounts, minimum: Amounts): NodeGroup[] {
  const groups = new Map<number, NodeGroup>();
  for (const { idle, total } of nodes) {
    const containersPerNode = countFits(idle, shape) || 0;
    const group =
      groups.get(containersPerNode) ??
      getOrCreate(groups, containersPerNode, () => ({ containersPerNode, nodeCount: 0, reservingCount: 0 }));
    group.nodeCount++;
    const isRemainderBelowMinimum = minimum.some(
      (amount, index) => amount > getAmount(idle, index) - getAmount(shape, index) * containersPerNode,
    );
    if (!isRemainderBelowMinimum && canFit(shape, total)) group.reservingCount++;
  }
  return [...groups.values()];
}

/**
 * A node whose remainder is too small gets a reservation, which counts against every limit as a container does.
 * Whether that happens before the last container is allocated depends on the order of heartbeats. Returns the maximum
 * number of containers that the request loses to it.
 */
export function countLossToOwnReservations(
  state: SchedulerState,
  scope: AllocationScope,
  roundedShape: Amounts,
): number {
  const { settings } = state;
  const shape = selectCalculatorResources(settings, roundedShape);
  if (state.scheduler !== 'capacity' || isZero(shape)) return 0;
  const groups = groupNodesByFit(
    scope.partition.nodesWithRoom,
    shape,
    selectCalculatorResources(settings, settings.minimum),
  );
  const limits = listContainerLimits(state, scope, shape);
  const lowestLimit = Math.min(...limits.map(({ maxCount }) => maxCount));
  const countAllocatedContainers = (heartbeatCount: number): number =>
    groups.reduce((sum, group) => sum + group.nodeCount * Math.min(group.containersPerNode, heartbeatCount), 0);
  const maxHeartbeatCount = groups.reduce((max, { containersPerNode }) => Math.max(max, containersPerNode), 0);
  const allocatedCount = Math.min(countAllocatedContainers(maxHeartbeatCount), lowestLimit);
  // Each heartbeat allocates one container, so a node gets its reservation on the heartbeat after its last container.
  const heartbeatCount = findFirstInteger(
    0,
    maxHeartbeatCount,
    (count) => countAllocatedContainers(count) >= allocatedCount,
  );
  const reservedCount = groups.reduce(
    (sum, group) => sum + (group.containersPerNode < heartbeatCount ? group.reservingCount : 0),
    0,
  );
  const isBlocked =
    lowestLimit < allocatedCount + reservedCount &&
    limits.some(({ maxCount, canUnreserve }) => !canUnreserve && maxCount === lowestLimit);
  return isBlocked ? reservedCount : 0;
}
