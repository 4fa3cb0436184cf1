/** The usage of each role: from the agents if they name the roles, and otherwise from /roles or the frameworks. */

import {
  type Amounts,
  addAmounts,
  isZero,
  maxAmounts,
  NO_AMOUNTS,
  subtractAmounts,
  sumAmounts,
} from '../../model/amounts.ts';
import { accumulateRoleAggregates, createRoleAggregates, type RoleAggregates } from './aggregates.ts';
import { getSingleRole, sumAllocations } from './parsing/frameworks.ts';
import type { MasterState } from './parsing/master-state.ts';
import { getParentRole, listRoleAndAncestors } from './role-names.ts';

/** Null is unknown. */
interface RoleAllocation {
  allocated: Amounts | null;
  held: Amounts | null;
}

export type UsageScope = 'own' | 'withDescendants';

interface RoleUsage {
  aggregates: Record<UsageScope, RoleAggregates>;
  allocation: Record<UsageScope, RoleAllocation>;
  /** Its reservations and its allocated or offered unreserved resources, with those of its descendants. */
  consumedQuota: Amounts;
}

/** Has every role that a response names, and their ancestors. Parents precede their children. */
export type UsageIndex = ReadonlyMap<string, RoleUsage>;

const UNKNOWN_ALLOCATION: RoleAllocation = { allocated: null, held: null };

function listRoleNames({ roles, aggregates, frameworks, marathon }: MasterState): string[] {
  const names = [
    ...(roles?.keys() ?? []),
    ...aggregates.roles.keys(),
    ...(frameworks ?? []).flatMap((framework) => framework.roles),
    ...(marathon?.entries ?? []).map(({ role }) => role),
  ];
  const getSortKey = (role: string): string => role.replaceAll('/', '\0');
  return [...new Set(names.flatMap(listRoleAndAncestors))].sort((a, b) => (getSortKey(a) < getSortKey(b) ? -1 : 1));
}

/** Returns a function that gives a role's own allocation from the best source other than the agents. */
function createAllocationResolver(state: MasterState, roleNames: readonly string[]): (role: string) => RoleAllocation {
  const { roles, aggregates, frameworks, allocations } = state;
  const childrenByRole = Map.groupBy(roleNames, getParentRole);
  const frameworksByRole = Map.groupBy(frameworks ?? [], getSingleRole);
  const allocationsByRole = Map.groupBy(allocations ?? [], ({ role }) => role);
  const canUseFrameworks = frameworks?.every(({ allocated, held }) => allocated && held) && !frameworksByRole.has(null);
  return (role) => {
    const { usage, allocatedOrHeld } = roles?.get(role) ?? {};
    if (usage) {
      const childUsages = (childrenByRole.get(role) ?? []).flatMap((child) => roles?.get(child)?.usage ?? []);
      const subtractChildren = (key: keyof RoleAllocation): Amounts =>
        subtractAmounts(
          usage[key],
          sumAmounts(childUsages, (childUsage) => childUsage[key]),
        );
      return { allocated: subtractChildren('allocated'), held: subtractChildren('held') };
    }
    if (canUseFrameworks) {
      const sumFrameworks = (key: keyof RoleAllocation): Amounts =>
        sumAmounts(frameworksByRole.get(role) ?? [], (framework) => framework[key] ?? NO_AMOUNTS);
      return { allocated: sumFrameworks('allocated'), held: sumFrameworks('held') };
    }
    if (allocations && !allocationsByRole.has(null)) return sumAllocations(allocationsByRole.get(role) ?? []);
    if (!isZero(aggregates.sums.held) || aggregates.agentCounts.unknownUsage > 0) return UNKNOWN_ALLOCATION;
    return { allocated: allocatedOrHeld ?? (roles && !roles.has(role) ? NO_AMOUNTS : null), held: NO_AMOUNTS };
  };
}

const addRoleAllocations = (a: RoleAllocation, b: RoleAllocation): RoleAllocation => ({
  allocated: a.allocated && b.allocated && addAmounts(a.allocated, b.allocated),
  held: a.held && b.held && addAmounts(a.held, b.held),
});

/** A lower bound for unknown pools: it assumes that a role uses its reservations before unreserved resources. */
function estimateConsumedQuota({ aggregates, allocation }: RoleUsage): Amounts {
  const { allocated, held } = allocation.withDescendants;
  const allocatedOrHeld = addAmounts(allocated ?? NO_AMOUNTS, held ?? NO_AMOUNTS);
  return maxAmounts(aggregates.withDescendants.reserved, allocatedOrHeld);
}

export function buildUsageIndex(state: MasterState): UsageIndex {
  const { aggregates, roles } = state;
  const roleNames = listRoleNames(state);
  const { unknownUsageRoles, unknownUsage } = aggregates.agentCounts;
  const resolveAllocation = unknownUsageRoles + unknownUsage > 0 ? createAllocationResolver(state, roleNames) : null;
  const usageIndex = new Map<string, RoleUsage>();
  for (const name of roleNames) {
    const ownAggregates = aggregates.roles.get(name) ?? createRoleAggregates();
    const ownAllocation = resolveAllocation?.(name) ?? ownAggregates;
    usageIndex.set(name, {
      aggregates: { own: ownAggregates, withDescendants: createRoleAggregates() },
      allocation: { own: ownAllocation, withDescendants: { allocated: NO_AMOUNTS, held: NO_AMOUNTS } },
      consumedQuota: NO_AMOUNTS,
    });
    for (const usage of listRoleAndAncestors(name).flatMap((role) => usageIndex.get(role) ?? [])) {
      accumulateRoleAggregates(usage.aggregates.withDescendants, ownAggregates);
      usage.allocation.withDescendants = addRoleAllocations(usage.allocation.withDescendants, ownAllocation);
    }
  }
  for (const [name, usage] of usageIndex) {
    const { reserved, unreservedUsage } = usage.aggregates.withDescendants;
    usage.consumedQuota = resolveAllocation
      ? (roles?.get(name)?.usage?.consumedQuota ?? estimateConsumedQuota(usage))
      : addAmounts(reserved, unreservedUsage);
  }
  return usageIndex;
}

export const getConsumedQuota = (usageIndex: UsageIndex, role: string): Amounts =>
  usageIndex.get(role)?.consumedQuota ?? NO_AMOUNTS;
