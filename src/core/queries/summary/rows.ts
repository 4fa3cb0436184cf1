import { formatPartitionName } from '../../messages/format.ts';
import type { Cluster, ResourceTotals } from '../../model/cluster.ts';
import type { Tenant } from '../../model/tenant.ts';
import { getClusterShare, serializeTotals } from '../shared/totals.ts';
import type { SummaryRow } from './types.ts';

const MAX_ROWS = 12;

type RowAmounts = Omit<ResourceTotals, 'pendingTaskCount'> & Pick<SummaryRow, 'name' | 'label' | 'link'>;

/** Ranks by pending demand, then by size. */
function selectTopRows(cluster: Cluster, rows: readonly RowAmounts[]): SummaryRow[] {
  return rows
    .map((row) => ({
      row,
      pendingShare: getClusterShare(cluster, row.pending),
      sizeShare: getClusterShare(cluster, row.total ?? row.allocated),
    }))
    .sort((a, b) => b.pendingShare - a.pendingShare || b.sizeShare - a.sizeShare)
    .slice(0, MAX_ROWS)
    .map(({ row }) => ({ name: row.name, label: row.label, link: row.link, ...serializeTotals(cluster, row) }));
}

export const listTopTenants = (cluster: Cluster, tenants: readonly Tenant[]): SummaryRow[] =>
  selectTopRows(
    cluster,
    tenants.map(({ name, own, offerable }) => ({
      ...own,
      total: null,
      idle: null,
      offerable,
      name,
      label: name,
      link: { view: 'capacity', params: { tenant: name } },
    })),
  );

export const listTopPartitions = (cluster: Cluster): SummaryRow[] =>
  selectTopRows(
    cluster,
    cluster.partitions.map((partition) => {
      const label = formatPartitionName(partition.name);
      return { ...partition, label, link: { view: 'capacity', params: { partition: label } } };
    }),
  );
