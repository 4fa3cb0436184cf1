/** Frameworks and their tasks, as `/frameworks`, `/state` and `/state-summary` list them. */

import { DAY_MS, floorToPeriod, generateUuid, getRandom } from '../random.ts';
import { buildTaskCounts, getIpAddress } from './agents.ts';
import { buildResourceSummary, type ResourceBundle } from './resources.ts';
import type { Agent } from './spec.ts';
import type { ClusterState, TaskGroup } from './state.ts';
import { type Framework, MASTER_ID, STORM } from './workloads.ts';

export interface FrameworkAllocation {
  framework: Framework;
  taskGroups: [Agent, TaskGroup][];
  offers: [Agent, ResourceBundle][];
}

export function listFrameworkAllocations({ spec, agents }: ClusterState): FrameworkAllocation[] {
  const allocations = new Map(
    spec.frameworks.map((framework): [Framework, FrameworkAllocation] => [
      framework,
      { framework, taskGroups: [], offers: [] },
    ]),
  );
  for (const { agent, taskGroups, offers } of agents) {
    for (const taskGroup of taskGroups)
      allocations.get(taskGroup.workload.framework)?.taskGroups.push([agent, taskGroup]);
    for (const offer of offers) allocations.get(STORM)?.offers.push([agent, offer]);
  }
  return [...allocations.values()];
}

function sumBundles(agentBundles: [Agent, ResourceBundle][]): object {
  return buildResourceSummary(agentBundles.map(([, bundle]) => bundle));
}

function buildCommonFields({ framework, taskGroups, offers }: FrameworkAllocation): object {
  return {
    id: framework.id,
    name: framework.name,
    used_resources: sumBundles(taskGroups),
    offered_resources: sumBundles(offers),
    capabilities: framework.capabilities,
    hostname: `${framework.name}.example.org`,
    webui_url: '',
    active: true,
    connected: true,
    recovered: false,
  };
}

export function buildFrameworkSummary(allocation: FrameworkAllocation): object {
  return {
    ...buildCommonFields(allocation),
    ...buildTaskCounts(allocation.taskGroups.reduce((sum, [, taskGroup]) => sum + taskGroup.count, 0)),
    slave_ids: [...new Set(allocation.taskGroups.map(([agent]) => agent.id))],
  };
}

function buildTasks(agent: Agent, { workload, count, ports, volumeMiB }: TaskGroup, now: number): object[] {
  const name = workload.name.replace(/^\//, '').replaceAll('/', '_');
  const workloadNumber = agent.assignments.findIndex(([candidate]) => candidate === workload) + 1;
  return Array.from({ length: count }, (_, taskIndex) => {
    const port = (ports[0]?.[0] ?? 0) + taskIndex;
    const taskResources: ResourceBundle = workload.needsPort
      ? { amount: workload.shape, ports: [[port, port]] }
      : { amount: workload.shape, ports: taskIndex === 0 ? ports : [], volumeMiB };
    const taskSalt = workloadNumber * 4096 + taskIndex;
    const container_status = {
      container_id: { value: generateUuid(agent.index, 2 * taskSalt) },
      network_infos: [{ ip_addresses: [{ protocol: 'IPv4', ip_address: getIpAddress(agent) }] }],
    };
    const startTimeSeconds =
      (floorToPeriod(DAY_MS, now) - Math.floor(DAY_MS * getRandom(0, agent.index, taskSalt))) / 1000;
    return {
      id: `${name}.${generateUuid(agent.index, 2 * taskSalt + 1)}`,
      name,
      framework_id: workload.framework.id,
      executor_id: '',
      slave_id: agent.id,
      state: 'TASK_RUNNING',
      resources: buildResourceSummary([taskResources]),
      role: workload.role,
      statuses: [
        { state: 'TASK_STARTING', timestamp: startTimeSeconds, container_status },
        { state: 'TASK_RUNNING', timestamp: startTimeSeconds + 2, container_status },
      ],
    };
  });
}

export function buildFrameworkDetails(allocation: FrameworkAllocation, now: number): object {
  const { framework, taskGroups, offers } = allocation;
  return {
    ...buildCommonFields(allocation),
    user: 'nobody',
    failover_timeout: 604800,
    checkpoint: true,
    registered_time: (floorToPeriod(30 * DAY_MS, now) - DAY_MS) / 1000,
    unregistered_time: 0,
    principal: framework.name,
    resources: sumBundles([...taskGroups, ...offers]),
    roles: framework.roles,
    tasks: taskGroups.flatMap(([agent, taskGroup]) => buildTasks(agent, taskGroup, now)),
    unreachable_tasks: [],
    completed_tasks: [],
    offers: offers.map(([agent, offer]) => ({
      id: `${MASTER_ID}-O${agent.index}`,
      framework_id: framework.id,
      allocation_info: { role: offer.allocationRole },
      slave_id: agent.id,
      resources: buildResourceSummary([offer]),
    })),
    executors: [],
    offer_constraints: {},
  };
}
