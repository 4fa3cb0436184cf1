import { isZero, NO_AMOUNTS } from '../../model/amounts.ts';
import type { OfferHolders } from '../../model/codes/mesos.ts';
import { buildDetailFields } from '../../model/node.ts';
import type { Client } from '../../model/tenant.ts';
import { listCapabilityOptions } from './features.ts';
import { sumAllocations } from './parsing/frameworks.ts';
import type { MasterState } from './parsing/master-state.ts';
import { sortByClusterShare } from './scheduler-state.ts';

export function listClients({ frameworks, allocations }: MasterState): Client[] | null {
  if (!frameworks) return null;
  const allocationsByFramework = allocations && Map.groupBy(allocations, ({ framework }) => framework.id);
  return frameworks.map(({ id, name, roles, capabilities, state, allocated, held }) => {
    const ownAllocations = allocationsByFramework && (allocationsByFramework.get(id) ?? []);
    const sums = ownAllocations && sumAllocations(ownAllocations);
    return {
      id,
      name,
      tenants: roles,
      allocated: allocated ?? sums?.allocated ?? null,
      held: held ?? sums?.held ?? null,
      details: buildDetailFields({ State: state, Capabilities: capabilities.join(', ') }),
      fitParams: Object.fromEntries(listCapabilityOptions(capabilities).map((option) => [option, 'true'])),
    };
  });
}

/** Returns the holders of the open offers to `role`, or to any role if it is absent. The largest holder is first. */
export function findOfferHolders(state: MasterState, role?: string): OfferHolders {
  const frameworks = (state.frameworks ?? []).filter(
    ({ held, roles }) => !isZero(held ?? NO_AMOUNTS) && (!role || roles.length === 0 || roles.includes(role)),
  );
  return {
    frameworkNames: sortByClusterShare(state, frameworks, ({ held }) => held ?? NO_AMOUNTS).map(({ name }) => name),
    roles: role ? [role] : [...state.aggregates.roles].flatMap(([name, { held }]) => (isZero(held) ? [] : name)),
  };
}
