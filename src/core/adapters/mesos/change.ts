/** The changes that a simulation or a remedy makes. Each returns a new agent or state. */
import { addAmounts, NO_AMOUNTS, sumAmounts } from '../../model/amounts.ts';
import type { ClusterChange } from '../../model/cluster.ts';
import type { Task } from '../../model/node.ts';
import { type Agent, createAgent, inferPoolUsages, type Pool } from './agent.ts';
import { addAggregates, aggregateAgents } from './aggregates.ts';
import type { MasterState } from './parsing/master-state.ts';

/** A null value in `replacements` removes the agent. */
export function replaceAgents(state: MasterState, replacements: ReadonlyMap<Agent, Agent | null>): MasterState {
  if (replacements.size === 0) return state;
  const agents: Agent[] = [];
  for (const agent of state.agents) {
    const replacement = replacements.get(agent);
    if (replacement !== null) agents.push(replacement ?? agent);
  }
  if (replacements.size * 2 > agents.length) return { ...state, agents, aggregates: aggregateAgents(agents) };
  const removed = aggregateAgents([...replacements.keys()]);
  const added = aggregateAgents([...replacements.values()].filter((agent) => agent !== null));
  return { ...state, agents, aggregates: addAggregates(addAggregates(state.aggregates, removed, -1), added, 1) };
}

export const removeOffers = (agent: Agent): Agent =>
  createAgent({
    ...agent,
    held: NO_AMOUNTS,
    offeredPorts: null,
    usages: agent.usages.filter(({ isOffer }) => !isOffer),
  });

/** Removes the most refined reservation of each of `pools`. */
export const unreservePools = (agent: Agent, pools: readonly Pool[]): Agent =>
  createAgent({
    ...agent,
    pools: agent.pools.map((pool) =>
      pools.includes(pool) ? { ...pool, reservations: pool.reservations.slice(0, -1) } : pool,
    ),
  });

/** Keeps the static reservations and disks of `template`, but not its dynamic reservations, volumes or usage. */
function createEmptyAgent(template: Agent): Agent {
  const pools = template.pools.map((pool) => ({
    ...pool,
    reservations: pool.reservations.slice(0, pool.reservations[0]?.isDynamic ? 0 : 1),
    disk: pool.disk?.source ? { source: pool.disk.source, volumeId: null, isShared: false } : null,
  }));
  return createAgent({
    ...template,
    state: 'active',
    availability: 'schedulable',
    maintenance: false,
    statusMessage: null,
    allocated: NO_AMOUNTS,
    held: NO_AMOUNTS,
    usedPorts: null,
    offeredPorts: null,
    simulatedPortCount: 0,
    revocable: null,
    pools,
    usages: [],
  });
}

function startTasks(agent: Agent, tasks: readonly Task[]): Agent {
  const allocations = tasks.map(({ tenant, amounts }) => ({ role: tenant, isOffer: false, amounts }));
  const taskAmounts = sumAmounts(tasks, ({ amounts }) => amounts);
  return createAgent({
    ...agent,
    allocated: addAmounts(agent.allocated, taskAmounts),
    usages: [...agent.usages, ...inferPoolUsages(agent, allocations, 'scratch')],
    simulatedPortCount: tasks.reduce((sum, { ports }) => sum + ports, agent.simulatedPortCount),
  });
}

function addAgents(state: MasterState, template: Agent, count: number): MasterState {
  const emptyAgent = createEmptyAgent(template);
  const copies = Array.from({ length: count }, (_, index) => {
    const id = `${emptyAgent.host}+${index + 1}`;
    return { ...emptyAgent, id, host: id };
  });
  const aggregates = addAggregates(state.aggregates, aggregateAgents([emptyAgent]), count);
  return { ...state, agents: state.agents.concat(copies), aggregates };
}

export function applyClusterChange(state: MasterState, { remove, add, start }: ClusterChange): MasterState {
  const replacements = new Map<Agent, Agent | null>();
  for (const [agent, placements] of Map.groupBy(start ?? [], ({ node }) => node as Agent)) {
    const tasks = placements.map(({ task }) => task);
    replacements.set(agent, startTasks(agent, tasks));
  }
  for (const node of remove ?? []) replacements.set(node as Agent, null);
  const changedState = { ...replaceAgents(state, replacements), isSimulated: true };
  return add ? addAgents(changedState, add.template as Agent, add.count) : changedState;
}
