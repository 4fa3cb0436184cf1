import { DISK, getAmount, isZero, subtractAmounts, sumAmounts } from '../../model/amounts.ts';
import { asObjects } from '../../model/json.ts';
import { createUnlistedTask, type Task, type TaskList } from '../../model/node.ts';
import type { Agent } from './agent.ts';
import { listCapabilityOptions } from './features.ts';
import { type Allocation, parseAllocations } from './parsing/frameworks.ts';
import type { MasterState } from './parsing/master-state.ts';
import { countRangeValues, parseRanges } from './wire/ranges.ts';
import { parseResponseBody } from './wire/scrub.ts';

/** Creates one task from `allocations`, which must be rescheduled together. An executor is last among them. */
function createTask(allocations: readonly Allocation[]): Task {
  const { id, name, agentId, role, framework } = allocations[0] as Allocation;
  const isPod = allocations.at(-1)?.kind === 'pod';
  return {
    id,
    name: allocations.length > 1 ? { code: 'mesos.task-with-executor', name, isPod } : name,
    nodeId: agentId,
    tenant: role,
    client: framework.name,
    amounts: sumAmounts(allocations, ({ amounts }) => amounts),
    ports: allocations.reduce((sum, { ports }) => sum + countRangeValues(parseRanges(ports)), 0),
    capabilities: listCapabilityOptions(framework.capabilities),
    usesVolume: false,
    isAssumed: false,
  };
}

/** A pod is one task. Any other executor is part of its first task. */
function groupIntoTasks(allocations: readonly Allocation[]): Task[] {
  const allocationsByExecutor = Map.groupBy(allocations, (allocation) =>
    allocation.executorId ? `${allocation.framework.id} ${allocation.executorId}` : allocation,
  );
  return [...allocationsByExecutor.values()].flatMap((group) => {
    const executor = group.find(({ kind }) => kind !== 'task');
    const tasks = group.filter(({ kind }) => kind === 'task');
    if (!executor) return tasks.map((task) => createTask([task]));
    const mergedCount = executor.kind === 'pod' ? tasks.length : 1;
    return [
      createTask([...tasks.slice(0, mergedCount), executor]),
      ...tasks.slice(mergedCount).map((task) => createTask([task])),
    ];
  });
}

/** A task's resources do not name its volumes, so each used volume is assigned to the smallest task with enough disk. */
function markVolumeTasks({ usages, pools }: Agent, tasks: Task[]): void {
  for (const { poolIndex, role, isOffer, amounts } of usages) {
    if (isOffer || !pools[poolIndex]?.disk?.volumeId) continue;
    const [volumeTask] = tasks
      .filter((task) => task.tenant === role && getAmount(task.amounts, DISK) >= getAmount(amounts, DISK))
      .sort(
        (a, b) =>
          Number(a.usesVolume) - Number(b.usesVolume) || getAmount(a.amounts, DISK) - getAmount(b.amounts, DISK),
      );
    if (volumeTask) volumeTask.usesVolume = true;
  }
}

function listAgentTasks(agent: Agent, allocations: readonly Allocation[]): Task[] {
  const tasks = groupIntoTasks(allocations).filter(({ amounts, ports }) => ports > 0 || !isZero(amounts));
  markVolumeTasks(agent, tasks);
  const listedAmounts = sumAmounts(tasks, ({ amounts }) => amounts);
  const unlistedAmounts = subtractAmounts(agent.allocated, listedAmounts);
  return isZero(unlistedAmounts) ? tasks : [...tasks, createUnlistedTask(agent, unlistedAmounts)];
}

export async function fetchTaskList(
  state: MasterState,
  fetchDetail: (endpointName: string) => Promise<string>,
): Promise<TaskList> {
  const fetchAllocations = async (): Promise<Allocation[] | null> => {
    const { frameworks } = parseResponseBody('frameworks', 'frameworks', await fetchDetail('frameworks'));
    return parseAllocations(asObjects(frameworks), state.resourceNames);
  };
  const allocations = (state.allocations ?? (await fetchAllocations()) ?? []).filter(({ isOffer }) => !isOffer);
  const allocationsByAgent = Map.groupBy(allocations, ({ agentId }) => agentId);
  const tasks = state.agents.flatMap((agent) => listAgentTasks(agent, allocationsByAgent.get(agent.id) ?? []));
  return { tasks, assumption: tasks.some(({ isAssumed }) => isAssumed) ? { code: 'mesos.unlisted-tasks' } : null };
}
