import { type Amounts, isZero, NO_AMOUNTS, subtractAmounts } from '../../model/amounts.ts';
import type { Cluster } from '../../model/cluster.ts';
import type { Tenant } from '../../model/tenant.ts';
import { getClusterShare } from '../shared/totals.ts';
import type { TenantCapacity, TenantChange } from './types.ts';

const UNKNOWN_TENANT_CAPACITY: TenantCapacity = { guarantee: null, offerable: null, unmet: null };

/** Returns the part of the guarantee that is neither allocated nor offerable, or null if that is unknown. */
function getUnmetGuarantee({ guarantee, offerable, withDescendants: { allocated } }: Tenant): Amounts | null {
  if (!guarantee) return NO_AMOUNTS;
  return offerable && allocated && subtractAmounts(subtractAmounts(guarantee, allocated), offerable);
}

const getTenantCapacity = ({ resourceNames }: Cluster, tenant: Tenant): TenantCapacity => ({
  guarantee: resourceNames.toResources(tenant.guarantee ?? NO_AMOUNTS),
  offerable: resourceNames.toResources(tenant.offerable),
  unmet: resourceNames.toResources(getUnmetGuarantee(tenant)),
});

/** Lists the tenants that accept tasks or have a guarantee, ranked by unmet guarantee and then by allocation. */
export function listTenantChanges(before: Cluster, after: Cluster): TenantChange[] {
  const changedTenants = new Map(after.tenants.map((tenant) => [tenant.name, tenant]));
  return before.tenants
    .filter(
      ({ acceptsTasks, parent, guarantee }) => acceptsTasks || (parent !== null && !isZero(guarantee ?? NO_AMOUNTS)),
    )
    .map((tenant) => {
      const changedTenant = changedTenants.get(tenant.name);
      const unmetShare = changedTenant ? getClusterShare(before, getUnmetGuarantee(changedTenant)) : 0;
      return { tenant, changedTenant, unmetShare, allocatedShare: getClusterShare(before, tenant.own.allocated) };
    })
    .sort((a, b) => b.unmetShare - a.unmetShare || b.allocatedShare - a.allocatedShare)
    .map(({ tenant, changedTenant }) => ({
      name: tenant.name,
      before: getTenantCapacity(before, tenant),
      after: changedTenant ? getTenantCapacity(before, changedTenant) : UNKNOWN_TENANT_CAPACITY,
    }));
}
