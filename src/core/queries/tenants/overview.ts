import {
  type Amounts,
  isZero,
  type Resources,
  subtractAmounts,
  sumAmounts,
  sumKnownAmounts,
} from '../../model/amounts.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { Query } from '../query.ts';
import { countItemsWithPendingDemand } from '../shared/pending-count.ts';
import { getCpuOrMemoryShare } from '../table/resource-columns.ts';
import { parseTenantSelection, type TenantSelection } from './selection.ts';
import { getUsageScope } from './usage-scope.ts';

const MAX_OWNER_ROWS = 6;

/** An owner is a tenant with a positive amount of `basis`. Null is unknown unless stated otherwise. */
export interface TenantOverview {
  /** Null without a filter. */
  filteredNodeCount: number | null;
  tenantCount: number | null;
  hasHierarchy: boolean;
  includesDescendants: boolean;
  /** Reserved if any tenant has a reservation. */
  basis: 'reserved' | 'allocated';
  total: Resources | null;
  unreserved: Resources | null;
  ownerCount: number | null;
  /** The sum of `basis` over all tenants. */
  owned: Resources | null;
  reservedIdle: Resources | null;
  pendingTenantCount: number | null;
  /** Disjoint parts of `owned`, largest first. A last entry with a null name is the sum of the other owners. */
  owners: { name: string | null; amount: Resources }[];
  otherOwnerCount: number;
}

function buildTenantOverview(
  { cluster, context }: ClusterSnapshot,
  { filter, includesDescendants }: TenantSelection,
): TenantOverview {
  const { resourceNames, tenants, known } = cluster;
  const scope = getUsageScope(context, filter);
  const usages = tenants.map((tenant) => ({ name: tenant.name, ...scope.getUsage(tenant, false) }));
  // Without a tenant list, `tenants` has only those that the nodes report, if the scheduler's nodes report any.
  const sumUsage = (field: 'allocated' | 'reservedIdle'): Amounts | null =>
    known.tenants || usages.length > 0 ? sumKnownAmounts(usages, (usage) => usage[field]) : null;

  const reservingTenantCount = usages.filter(
    ({ reserved, reservedPorts }) => !isZero(reserved ?? []) || reservedPorts,
  ).length;
  const basis = reservingTenantCount > 0 ? 'reserved' : 'allocated';
  const owners = usages
    .map(({ name, [basis]: amount }) => ({
      name,
      amount: amount ?? [],
      share: getCpuOrMemoryShare(amount ?? [], scope.total ?? []) ?? 0,
    }))
    .filter(({ amount }) => !isZero(amount))
    .sort((a, b) => b.share - a.share);
  const largestOwners = owners.length > MAX_OWNER_ROWS ? owners.slice(0, MAX_OWNER_ROWS - 1) : owners;
  const otherAmount = sumAmounts(owners.slice(largestOwners.length), ({ amount }) => amount);
  // The difference includes the reservations of tenants that the principal is not authorized to view.
  const reserved = scope.total && scope.unreserved && subtractAmounts(scope.total, scope.unreserved);
  const owned = basis === 'reserved' ? reserved : sumUsage('allocated');
  return {
    filteredNodeCount: scope.filteredNodeCount,
    tenantCount: known.tenants ? tenants.length : null,
    hasHierarchy: tenants.some((tenant) => tenant.parent !== null),
    includesDescendants,
    basis,
    total: resourceNames.toResources(scope.total),
    unreserved: resourceNames.toResources(scope.unreserved),
    ownerCount: basis === 'reserved' ? reservingTenantCount : owned && owners.length,
    owned: resourceNames.toResources(owned),
    reservedIdle: resourceNames.toResources(sumUsage('reservedIdle')),
    pendingTenantCount: countItemsWithPendingDemand(usages, known.tenants && cluster.totals.pending !== null),
    owners: [...largestOwners, ...(isZero(otherAmount) ? [] : [{ name: null, amount: otherAmount }])].map(
      ({ name, amount }) => ({ name, amount: resourceNames.toResources(amount) }),
    ),
    otherOwnerCount: owners.length - largestOwners.length,
  };
}

export const tenantOverview: Query<TenantSelection, TenantOverview> = {
  parseInput: parseTenantSelection,
  run: buildTenantOverview,
};
