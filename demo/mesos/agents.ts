/** Agents, as `/slaves`, `/state` and `/state-summary` list them. */

import { getOrCreate } from '../../src/core/model/lazy.ts';
import { DAY_MS, floorToPeriod, HOUR_MS } from '../random.ts';
import {
  addScalars,
  buildResourceSummary,
  createScalars,
  type ResourceBundle,
  serializeFullResources,
} from './resources.ts';
import type { Agent } from './spec.ts';
import { type AgentState, type ClusterState, getReservedBundle, getUnreservedBundle, isActive } from './state.ts';

const CAPABILITIES = [
  'MULTI_ROLE',
  'HIERARCHICAL_ROLE',
  'RESERVATION_REFINEMENT',
  'RESOURCE_PROVIDER',
  'RESIZE_VOLUME',
  'AGENT_OPERATION_FEEDBACK',
  'AGENT_DRAINING',
  'TASK_RESOURCE_LIMITS',
];

export const VERSION = '1.11.0';

export function buildDomain(zone: string): object {
  return { fault_domain: { region: { name: zone.slice(0, -1) }, zone: { name: zone } } };
}

/** Returns the JSON of `object` without the outer braces, for concatenation with other serialized members. */
export function serializeMembers(object: object): string {
  return JSON.stringify(object).slice(1, -1);
}

export function buildTaskCounts(runningCount: number): object {
  const zeroStates = ['STAGING', 'STARTING', 'KILLING', 'FINISHED', 'KILLED', 'FAILED', 'LOST', 'ERROR', 'UNREACHABLE'];
  return { ...Object.fromEntries(zeroStates.map((state) => [`TASK_${state}`, 0])), TASK_RUNNING: runningCount };
}

export function getIpAddress({ index }: Agent): string {
  return `10.2.${Math.floor(index / 250) % 256}.${(index % 250) + 1}`;
}

function buildDrainFields({ condition }: Agent, now: number): object {
  if (condition !== 'draining') return {};
  return {
    drain_info: { state: 'DRAINING', config: { mark_gone: false } },
    estimated_drain_start_time_seconds: (floorToPeriod(DAY_MS, now) - HOUR_MS) / 1000,
  };
}

export function serializeAgentMembers({ agent, taskGroups, offers }: AgentState, now: number): string {
  const reserved = agent.reservations.map(getReservedBundle);
  const unreserved = getUnreservedBundle(agent);
  // Serialized manually, because an object cannot have duplicate keys.
  const attributes = agent.attributes.map(([name, value]) => `"${name}":${JSON.stringify(value)}`);
  return `"id":"${agent.id}","hostname":"${agent.host}","port":5051,"attributes":{${attributes}},${serializeMembers({
    domain: buildDomain(agent.zone),
    pid: `slave(1)@${getIpAddress(agent)}:5051`,
    registered_time: (floorToPeriod(30 * DAY_MS, now) - 2 * DAY_MS + agent.index * 731) / 1000,
    resources: buildResourceSummary([unreserved, ...reserved]),
    used_resources: buildResourceSummary(taskGroups),
    offered_resources: buildResourceSummary(offers),
    reserved_resources: Object.fromEntries(
      reserved.map((bundle) => [bundle.reservation?.role, buildResourceSummary([bundle])]),
    ),
    unreserved_resources: buildResourceSummary([unreserved]),
    active: isActive(agent),
    deactivated: !isActive(agent),
    version: VERSION,
    capabilities: CAPABILITIES,
    ...buildDrainFields(agent, now),
  })}`;
}

/** The master merges resources by allocation role and reservation. Here a role uses one reservation per agent. */
function mergeByAllocationRole(bundles: readonly ResourceBundle[]): ResourceBundle[] {
  const merged = new Map<string | undefined, ResourceBundle>();
  for (const { amount, ports, allocationRole, reservation, volumeMiB } of bundles) {
    const sum = getOrCreate(merged, allocationRole, () => ({
      amount: createScalars(),
      ports: [],
      allocationRole,
      reservation,
      volumeMiB,
    }));
    addScalars(sum.amount, amount);
    sum.ports.push(...ports);
  }
  return [...merged.values()];
}

export function serializeSlaves({ agents, now }: ClusterState): string {
  const agentJsons = agents.map((state) => {
    const reserved = state.agent.reservations.map(
      (reservation) => `"${reservation.role}":${serializeFullResources([getReservedBundle(reservation)])}`,
    );
    return `{${[
      serializeAgentMembers(state, now),
      `"reserved_resources_full":{${reserved}}`,
      `"unreserved_resources_full":${serializeFullResources([getUnreservedBundle(state.agent)])}`,
      `"used_resources_full":${serializeFullResources(mergeByAllocationRole(state.taskGroups))}`,
      `"offered_resources_full":${serializeFullResources(state.offers)}`,
    ]}}`;
  });
  return `{"slaves":[${agentJsons}],"recovered_slaves":[]}`;
}
