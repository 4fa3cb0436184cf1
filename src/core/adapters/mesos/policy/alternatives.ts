/** The states under the extreme values of what the master does not report. The true fit is between theirs. */

import { getAmount, maxAmounts, NO_AMOUNTS } from '../../../model/amounts.ts';
import { type Agent, createAgent } from '../agent.ts';
import { replaceAgents } from '../change.ts';
import type { MasterState } from '../parsing/master-state.ts';
import { hasQuota } from '../parsing/roles.ts';
import { DEFAULT_ROLE, getTopLevelRole, listRoleAndAncestors } from '../role-names.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { isAllocationCoarse } from './quota.ts';

const hasHiddenResources = ({ aggregates }: MasterState): boolean => aggregates.agentCounts.hiddenResources > 0;

/** Whether ACLs hide some role, and `role` or an ancestor may be that role. */
export function isPossiblyHiddenRole(state: SchedulerState, role: string): boolean {
  if (role === DEFAULT_ROLE || !(hasHiddenResources(state) || state.getQuotas().hiddenQuota.exists)) return false;
  return listRoleAndAncestors(role).some((name) => !state.roles?.has(name));
}

/** Whether nothing bounds the quota that may withhold unreserved resources from `role`. */
export function isWithheldQuotaUnknown(state: SchedulerState, role: string): boolean {
  const { roles, hiddenQuotaSums, flags } = state;
  if (!roles || isPossiblyHiddenRole(state, role)) return true;
  if (!hiddenQuotaSums && (flags.hasAuthorization || hasHiddenResources(state))) return true;
  // A hidden descendant's usage counts against the quota of its top-level role.
  const topLevelRole = roles.get(getTopLevelRole(role));
  return hasHiddenResources(state) && topLevelRole !== undefined && hasQuota(topLevelRole);
}

/** Returns `agent` with all its resources in one unreserved pool. */
function mergePools(agent: Agent): Agent {
  const ports = agent.pools.flatMap((pool) => pool.ports);
  return createAgent({ ...agent, pools: [{ reservations: [], disk: null, total: agent.total, ports }], usages: [] });
}

function buildBestCase(state: SchedulerState, role: string): MasterState {
  let bestCase: MasterState = state;
  if (!state.flags.isKnown) bestCase = { ...bestCase, flags: { ...state.flags, minimumOffers: [] } };
  const isHiddenRole = isPossiblyHiddenRole(state, role);
  if (hasHiddenResources(state)) {
    const maximizeFree = isHiddenRole ? mergePools : (agent: Agent) => createAgent(agent, 'hidden-pools');
    const agents = state.agents.filter(({ hiddenIdle }) => hiddenIdle.length > 0);
    bestCase = replaceAgents(bestCase, new Map(agents.map((agent) => [agent, maximizeFree(agent)])));
  }
  // The hidden guarantees and reservations may be the role's own, which no quota withholds from it.
  if (isHiddenRole) return { ...bestCase, roles: new Map(), hiddenQuotaSums: null };
  const roleEntry = state.roles?.get(role);
  if (!roleEntry?.isLimitedToGuarantee || !isAllocationCoarse(state)) return bestCase;
  const maxAgentSize = state.agents.reduce((size, { total }) => maxAmounts(size, total), NO_AMOUNTS);
  const limit = roleEntry.limit.map((amount, index) => amount + getAmount(maxAgentSize, index));
  return { ...bestCase, roles: new Map(state.roles).set(role, { ...roleEntry, limit }) };
}

function buildWorstCase(state: SchedulerState, role: string): MasterState {
  if (isWithheldQuotaUnknown(state, role)) return { ...state, quotaAssumption: 'all-withheld' };
  const { minUnmet, maxUnmet } = state.getQuotas().hiddenQuota;
  return minUnmet.join() === maxUnmet.join() ? state : { ...state, quotaAssumption: 'hidden-maximum' };
}

export const listAlternativeStates = (state: SchedulerState, role: string): MasterState[] =>
  [buildBestCase(state, role), buildWorstCase(state, role)].filter((alternative) => alternative !== state);
