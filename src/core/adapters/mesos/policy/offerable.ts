import {
  type Amounts,
  accumulateAmounts,
  addAmounts,
  clampAmounts,
  createZeroAmounts,
  subtractAmounts,
} from '../../../model/amounts.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import type { ResourceLimit } from '../../../model/policy.ts';
import { type Agent, getReservationRole } from '../agent.ts';
import { getParentRole, listRoleAndAncestors } from '../role-names.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { lacksHierarchicalRoles, listLimitsBelowMinimum, OfferRules } from './offer-rules.ts';

interface AvailabilitySum {
  available: number[];
  quotaExempt: number[];
}

const NO_OPTIONS: ReadonlySet<string> = new Set();

function groupAgentsByOwner(agents: readonly Agent[]): Map<string, Agent[]> {
  const agentsByOwner = new Map<string, Agent[]>();
  for (const agent of agents) {
    for (const pool of agent.pools) {
      const owner = getReservationRole(pool);
      const ownerAgents = owner === null ? null : getOrCreate(agentsByOwner, owner, () => []);
      if (ownerAgents && ownerAgents.at(-1) !== agent) ownerAgents.push(agent);
    }
  }
  return agentsByOwner;
}

/**
 * Returns a function that computes what a role can be offered without options. All roles without reservations share
 * one pass over the agents. Any other role adjusts its parent's sum on only the agents that have its reservations.
 */
export function createOfferableCalculator(state: SchedulerState): (role: string) => Amounts {
  const { agents, flags } = state;
  const agentsByOwner = groupAgentsByOwner(agents);
  const cachedSums = new Map<string, AvailabilitySum>();
  const hasAgentsWithoutHierarchicalRoles = agents.some(lacksHierarchicalRoles);

  function sumAvailability(
    role: string | null,
    isNestedRole: boolean,
    limits: readonly ResourceLimit[],
  ): AvailabilitySum {
    const accumulateAgents = (
      sum: AvailabilitySum,
      owner: string | null,
      summedAgents: readonly Agent[],
      factor: number,
    ): AvailabilitySum => {
      const rules = new OfferRules(flags, { role: owner, isNestedRole, options: NO_OPTIONS, limits });
      for (const agent of summedAgents) {
        const { available, quotaExempt } = rules.computeAvailability(agent);
        accumulateAmounts(sum.available, available, factor);
        accumulateAmounts(sum.quotaExempt, quotaExempt, factor);
      }
      return sum;
    };
    const owner = role === null ? null : (listRoleAndAncestors(role).find((name) => agentsByOwner.has(name)) ?? null);
    const clampedMinimums = listLimitsBelowMinimum(flags, limits).map((entry) => entry.clampedMinimums);
    return getOrCreate(cachedSums, JSON.stringify([owner, isNestedRole, clampedMinimums]), () => {
      if (owner === null) {
        return accumulateAgents({ available: createZeroAmounts(), quotaExempt: createZeroAmounts() }, null, agents, 1);
      }
      const parentRole = getParentRole(owner);
      const { available, quotaExempt } = sumAvailability(parentRole, isNestedRole, limits);
      const ownerAgents = agentsByOwner.get(owner) ?? [];
      const sum = { available: [...available], quotaExempt: [...quotaExempt] };
      accumulateAgents(sum, parentRole, ownerAgents, -1);
      return accumulateAgents(sum, owner, ownerAgents, 1);
    });
  }

  return (role) => {
    const limits = state.getQuotas().listLimits(role, null);
    const { available, quotaExempt } = sumAvailability(
      role,
      hasAgentsWithoutHierarchicalRoles && getParentRole(role) !== null,
      limits,
    );
    const withinLimits = limits.reduce(
      (amounts, { remaining }) => clampAmounts(amounts, remaining),
      subtractAmounts(available, quotaExempt),
    );
    return addAmounts(withinLimits, quotaExempt);
  };
}
