/** Serializes a snapshot as one cluster's entry in `vacancy report --json` and `/api/report`. */
import type { NamedShape } from '../model/capture.ts';
import type { Cluster } from '../model/cluster.ts';
import { catchExpectedError } from '../model/errors.ts';
import { getNotesBound } from '../model/note.ts';
import { DEFAULT_REQUESTER } from '../model/request.ts';
import type { TenantUsage } from '../model/tenant.ts';
import type { ClusterSnapshot } from '../queries/cluster-snapshot.ts';
import { serializeAccountLines } from '../queries/shared/account-lines.ts';
import { listEndpointFindings, listFindings } from '../queries/shared/findings.ts';
import { parseFitRequest } from '../queries/shared/parse-request.ts';
import { countNodeStates, serializeTotals } from '../queries/shared/totals.ts';
import { computeScopedAccount } from '../queries/summary/scoped-account.ts';
import { computeFitBounds } from '../simulation/bounds.ts';
import { evaluateFit } from '../simulation/fit-evaluation.ts';
import type { ClusterReport } from './schemas.ts';

/** The keys that do not come from the snapshot. */
type SourceStatus = Pick<ClusterReport, 'name' | 'kind' | 'stale' | 'error' | 'demo' | 'snapshot'>;
type TenantReport = ClusterReport['tenants'][number];

/** The figures of a cluster that has no snapshot. */
const UNKNOWN_FIGURES: Omit<ClusterReport, keyof SourceStatus> = {
  version: null,
  fetchedAt: null,
  failedEndpoints: [],
  total: null,
  allocated: null,
  held: null,
  idle: null,
  offerable: null,
  pending: null,
  offerableBound: null,
  unreserved: null,
  revocable: null,
  account: null,
  nodeStates: null,
  tenants: [],
  partitions: [],
  shapes: [],
  findings: [],
  notes: [],
};

function serializeTenants({ tenants, resourceNames }: Cluster): TenantReport[] {
  const serializeUsage = (usage: TenantUsage): TenantReport['withDescendants'] => ({
    reserved: resourceNames.toResources(usage.reserved),
    allocated: resourceNames.toResources(usage.allocated),
    held: resourceNames.toResources(usage.held),
    pending: resourceNames.toResources(usage.pending),
  });
  return tenants.map((tenant) => ({
    name: tenant.name,
    ...serializeUsage(tenant.own),
    reservedPorts: tenant.own.reservedPorts,
    offerable: resourceNames.toResources(tenant.offerable),
    guarantee: resourceNames.toResources(tenant.guarantee),
    limit: resourceNames.toLimitResources(tenant.limit),
    withDescendants: serializeUsage(tenant.withDescendants),
  }));
}

function serializePartitions(cluster: Cluster): ClusterReport['partitions'] {
  const { resourceNames } = cluster;
  return cluster.partitions.map((partition) => {
    const scaling = cluster.getPendingDemand().scaling.get(partition.name);
    return {
      name: partition.name,
      nodes: partition.nodeCount,
      exclusive: partition.exclusive,
      ...serializeTotals(cluster, partition),
      pendingScalable: resourceNames.toResources(scaling?.scalable ?? null),
      pendingBlocked: resourceNames.toResources(scaling?.blocked ?? null),
      nodesToAdd: scaling?.nodesToAdd ?? null,
      nodesForRoom: scaling?.nodesForRoom ?? null,
      nodesToLiftLimits: scaling?.nodesToLiftLimits ?? null,
      nodeShape: resourceNames.toResources(scaling?.nodeShape ?? null),
    };
  });
}

function serializeNodes({ nodes, resourceNames }: Cluster): ClusterReport['nodes'] {
  return (
    nodes?.map(({ id, host, state, attributes, total, allocated }) => ({
      id,
      host,
      state,
      attributes: Object.fromEntries(attributes),
      total: resourceNames.toResources(total),
      allocated: resourceNames.toResources(allocated),
    })) ?? null
  );
}

function serializeShapeFit(
  { cluster, context }: ClusterSnapshot,
  { name, params }: NamedShape,
): ClusterReport['shapes'][number] {
  const evaluation = catchExpectedError(() => evaluateFit(context, parseFitRequest(params, cluster)));
  return evaluation instanceof Error
    ? { name, fits: null, fitsAtLeast: null, bound: null, error: evaluation.message }
    : { name, ...computeFitBounds(evaluation), error: null };
}

export function buildClusterReport(
  status: SourceStatus,
  snapshot: ClusterSnapshot | null,
  options: { nodes: boolean },
): ClusterReport {
  if (!snapshot) return { ...status, ...UNKNOWN_FIGURES, ...(options.nodes && { nodes: null }) };
  const { cluster, capture, formatter } = snapshot;
  const { resourceNames, revocable } = cluster;
  const scopedAccount =
    cluster.nodes && computeScopedAccount(snapshot.context, { requester: DEFAULT_REQUESTER, filter: '' });
  return {
    ...status,
    version: cluster.version,
    fetchedAt: new Date(capture.fetchedAt).toISOString(),
    failedEndpoints: listEndpointFindings(cluster).map(({ subject, message }) => ({
      name: subject,
      message: formatter.formatLabel(message),
    })),
    ...serializeTotals(cluster, cluster.totals),
    offerableBound: cluster.totals.offerable && getNotesBound(scopedAccount?.notes ?? cluster.notes),
    unreserved: resourceNames.toResources(cluster.unreserved),
    revocable: revocable && {
      total: resourceNames.toResources(revocable.total),
      allocated: resourceNames.toResources(revocable.allocated),
    },
    account: scopedAccount && serializeAccountLines(scopedAccount.account, formatter),
    nodeStates: cluster.nodes && countNodeStates(cluster.nodes, cluster.unlistedNodes),
    tenants: serializeTenants(cluster),
    partitions: serializePartitions(cluster),
    shapes: capture.shapes.map((shape) => serializeShapeFit(snapshot, shape)),
    ...(options.nodes && { nodes: serializeNodes(cluster) }),
    findings: listFindings(snapshot).map(({ kind, message }) => ({ kind, message })),
    notes: formatter
      .formatNotes([...cluster.notes, ...(scopedAccount?.notes ?? [])])
      .map(({ kind, message }) => ({ kind, message })),
  };
}
