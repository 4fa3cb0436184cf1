/** The task placement at one timestamp. All responses derive from it, so they are mutually consistent. */

import { getLoadFactor, getRandom, MINUTE_MS, sampleSine } from '../random.ts';
import {
  addScalars,
  countFits,
  createScalars,
  type PortRange,
  type Reservation,
  type ResourceBundle,
} from './resources.ts';
import type { Agent, ClusterSpec, WorkloadAssignment } from './spec.ts';
import { STORM, WORKLOADS, type Workload } from './workloads.ts';

const AGENT_PORTS: PortRange = [31000, 32000];

/** The tasks of one workload on one agent. */
export interface TaskGroup extends ResourceBundle {
  workload: Workload;
  count: number;
}

export interface AgentState {
  agent: Agent;
  taskGroups: TaskGroup[];
  /** Outstanding offers, all of which are to Storm. */
  offers: ResourceBundle[];
  /** Resources that are unreserved, unused and not offered. */
  free: ResourceBundle['amount'];
}

export interface ClusterState {
  now: number;
  spec: ClusterSpec;
  agents: AgentState[];
}

export function getUnreservedBundle(agent: Agent): ResourceBundle {
  const amount = { ...agent.total };
  for (const reservation of agent.reservations)
    addScalars(amount, reservation.amount, -1).disk -= reservation.volumeMiB ?? 0;
  return { amount, ports: [AGENT_PORTS] };
}

export function getReservedBundle(reservation: Reservation): ResourceBundle {
  return { amount: reservation.amount, ports: reservation.ports ?? [], volumeMiB: reservation.volumeMiB, reservation };
}

export function isActive({ condition }: Agent): boolean {
  return condition !== 'draining' && condition !== 'deactivated';
}

function getDesiredTaskCount(
  [workload, minTaskCount, maxTaskCount]: WorkloadAssignment,
  roundingPhase: number,
  now: number,
): number {
  // Each agent has its own rounding offset, so that the cluster's sum of integer task counts changes gradually.
  const roundingOffset = 0.5 + 0.499 * sampleSine(now, 41 * MINUTE_MS, roundingPhase);
  return (
    minTaskCount + Math.floor((maxTaskCount - minTaskCount) * getLoadFactor(now, workload.phase ?? 0) + roundingOffset)
  );
}

function computeAgentState(agent: Agent, seed: number, now: number): AgentState {
  const free = getUnreservedBundle(agent).amount;
  const taskGroups: TaskGroup[] = [];
  let nextPort = AGENT_PORTS[0];

  function launchTasks(workload: Workload, desiredCount: number): void {
    const reservation = agent.reservations.find(({ role }) => role === workload.role);
    const count = Math.min(desiredCount, countFits(reservation?.amount ?? free, workload.shape));
    if (count === 0) return;
    const amount = addScalars(createScalars(), workload.shape, count);
    if (!reservation) addScalars(free, amount, -1);
    const ports: PortRange[] = workload.needsPort ? [[nextPort, nextPort + count - 1]] : (reservation?.ports ?? []);
    if (workload.needsPort) nextPort += count;
    taskGroups.push({
      workload,
      count,
      amount,
      ports,
      reservation,
      volumeMiB: reservation?.volumeMiB,
      allocationRole: workload.role,
    });
  }

  agent.assignments.forEach((assignment, index) => {
    launchTasks(assignment[0], getDesiredTaskCount(assignment, getRandom(seed, agent.index, 100 + index), now));
  });
  if (agent.condition === 'offer-held') {
    const offer: ResourceBundle = { amount: free, ports: [[nextPort, AGENT_PORTS[1]]], allocationRole: STORM.roles[0] };
    return { agent, taskGroups, offers: [offer], free: createScalars() };
  }
  // Launches as many tasks of the queued app as fit, so that its remaining instances cannot be placed.
  if (agent.pool === 'general' && isActive(agent)) launchTasks(WORKLOADS.search, Number.POSITIVE_INFINITY);
  return { agent, taskGroups, offers: [], free };
}

export function computeMesosState(spec: ClusterSpec, now: number): ClusterState {
  return { now, spec, agents: spec.agents.map((agent) => computeAgentState(agent, spec.seed, now)) };
}
