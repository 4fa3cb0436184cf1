import type { Cluster } from '../../model/cluster.ts';
import type { Params } from '../../model/link.ts';

export interface TenantSelection {
  filter: string;
  /** Whether each tenant's usage includes its descendants'. */
  includesDescendants: boolean;
}

/** Descendants are included by default if parents accept no tasks, since their own usage is then zero. */
export const parseTenantSelection = ({ where = '', figures }: Params, cluster: Cluster): TenantSelection => ({
  filter: where,
  includesDescendants: figures ? figures === 'descendants' : cluster.tenants.some((tenant) => !tenant.acceptsTasks),
});
