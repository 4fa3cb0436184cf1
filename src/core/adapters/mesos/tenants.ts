import { type Amounts, addAmounts, isZero, NO_AMOUNTS } from '../../model/amounts.ts';
import { buildDetailFields } from '../../model/node.ts';
import type { Tenant, TenantUsage } from '../../model/tenant.ts';
import type { ClusterAggregates, RoleAggregates } from './aggregates.ts';
import type { MasterState } from './parsing/master-state.ts';
import { hasQuota } from './parsing/roles.ts';
import { DEFAULT_ROLE, getParentRole, listRoleAndAncestors } from './role-names.ts';
import type { SchedulerState } from './scheduler-state.ts';
import type { UsageScope } from './usage-index.ts';

function sumPendingByRole({ marathon }: MasterState): Record<UsageScope, Map<string, Amounts>> {
  const pending = { own: new Map<string, Amounts>(), withDescendants: new Map<string, Amounts>() };
  const addPending = (scope: UsageScope, role: string, amount: Amounts): void => {
    pending[scope].set(role, addAmounts(pending[scope].get(role) ?? NO_AMOUNTS, amount));
  };
  for (const { role, amount } of marathon?.entries ?? []) {
    addPending('own', role, amount);
    for (const name of listRoleAndAncestors(role)) addPending('withDescendants', name, amount);
  }
  return pending;
}

function getReservationUsage(
  { agentCounts }: ClusterAggregates,
  { reserved, reservedStatic, reservedDynamic, reservedIdle, reservedPortCount }: RoleAggregates,
): Omit<TenantUsage, 'allocated' | 'held' | 'pending'> {
  const isKnown = agentCounts.unknownReservations === 0;
  const isTypeKnown = isKnown && addAmounts(reservedStatic, reservedDynamic).join() === reserved.join();
  return {
    reserved: isKnown ? reserved : null,
    reservedStatic: isTypeKnown ? reservedStatic : null,
    reservedDynamic: isTypeKnown ? reservedDynamic : null,
    reservedIdle: isKnown && (agentCounts.unknownPools === 0 || isZero(reserved)) ? reservedIdle : null,
    reservedPorts: isKnown ? reservedPortCount : null,
  };
}

export function listTenants(state: SchedulerState, computeOfferable: (role: string) => Amounts | null): Tenant[] {
  const { roles, marathon, aggregates } = state;
  const pending = sumPendingByRole(state);
  return [...state.getUsageIndex()]
    .filter(([name]) => name !== DEFAULT_ROLE)
    .map(([name, usage]): Tenant => {
      const role = roles?.get(name);
      const getUsage = (scope: UsageScope): TenantUsage => ({
        allocated: usage.allocation[scope].allocated,
        held: usage.allocation[scope].held,
        pending: marathon && (pending[scope].get(name) ?? NO_AMOUNTS),
        ...getReservationUsage(aggregates, usage.aggregates[scope]),
      });
      return {
        name,
        parent: getParentRole(name),
        acceptsTasks: true,
        own: getUsage('own'),
        withDescendants: getUsage('withDescendants'),
        offerable: computeOfferable(name),
        guarantee: roles && (role?.guarantee ?? NO_AMOUNTS),
        limit: roles && (role?.limit ?? NO_AMOUNTS),
        weight: role?.weight ?? null,
        partitions: [],
        details: buildDetailFields({
          'Counted against its quota':
            role && hasQuota(role) ? { code: 'amounts', amounts: usage.consumedQuota } : null,
        }),
      };
    });
}
