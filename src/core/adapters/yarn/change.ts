import { type Amounts, addAmounts, getAmount, NO_AMOUNTS, subtractAmounts } from '../../model/amounts.ts';
import type { ClusterChange } from '../../model/cluster.ts';
import type { ClusterNode } from '../../model/node.ts';
import type { Queue, QueueUser, YarnNode } from './parsed-state.ts';
import { summarizeNodes } from './partition-nodes.ts';
import type { PartitionState } from './partition-state.ts';
import { createQuotaResolver } from './policy/quotas.ts';
import { updateQueues } from './queues.ts';
import { scaleAndFloorAmount } from './resource-calculator.ts';
import { createSchedulerState, type SchedulerState } from './scheduler-state.ts';

/** Returns `map` with `update` applied to each entry whose key is in `changes`; `map` itself if there is none. */
function updateEntries<Value, Change>(
  map: ReadonlyMap<string, Value>,
  changes: ReadonlyMap<string, Change>,
  update: (value: Value, change: Change, key: string) => Value,
): ReadonlyMap<string, Value> {
  let copy: Map<string, Value> | undefined;
  for (const key of (map.size < changes.size ? map : changes).keys()) {
    const [value, change] = [map.get(key), changes.get(key)];
    if (value === undefined || change === undefined) continue;
    copy ??= new Map(map);
    copy.set(key, update(value, change, key));
  }
  return copy ?? map;
}

function createAddedNodes({ template, count }: NonNullable<ClusterChange['add']>, existingCount: number): YarnNode[] {
  const emptyNode: YarnNode = {
    ...template,
    state: 'running',
    availability: 'schedulable',
    isRetired: false,
    allocated: NO_AMOUNTS,
    idle: template.total,
    statusMessage: null,
    containerCount: 0,
    httpAddress: null,
    listDetails: () => [],
  };
  return Array.from({ length: count }, (_, index) => {
    const id = `added-${existingCount + index + 1}`;
    return { ...emptyNode, id, host: id };
  });
}

/**
 * Returns a function that reduces usage in the ratio of a partition's allocation `after` to `before`. The API does not
 * report whose containers are on a node, so every queue and user keeps the same fraction.
 */
const createUsageScaler =
  (before: Amounts, after: Amounts) =>
  (usage: Amounts): Amounts =>
    usage.map((amount, index) =>
      getAmount(before, index) > getAmount(after, index)
        ? scaleAndFloorAmount(amount, getAmount(after, index) / getAmount(before, index))
        : amount,
    );

/** Maps each node on which tasks start to its updated copy. */
function startTasks(placements: ClusterChange['start'] = []): Map<ClusterNode, YarnNode> {
  const updatedNodes = new Map<ClusterNode, YarnNode>();
  for (const { task, node } of placements) {
    const current = updatedNodes.get(node) ?? (node as YarnNode);
    const allocated = addAmounts(current.allocated, task.amounts);
    updatedNodes.set(node, {
      ...current,
      allocated,
      idle: subtractAmounts(current.total, allocated),
      containerCount: current.containerCount + 1,
    });
  }
  return updatedNodes;
}

export function applyChange(state: SchedulerState, { remove, add, start }: ClusterChange): SchedulerState {
  if (!state.nodes) return state;
  const addedNodes = add ? createAddedNodes(add, state.nodes.length) : [];
  const updatedNodes = startTasks(start);
  const listRemainingNodes = (nodes: readonly YarnNode[]): readonly YarnNode[] =>
    remove || start ? nodes.filter((node) => !remove?.has(node)).map((node) => updatedNodes.get(node) ?? node) : nodes;
  // Usage is always scaled from the observed state, so containers that are removed and restarted restore it exactly.
  const observed = state.observed ?? state;
  const partitions = new Map(state.partitions);
  const changedNodes = [...(remove ?? []), ...addedNodes.slice(0, 1), ...updatedNodes.keys()];
  const partitionChanges = new Map(
    [...new Set(changedNodes.map((node) => node.partition))].map((name) => {
      const before = state.partitions.get(name) as PartitionState;
      const nodes = [...listRemainingNodes(before.nodes), ...(add?.template.partition === name ? addedNodes : [])];
      const after = { ...before, ...summarizeNodes(state, nodes, before.reserved) };
      partitions.set(name, after);
      const observedAllocated = observed.partitions.get(name)?.allocated ?? NO_AMOUNTS;
      const scaleUsage = createUsageScaler(observedAllocated, after.allocated ?? NO_AMOUNTS);
      return [name, { scaleUsage, getQuota: createQuotaResolver(state, name, after.total ?? NO_AMOUNTS) }];
    }),
  );
  const queues = updateQueues(state.queues, (queue, index) => {
    const observedQueue = observed.queues[index] as Queue;
    const updateUser = (user: QueueUser): QueueUser => ({
      ...user,
      used: updateEntries(user.used, partitionChanges, (_, { scaleUsage }, name) =>
        scaleUsage(observedQueue.users.get(user.name)?.used.get(name) ?? NO_AMOUNTS),
      ),
    });
    return {
      partitions: updateEntries(queue.partitions, partitionChanges, (current, { scaleUsage, getQuota }, name) => ({
        ...current,
        guarantee: current.guarantee && getQuota(queue).guarantee,
        maximum: current.maximum && (state.scheduler === 'capacity' ? getQuota(queue).maximum : current.maximum),
        allocated: scaleUsage(observedQueue.partitions.get(name)?.allocated ?? NO_AMOUNTS),
      })),
      ...((remove || start) && { users: new Map([...queue.users].map(([name, user]) => [name, updateUser(user)])) }),
    };
  });
  const nodes = [...listRemainingNodes(state.nodes), ...addedNodes];
  return { ...createSchedulerState({ ...state, nodes, queues }, partitions), observed };
}
