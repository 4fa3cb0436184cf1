/** A table with one row per tenant and one column group per partition, for one resource. */
import { capitalizeText } from '../../messages/format.ts';
import type { TenantPartitionUsage } from '../../model/tenant.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { RowOptions } from '../table/input.ts';
import { createTableQuery } from '../table/query.ts';
import { getAmountCell } from '../table/resource-columns.ts';
import { createSorter } from '../table/row-options.ts';
import type { ColumnSpec, TableSpec } from '../table/spec.ts';
import { formatUnknownTenants } from '../tenants/text.ts';
import { listPartitionRows, type PartitionRow, searchPartitionRows } from './rows.ts';
import { formatMatrixNote } from './text.ts';

const MAX_PARTITIONS = 12;

const USAGE_COLUMNS = [
  { key: 'guarantee', label: 'Guarantee' },
  { key: 'limit', label: 'Maximum' },
  { key: 'allocated', label: 'Allocated' },
  { key: 'pending', label: 'Pending', tone: 'withheld', rounding: 'up' },
] as const;

interface MatrixSelection {
  filter: string;
  /** One of the cluster's resource names. */
  resource: string;
}

interface MatrixItem {
  tenantName: string;
  usageByPartition: Map<string, TenantPartitionUsage>;
}

const createUsageColumns = (
  { name, label, nodeCount }: PartitionRow,
  resource: string,
  resourceIndex: number,
): ColumnSpec<MatrixItem>[] =>
  USAGE_COLUMNS.map((column) => ({
    ...column,
    key: `${label}.${column.key}`,
    group: label,
    kind: 'amount',
    resource,
    isHiddenByDefault: nodeCount === 0 && column.key !== 'pending',
    getCell: (item) =>
      getAmountCell(item.usageByPartition.get(name)?.[column.key], resourceIndex, column.key === 'limit'),
  }));

function buildSpec(
  { cluster, context, formatter: { terminology } }: ClusterSnapshot,
  { filter, resource }: MatrixSelection,
  options: RowOptions,
): TableSpec<MatrixItem> {
  const matches = searchPartitionRows(listPartitionRows(context, filter), options.searchWords);
  const partitions = matches.slice(0, MAX_PARTITIONS);
  const partitionNames = new Set(partitions.map((row) => row.name));
  const items = cluster.tenants
    .map((tenant) => ({
      tenantName: tenant.name,
      usageByPartition: new Map(
        tenant.partitions
          .filter((usage) => partitionNames.has(usage.partition))
          .map((usage) => [usage.partition, usage]),
      ),
    }))
    .filter(({ usageByPartition }) => usageByPartition.size > 0);
  const resourceIndex = cluster.resourceNames.all.indexOf(resource);
  const columns: ColumnSpec<MatrixItem>[] = [
    {
      key: 'name',
      label: capitalizeText(terminology.tenant[0]),
      kind: 'text',
      getCell: (item) => item.tenantName,
      getDecoration: (item) => ({ link: { view: 'tenants', params: { tenant: item.tenantName } } }),
    },
    ...partitions.flatMap((partition) => createUsageColumns(partition, resource, resourceIndex)),
  ];
  const { sort, sortItems } = createSorter(columns, options.sort, { columnKey: 'name', isDescending: false });
  return {
    columns,
    rows: sortItems(items).map((item) => ({ key: item.tenantName, item })),
    sort,
    note: formatMatrixNote(resource, partitions.length, matches.length, terminology),
    emptyText: cluster.known.tenants ? undefined : formatUnknownTenants(terminology),
  };
}

export const partitionMatrix = createTableQuery({
  parseSelection: ({ where = '', resource }, { resourceNames }): MatrixSelection => ({
    filter: where,
    resource: resourceNames.all.find((name) => name === resource) ?? 'mem',
  }),
  getCacheKey: JSON.stringify,
  buildSpec,
});
