import type { FormattedDetail } from '../../messages/formatter.ts';
import { type Amounts, getDominantShare, type Resources } from '../../model/amounts.ts';
import type { Cluster } from '../../model/cluster.ts';
import type { Client, Tenant } from '../../model/tenant.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { Query } from '../query.ts';
import { getHeldLabel } from '../table/resource-columns.ts';
import { getUnreservedTenantName } from './unreserved-tenant.ts';
import { getUsageScope, type UsageScope } from './usage-scope.ts';

const MAX_CLIENTS = 100;
const MAX_PARTITIONS = 20;

const RESERVATION_ROWS = [
  ['Reserved', 'reserved'],
  ['Reserved statically', 'reservedStatic'],
  ['Reserved dynamically', 'reservedDynamic'],
  ['Reserved and idle', 'reservedIdle'],
] as const;

interface TenantDetailInput {
  name: string | null;
  filter: string;
}

interface ClientDetail extends Omit<Client, 'allocated' | 'held' | 'details'> {
  allocated: Resources | null;
  held: Resources | null;
  details: FormattedDetail[];
}

export interface TenantDetail {
  name: string;
  isUnreservedPool: boolean;
  acceptsTasks: boolean;
  /** `withDescendants` is undefined if the tenant has no children, or if the row has no such sum. */
  usageRows: { label: string; own: Resources | null; withDescendants?: Resources | null }[];
  limit: Resources | null;
  details: FormattedDetail[];
  /** Truncated, in descending order of pending and then allocated amounts. */
  partitions: ({ partition: string } & Record<'guarantee' | 'limit' | 'allocated' | 'pending', Resources | null>)[];
  partitionCount: number;
  /** Truncated, largest allocation first. Null if the scheduler gave no list. */
  clients: ClientDetail[] | null;
  clientCount: number | null;
}

function listUsageRows(cluster: Cluster, tenant: Tenant, scope: UsageScope): TenantDetail['usageRows'] {
  const { resourceNames, features } = cluster;
  const [ownUsage, subtreeUsage] = [scope.getUsage(tenant, false), scope.getUsage(tenant, true)];
  const isParent = cluster.tenants.some(({ parent }) => parent === tenant.name);
  const rows = [
    ...(features.hasReservations ? RESERVATION_ROWS : []),
    ['Allocated', 'allocated'],
    [getHeldLabel(cluster), 'held'],
    ['Pending', 'pending'],
  ] as const;
  return [
    ...rows.map(([label, field]) => ({
      label,
      own: resourceNames.toResources(ownUsage[field]),
      withDescendants: isParent ? resourceNames.toResources(subtreeUsage[field]) : undefined,
    })),
    { label: 'Guarantee', own: resourceNames.toResources(tenant.guarantee) },
  ];
}

/** Returns null if the scheduler lists no tenant named `name`. */
function buildTenantDetail(
  { cluster, context, formatter }: ClusterSnapshot,
  { name, filter }: TenantDetailInput,
): TenantDetail | null {
  const { resourceNames } = cluster;
  const tenant = cluster.tenants.find((candidate) => candidate.name === name);
  if (name === null || (!tenant && name !== getUnreservedTenantName(cluster))) return null;
  const scope = getUsageScope(context, filter);
  const getShare = (amounts: Amounts | null): number => getDominantShare(amounts ?? [], cluster.totals.total ?? []);
  const clients = cluster.clients
    ?.filter((client) => client.tenants.includes(name))
    .sort((a, b) => getShare(b.allocated) - getShare(a.allocated));
  const partitionUsages = (tenant?.partitions ?? []).toSorted(
    (a, b) => getShare(b.pending) - getShare(a.pending) || getShare(b.allocated) - getShare(a.allocated),
  );
  const reservedPortCount = tenant && scope.getUsage(tenant, false).reservedPorts;
  return {
    name,
    isUnreservedPool: !tenant,
    acceptsTasks: tenant?.acceptsTasks ?? true,
    usageRows: tenant
      ? listUsageRows(cluster, tenant, scope)
      : [{ label: 'Unreserved', own: resourceNames.toResources(scope.unreserved) }],
    limit: tenant ? resourceNames.toLimitResources(tenant.limit) : {},
    details: formatter.formatDetails([
      ...(reservedPortCount ? [{ label: 'Reserved ports', value: String(reservedPortCount) }] : []),
      ...(tenant?.weight ? [{ label: 'Weight', value: String(tenant.weight) }] : []),
      ...(tenant?.details ?? []),
    ]),
    partitions: partitionUsages.slice(0, MAX_PARTITIONS).map((usage) => ({
      partition: usage.partition,
      guarantee: resourceNames.toResources(usage.guarantee),
      limit: resourceNames.toLimitResources(usage.limit),
      allocated: resourceNames.toResources(usage.allocated),
      pending: resourceNames.toResources(usage.pending),
    })),
    partitionCount: partitionUsages.length,
    clients:
      clients?.slice(0, MAX_CLIENTS).map((client) => ({
        ...client,
        allocated: resourceNames.toResources(client.allocated),
        held: resourceNames.toResources(client.held),
        details: formatter.formatDetails(client.details),
      })) ?? null,
    clientCount: clients?.length ?? null,
  };
}

export const tenantDetail: Query<TenantDetailInput, TenantDetail | null> = {
  parseInput: ({ tenant, where = '' }) => ({ name: tenant ?? null, filter: where }),
  run: buildTenantDetail,
};
