import type { ClusterContext } from '../../evaluation/context.ts';
import type { CacheSlot } from '../../evaluation/result-cache.ts';
import { type Amounts, isZero, NO_AMOUNTS, sumAmounts, sumKnownAmounts } from '../../model/amounts.ts';
import type { Cluster } from '../../model/cluster.ts';
import type { ClusterNode } from '../../model/node.ts';
import type { Tenant, TenantUsage } from '../../model/tenant.ts';
import { getCountedAmounts } from '../shared/counted-amounts.ts';
import { listFilteredNodes } from '../shared/filtered-nodes.ts';

/** Tenant usage on the nodes that match a filter. Pending demand is on no node, so the filter does not apply to it. */
export interface UsageScope {
  /** Null without a filter. */
  filteredNodeCount: number | null;
  total: Amounts | null;
  unreserved: Amounts | null;
  getUsage(tenant: Tenant, includesDescendants: boolean): TenantUsage;
}

type FilteredUsage = Pick<UsageScope, 'unreserved' | 'getUsage'>;

const USAGE_SCOPES: CacheSlot<UsageScope> = { maxEntries: 3 };

const getClusterUsage = (tenant: Tenant, includesDescendants: boolean): TenantUsage =>
  includesDescendants ? tenant.withDescendants : tenant.own;

/** The usage of a tenant that `cluster` does not list: zero, unless the cluster's own totals are unknown. */
function getUnlistedTenantUsage({ totals, unreserved }: Cluster): Omit<TenantUsage, 'pending'> {
  const reserved = unreserved && NO_AMOUNTS;
  return {
    allocated: totals.allocated && NO_AMOUNTS,
    held: totals.held && NO_AMOUNTS,
    reserved,
    reservedStatic: reserved,
    reservedDynamic: reserved,
    reservedIdle: reserved,
    reservedPorts: reserved && 0,
  };
}

/** For a scheduler that reports usage per node. */
function filterUsageByNode(cluster: Cluster, unmatchedNodes: ReadonlySet<ClusterNode>): FilteredUsage {
  const filteredCluster = cluster.applyChange({ remove: unmatchedNodes });
  const tenantsByName = new Map(filteredCluster.tenants.map((tenant) => [tenant.name, tenant]));
  return {
    unreserved: filteredCluster.unreserved,
    getUsage: (tenant, includesDescendants) => {
      const filteredTenant = tenantsByName.get(tenant.name);
      return {
        ...(filteredTenant
          ? getClusterUsage(filteredTenant, includesDescendants)
          : getUnlistedTenantUsage(filteredCluster)),
        pending: getClusterUsage(tenant, includesDescendants).pending,
      };
    },
  };
}

const listAllocatedPartitions = (nodes: readonly ClusterNode[]): Set<string> =>
  new Set(nodes.filter((node) => !isZero(node.allocated)).map((node) => node.partition));

const isKnownZero = (amounts: Amounts | null): boolean => amounts !== null && isZero(amounts);

/** For a scheduler that reports usage per partition. Usage in a partition that the filter splits is unknown. */
function filterUsageByPartition(
  matchedNodes: readonly ClusterNode[],
  unmatchedNodes: ReadonlySet<ClusterNode>,
): FilteredUsage {
  const matchedPartitions = listAllocatedPartitions(matchedNodes);
  const unmatchedPartitions = listAllocatedPartitions([...unmatchedNodes]);
  return {
    unreserved: null,
    getUsage: (tenant, includesDescendants) => {
      const usage = getClusterUsage(tenant, includesDescendants);
      const partitionUsages =
        includesDescendants || tenant.acceptsTasks
          ? tenant.partitions.filter(({ partition }) => matchedPartitions.has(partition))
          : [];
      return {
        ...usage,
        allocated:
          usage.allocated &&
          sumKnownAmounts(partitionUsages, ({ partition, allocated }) =>
            unmatchedPartitions.has(partition) && !isKnownZero(allocated) ? null : allocated,
          ),
        held: unmatchedNodes.size === 0 || isKnownZero(usage.held) ? usage.held : null,
      };
    },
  };
}

export function getUsageScope(context: ClusterContext, filter: string): UsageScope {
  const { cluster, cache } = context;
  const nodes = listFilteredNodes(context, filter);
  if (!nodes) {
    const { totals, unreserved } = cluster;
    return { filteredNodeCount: null, total: totals.total, unreserved, getUsage: getClusterUsage };
  }
  return cache.memoize(USAGE_SCOPES, filter, () => {
    const unmatchedNodes = new Set(cluster.nodes);
    for (const node of nodes) unmatchedNodes.delete(node);
    return {
      filteredNodeCount: nodes.length,
      total: sumAmounts(nodes, (node) => getCountedAmounts(node, 'total')),
      ...(cluster.features.hasPartitions
        ? filterUsageByPartition(nodes, unmatchedNodes)
        : filterUsageByNode(cluster, unmatchedNodes)),
    };
  });
}
