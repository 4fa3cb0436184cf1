import type { Cluster } from '../../model/cluster.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { RowOptions } from '../table/input.ts';
import { createTableQuery } from '../table/query.ts';
import { createFolding, createSorter, matchesSearch } from '../table/row-options.ts';
import type { RowSpec, TableSpec } from '../table/spec.ts';
import { createTenantColumns, type TenantItem } from './columns.ts';
import { parseTenantSelection, type TenantSelection } from './selection.ts';
import { formatUnknownTenants } from './text.ts';
import { getUnreservedTenantName } from './unreserved-tenant.ts';
import { getUsageScope, type UsageScope } from './usage-scope.ts';

/** Returns the unreserved pool, if the scheduler has one, followed by the tenants. */
function listItems(cluster: Cluster, scope: UsageScope, includesDescendants: boolean): TenantItem[] {
  const memberships = cluster.clients?.flatMap((client) => client.tenants);
  const membershipsByTenant = memberships && Map.groupBy(memberships, (name) => name);
  const countClients = (name: string): number | null =>
    membershipsByTenant ? (membershipsByTenant.get(name)?.length ?? 0) : null;
  const items = cluster.tenants.map(
    (tenant): TenantItem => ({
      ...scope.getUsage(tenant, includesDescendants),
      name: tenant.name,
      label: tenant.name,
      parent: tenant.parent,
      isUnreservedPool: false,
      guarantee: tenant.guarantee,
      limit: tenant.limit,
      weight: tenant.weight,
      getOfferable: () => (tenant.acceptsTasks ? tenant.offerable : undefined),
      clientCount: countClients(tenant.name),
    }),
  );
  const poolName = getUnreservedTenantName(cluster);
  if (poolName === null) return items;
  const pool: TenantItem = {
    name: poolName,
    label: 'Unreserved',
    parent: null,
    isUnreservedPool: true,
    reserved: scope.unreserved,
    getOfferable: () => cluster.totals.offerable,
    clientCount: countClients(poolName),
  };
  return [pool, ...items];
}

/** Lists `tenants` depth first. Siblings keep their order, and a tenant whose parent is not listed is a root. */
function buildTree(
  tenants: readonly TenantItem[],
  options: RowOptions,
): Pick<TableSpec<TenantItem>, 'rows' | 'folding'> {
  const names = new Set(tenants.map((item) => item.name));
  const childrenByParent = Map.groupBy(tenants, ({ parent }) => (parent !== null && names.has(parent) ? parent : null));
  const folding = createFolding(options, true);
  const rows: RowSpec<TenantItem>[] = [];
  const appendChildren = (parent: string | null, depth: number): void => {
    for (const item of childrenByParent.get(parent) ?? []) {
      const isExpanded = childrenByParent.has(item.name) ? folding.isExpanded(item.name) : undefined;
      const parentPrefixLength = parent !== null && item.name.startsWith(parent) ? parent.length + 1 : 0;
      rows.push({ key: item.name, item, depth, isExpanded, parentPrefixLength });
      if (isExpanded) appendChildren(item.name, depth + 1);
    }
  };
  appendChildren(null, 0);
  return { rows, folding: childrenByParent.size > 1 ? folding : undefined };
}

function buildSpec(
  snapshot: ClusterSnapshot,
  { filter, includesDescendants }: TenantSelection,
  options: RowOptions,
): TableSpec<TenantItem> {
  const { cluster, context, formatter } = snapshot;
  const scope = getUsageScope(context, filter);
  const items = listItems(cluster, scope, includesDescendants);
  const columns = createTenantColumns(snapshot, items, scope.filteredNodeCount !== null);
  const { sort, sortItems } = createSorter(columns, options.sort, { columnKey: 'name', isDescending: false });
  const matches = items.filter((item) => matchesSearch(options.searchWords, item.label, item.name));
  const poolRows = matches
    .filter((item) => item.isUnreservedPool)
    .map((item): RowSpec<TenantItem> => ({ key: item.name, kind: 'standalone', item }));
  const tenants = sortItems(matches.filter((item) => !item.isUnreservedPool));
  const { rows, folding } =
    options.searchWords.length > 0
      ? { rows: tenants.map((item) => ({ key: item.name, item })), folding: undefined }
      : buildTree(tenants, options);
  const emptyText = cluster.known.tenants ? undefined : formatUnknownTenants(formatter.terminology);
  return { columns, sort, rows: [...poolRows, ...rows], folding, emptyText };
}

export const tenantTable = createTableQuery({
  parseSelection: parseTenantSelection,
  getCacheKey: JSON.stringify,
  buildSpec,
});
