/** Serializes the master's cluster-wide endpoints. */

import { DAY_MS, floorToPeriod } from '../random.ts';
import { getNodeLocation } from '../topology.ts';
import { buildDomain, buildTaskCounts, serializeAgentMembers, serializeMembers, VERSION } from './agents.ts';
import { buildFrameworkDetails, buildFrameworkSummary, listFrameworkAllocations } from './frameworks.ts';
import { addScalars, createScalars, SCALAR_NAMES, sumScalars } from './resources.ts';
import { type AgentState, type ClusterState, isActive } from './state.ts';
import { MASTER_ID } from './workloads.ts';

const HOST = 'master-1.example.org';
const PID = 'master@10.1.0.1:5050';
const DOMAIN = buildDomain('eu-1a');

export const BUILD = {
  build_date: '2020-11-24 10:12:40',
  build_time: 1606212760,
  build_user: 'mesos',
  version: VERSION,
};

export const FLAGS = {
  agent_ping_timeout: '15secs',
  agent_reregister_timeout: '10mins',
  allocation_interval: '1secs',
  allocator: 'hierarchical',
  authenticate_http_readonly: 'false',
  cluster: 'demo',
  domain: JSON.stringify(DOMAIN),
  filter_gpu_resources: 'true',
  framework_sorter: 'drf',
  hostname: HOST,
  max_agent_ping_timeouts: '5',
  min_allocatable_resources: 'cpus:0.01|mem:32',
  port: '5050',
  quorum: '2',
  registry: 'replicated_log',
  role_sorter: 'drf',
  work_dir: '/var/lib/mesos',
  zk: 'zk://zk-1.example.org:2181,zk-2.example.org:2181,zk-3.example.org:2181/mesos',
};

/** The number of unreachable agents, which is also the number of down machines. `/slaves` lists neither. */
function countAbsentAgents({ spec }: ClusterState): number {
  return Math.floor(spec.scale);
}

function getStartTimeSeconds(now: number): number {
  return (floorToPeriod(30 * DAY_MS, now) - 3 * DAY_MS) / 1000;
}

function countActiveAgents({ spec }: ClusterState): number {
  return spec.agents.filter(isActive).length;
}

function countTasks({ taskGroups }: AgentState): number {
  return taskGroups.reduce((sum, taskGroup) => sum + taskGroup.count, 0);
}

export function serializeMaintenanceStatus(state: ClusterState): string {
  const { agents } = state.spec;
  return JSON.stringify({
    down_machines: Array.from({ length: countAbsentAgents(state) }, (_, index) => ({
      hostname: getNodeLocation('agent', agents.length + index, agents.length).host,
    })),
    draining_machines: agents
      .filter(({ condition }) => condition === 'maintenance')
      .map(({ host }) => ({ id: { hostname: host } })),
  });
}

export function serializeMetrics(state: ClusterState): string {
  const { agents, spec, now } = state;
  const total = spec.agents.reduce((sum, agent) => addScalars(sum, agent.total), createScalars());
  const used = sumScalars(agents.flatMap(({ taskGroups }) => taskGroups));
  const gauges: Record<string, number> = {
    elected: 1,
    uptime_secs: now / 1000 - getStartTimeSeconds(now),
    frameworks_active: spec.frameworks.length,
    frameworks_connected: spec.frameworks.length,
    frameworks_disconnected: 0,
    frameworks_inactive: 0,
    outstanding_offers: agents.reduce((sum, { offers }) => sum + offers.length, 0),
    slaves_active: countActiveAgents(state),
    slaves_inactive: agents.length - countActiveAgents(state),
    slaves_connected: agents.length,
    slaves_disconnected: 0,
    slaves_unreachable: countAbsentAgents(state),
    tasks_running: agents.reduce((sum, agent) => sum + countTasks(agent), 0),
  };
  for (const taskState of ['staging', 'starting', 'killing', 'unreachable', 'finished', 'killed', 'failed', 'lost']) {
    gauges[`tasks_${taskState}`] = 0;
  }
  for (const name of SCALAR_NAMES) {
    gauges[`${name}_total`] = total[name];
    gauges[`${name}_used`] = used[name];
    gauges[`${name}_percent`] = total[name] > 0 ? used[name] / total[name] : 0;
  }
  return JSON.stringify(Object.fromEntries(Object.entries(gauges).map(([name, value]) => [`master/${name}`, value])));
}

export function serializeStateSummary(state: ClusterState): string {
  const agents = state.agents.map((agentState) => {
    const framework_ids = [...new Set(agentState.taskGroups.map(({ workload }) => workload.framework.id))];
    return `{${serializeAgentMembers(agentState, state.now)},${serializeMembers({ ...buildTaskCounts(countTasks(agentState)), framework_ids })}}`;
  });
  const frameworks = listFrameworkAllocations(state).map(buildFrameworkSummary);
  return `{"hostname":"${HOST}","cluster":"${FLAGS.cluster}","slaves":[${agents}],${serializeMembers({ frameworks })}}`;
}

export function serializeFrameworks(state: ClusterState, query: URLSearchParams): string {
  const frameworkId = query.get('framework_id');
  return JSON.stringify({
    frameworks: listFrameworkAllocations(state)
      .filter(({ framework }) => frameworkId === null || framework.id === frameworkId)
      .map((allocation) => buildFrameworkDetails(allocation, state.now)),
    completed_frameworks: [],
    unregistered_frameworks: [],
  });
}

export function serializeState(state: ClusterState): string {
  const masterMembers = serializeMembers({
    ...BUILD,
    start_time: getStartTimeSeconds(state.now),
    elected_time: getStartTimeSeconds(state.now) + 2,
    id: MASTER_ID,
    pid: PID,
    hostname: HOST,
    capabilities: ['AGENT_UPDATE', 'AGENT_DRAINING', 'QUOTA_V2'],
    activated_slaves: countActiveAgents(state),
    deactivated_slaves: state.agents.length - countActiveAgents(state),
    unreachable_slaves: countAbsentAgents(state),
    domain: DOMAIN,
    leader: PID,
    leader_info: { id: MASTER_ID, pid: PID, port: 5050, hostname: HOST, domain: DOMAIN },
    cluster: FLAGS.cluster,
    flags: FLAGS,
    recovered_slaves: [],
    orphan_tasks: [],
  });
  const agents = state.agents.map((agentState) => `{${serializeAgentMembers(agentState, state.now)}}`);
  return `{${masterMembers},"slaves":[${agents}],${serializeFrameworks(state, new URLSearchParams()).slice(1)}`;
}
