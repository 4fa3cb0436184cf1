/** Converts one capture to a bounded list of series, on the collector thread. */
import { buildClusterReport } from '../../src/core/api/report.ts';
import type { ClusterReport } from '../../src/core/api/schemas.ts';
import type { Resources } from '../../src/core/model/amounts.ts';
import { catchExpectedError } from '../../src/core/model/errors.ts';
import { DEFAULT_REQUESTER, type Requester } from '../../src/core/model/request.ts';
import type { ClusterSnapshot } from '../../src/core/queries/cluster-snapshot.ts';
import { type AccountLine, serializeAccountLines } from '../../src/core/queries/shared/account-lines.ts';
import { computeScopedAccount } from '../../src/core/queries/summary/scoped-account.ts';
import type { Settings } from '../settings.ts';
import type { Series } from './families.ts';
import { SeriesList } from './series-list.ts';

const MAX_RESOURCES = 8;
const MAX_STATES = 20;
/** An account costs a pass over every node, so only this many tenants and partitions get one. */
const MAX_ACCOUNTS = 10;
const MAX_NAME_LENGTH = 256;

type Row = { name: string; pending: Resources | null; allocated: Resources | null; total?: Resources | null };

export function buildSeries(snapshot: ClusterSnapshot, limits: Settings['metrics']): Series[] {
  const { cluster, capture } = snapshot;
  const source = { name: capture.cluster, kind: capture.kind, stale: false, error: null, demo: false, snapshot: false };
  const report = buildClusterReport(source, snapshot, { nodes: false });
  const listAccountLines = (requester: Partial<Requester>): AccountLine[] | null => {
    const scope = { requester: { ...DEFAULT_REQUESTER, ...requester }, filter: '' };
    const scoped = catchExpectedError(() => computeScopedAccount(snapshot.context, scope));
    return scoped instanceof Error ? null : serializeAccountLines(scoped.account, snapshot.formatter);
  };

  const allResources = Object.keys({ cpus: 0, mem: 0, ...report.total, ...report.pending });
  const resources = allResources.filter(isValidLabelValue).slice(0, MAX_RESOURCES);
  const tenants = selectTopRows(report.tenants, report, limits.tenants);
  const partitions = selectTopRows(report.partitions, report, limits.partitions);
  const list = new SeriesList(resources);

  list.addAmounts(
    {},
    {
      cluster_capacity: report.total,
      cluster_allocated: report.allocated,
      cluster_held: report.held,
      cluster_idle: report.idle,
      cluster_offerable: report.offerable,
      cluster_pending: report.pending,
      cluster_unreserved: report.unreserved,
    },
  );
  list.addAccount('cluster_idle_by_reason', {}, report.account);
  for (const { name, error } of cluster.endpoints) {
    list.addValue('cluster_endpoint_up', { endpoint: name }, Number(error === null));
  }
  list.addValue('cluster_offerable_exact', {}, toExactnessValue(report.offerableBound));
  for (const [state, nodeCount] of Object.entries(report.nodeStates ?? {}).slice(0, MAX_STATES)) {
    list.addValue('cluster_nodes', { state }, nodeCount);
  }
  list.addValue('cluster_omitted', { kind: 'resource' }, allResources.length - resources.length);
  list.addValue('cluster_omitted', { kind: 'tenant' }, report.tenants.length - tenants.length);
  list.addValue('cluster_omitted', { kind: 'partition' }, report.partitions.length - partitions.length);

  for (const partition of partitions) addPartition(list, partition);
  for (const { name } of partitions.slice(0, MAX_ACCOUNTS)) {
    list.addAccount('partition_idle_by_reason', { partition: name }, listAccountLines({ partition: name }));
  }

  for (const tenant of tenants) addTenant(list, tenant);
  const requesterNames = new Set(cluster.tenants.flatMap(({ name, acceptsTasks }) => (acceptsTasks ? name : [])));
  for (const { name } of tenants.filter((tenant) => requesterNames.has(tenant.name)).slice(0, MAX_ACCOUNTS)) {
    list.addAccount('tenant_idle_by_reason', { tenant: name }, listAccountLines({ tenant: name }));
  }

  for (const { name: shape, fits, fitsAtLeast, bound } of report.shapes) {
    list.addValue('shape_known', { shape }, Number(fits === 0 || (fitsAtLeast ?? 0) > 0));
    list.addValue('shape_fits_at_least', { shape }, fitsAtLeast);
    list.addValue('shape_fits', { shape }, fits);
    list.addValue('shape_fits_exact', { shape }, toExactnessValue(bound));
  }
  return list.items;
}

function addPartition(list: SeriesList, partition: ClusterReport['partitions'][number]): void {
  const labels = { partition: partition.name };
  list.addAmounts(labels, {
    partition_capacity: partition.total,
    partition_allocated: partition.allocated,
    partition_held: partition.held,
    partition_idle: partition.idle,
    partition_offerable: partition.offerable,
    partition_pending: partition.pending,
    partition_pending_scalable: partition.pendingScalable,
    partition_pending_blocked: partition.pendingBlocked,
    partition_node_shape: partition.nodeShape,
  });
  list.addValue('partition_nodes', labels, partition.nodes);
  list.addValue('partition_nodes_to_add', labels, partition.nodesToAdd);
  list.addValue('partition_nodes_to_lift_limits', labels, partition.nodesToLiftLimits);
}

function addTenant(list: SeriesList, tenant: ClusterReport['tenants'][number]): void {
  list.addAmounts(
    { tenant: tenant.name },
    {
      tenant_reserved: tenant.reserved,
      tenant_allocated: tenant.allocated,
      tenant_held: tenant.held,
      tenant_offerable: tenant.offerable,
      tenant_pending: tenant.pending,
      tenant_guarantee: tenant.guarantee,
      tenant_limit: tenant.limit,
    },
  );
}

const isValidLabelValue = (name: string): boolean => name.length <= MAX_NAME_LENGTH;

const toExactnessValue = (bound: ClusterReport['offerableBound']): number | null => bound && Number(bound === 'exact');

/** Orders by pending demand, which an autoscaler acts on, and then by size. */
function selectTopRows<Item extends Row>(rows: Item[], { total }: ClusterReport, maxCount: number): Item[] {
  const getMaxShare = (resourceAmounts: Resources | null): number =>
    Math.max(0, ...Object.entries(resourceAmounts ?? {}).map(([name, value]) => (value ?? 0) / (total?.[name] || 1)));
  return rows
    .filter(({ name }) => isValidLabelValue(name))
    .map((row) => ({ row, pendingShare: getMaxShare(row.pending), sizeShare: getMaxShare(row.total ?? row.allocated) }))
    .sort((left, right) => right.pendingShare - left.pendingShare || right.sizeShare - left.sizeShare)
    .slice(0, maxCount)
    .map(({ row }) => row);
}
