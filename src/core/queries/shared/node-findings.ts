/** The findings that are computed from the node list. */
import {
  CPUS,
  countFits,
  fromFixedPoint,
  getAmount,
  MEM,
  NO_AMOUNTS,
  scaleAmounts,
  sumAmounts,
  toFixedPoint,
} from '../../model/amounts.ts';
import type { Cluster } from '../../model/cluster.ts';
import { formatFilterTerm } from '../../model/filter-term.ts';
import type { ClusterNode } from '../../model/node.ts';
import type { Finding } from '../../model/note.ts';
import { DEFAULT_REQUESTER, type TaskShape } from '../../model/request.ts';
import { findFallbackTenant, getTypicalShapeParams } from './default-request.ts';
import { parseFitRequest } from './parse-request.ts';
import { getClusterShare } from './totals.ts';

/** A node's resource is exhausted if less than this share of it is unallocated. */
const EXHAUSTED_SHARE = 0.03;
/** Stranded or fragmented resources are a finding above this share of the cluster. */
const UNUSABLE_SHARE = 0.15;

const RESOURCE_INDEXES = { cpus: CPUS, mem: MEM };
/** Normalizing it shows whether the scheduler compares CPUs. */
const PROBE_SHAPE: TaskShape = { amounts: [toFixedPoint(1), toFixedPoint(1024)], ports: 0, fixedPorts: [] };

function detectStrandedResource(
  cluster: Cluster,
  nodes: readonly ClusterNode[],
  idleResource: 'cpus' | 'mem',
): Finding | null {
  const exhaustedResource = idleResource === 'cpus' ? 'mem' : 'cpus';
  const [idleIndex, exhaustedIndex] = [RESOURCE_INDEXES[idleResource], RESOURCE_INDEXES[exhaustedResource]];
  const exhaustedNodes = nodes.filter((node) => {
    const total = getAmount(node.total, exhaustedIndex);
    const unallocated = total - getAmount(node.allocated, exhaustedIndex);
    return node.availability === 'schedulable' && unallocated < total * EXHAUSTED_SHARE;
  });
  const idleAmount = exhaustedNodes.reduce((sum, { idle }) => sum + getAmount(idle, idleIndex), 0);
  const clusterShare = idleAmount / getAmount(cluster.totals.total ?? NO_AMOUNTS, idleIndex);
  if (!(clusterShare > UNUSABLE_SHARE)) return null;
  const maxRemaining = exhaustedNodes.reduce((max, { idle }) => Math.max(max, getAmount(idle, exhaustedIndex)), 0);
  const where = formatFilterTerm(`idle.${exhaustedResource}`, '<=', String(fromFixedPoint(maxRemaining)));
  return {
    kind: 'stranded',
    message: {
      code: 'finding.stranded',
      idleResource,
      idleAmount,
      exhaustedResource,
      nodeCount: exhaustedNodes.length,
    },
    clusterShare,
    link: { view: 'nodes', params: { where } },
  };
}

/** Reports CPUs or memory that are idle on nodes where the other resource is exhausted. */
export function listStrandedFindings(cluster: Cluster, nodes: readonly ClusterNode[]): Finding[] {
  const { comparedAmounts } = cluster.createPolicy(DEFAULT_REQUESTER, false).normalizeRequest(PROBE_SHAPE);
  if (getAmount(comparedAmounts, CPUS) === 0) return [];
  return (['cpus', 'mem'] as const).flatMap((resource) => detectStrandedResource(cluster, nodes, resource) ?? []);
}

/** Reports idle resources that hold less than half of the typical tasks that their sum would hold. */
export function detectFragmentation(cluster: Cluster, nodes: readonly ClusterNode[]): Finding | null {
  const params = getTypicalShapeParams(cluster);
  const { shape } = parseFitRequest(params, cluster).task;
  const { amounts, comparedAmounts } = cluster.createPolicy(DEFAULT_REQUESTER, false).normalizeRequest(shape);
  const schedulableNodes = nodes.filter((node) => node.availability === 'schedulable');
  const totalIdle = sumAmounts(schedulableNodes, (node) => node.idle);
  const pooledFits = countFits(totalIdle, comparedAmounts);
  const fits = schedulableNodes.reduce((sum, node) => sum + countFits(node.idle, comparedAmounts), 0);
  const clusterShare = getClusterShare(cluster, scaleAmounts(comparedAmounts, pooledFits - fits));
  if (!(clusterShare > UNUSABLE_SHARE && fits < pooledFits / 2)) return null;
  return {
    kind: 'fragmented',
    message: { code: 'finding.fragmented', shape: amounts, pooledFits, fits },
    clusterShare,
    link: { view: 'fit', params: { ...params, tenant: findFallbackTenant(cluster), count: String(pooledFits) } },
  };
}

export function detectOutOfServiceNodes(cluster: Cluster, nodes: readonly ClusterNode[]): Finding | null {
  const listedNodes = nodes.filter((node) => node.availability !== 'schedulable' && !node.isRetired);
  const unlistedCount = cluster.unlistedNodes.reduce((sum, { count }) => sum + count, 0);
  const nodeCount = listedNodes.length + unlistedCount;
  if (nodeCount === 0) return null;
  const nodesByState = Map.groupBy(listedNodes, ({ state }) => state);
  const stateCounts = [
    ...[...nodesByState].map(([state, { length }]) => ({ state, count: length })),
    ...cluster.unlistedNodes.map(({ state, count }) => ({ state, count })),
  ];
  const listedTotal = sumAmounts(listedNodes, (node) => node.total);
  return {
    kind: 'out-of-service',
    message: { code: 'finding.out-of-service', nodeCount, stateCounts },
    // The size of an unlisted node is unknown, so each counts as an average node.
    clusterShare: getClusterShare(cluster, listedTotal) + unlistedCount / (nodes.length + unlistedCount),
    link: {
      view: 'nodes',
      params: listedNodes.length > 0 ? { where: formatFilterTerm('state', '=', ...nodesByState.keys()) } : {},
    },
  };
}

export function detectMaintenance(cluster: Cluster, nodes: readonly ClusterNode[]): Finding | null {
  const maintenanceNodes = nodes.filter((node) => node.maintenance);
  if (maintenanceNodes.length === 0) return null;
  const total = sumAmounts(maintenanceNodes, (node) => node.total);
  return {
    kind: 'maintenance',
    message: { code: 'finding.maintenance', nodeCount: maintenanceNodes.length, total },
    clusterShare: getClusterShare(cluster, total),
    link: { view: 'what-if', params: { without: 'maintenance=true' } },
  };
}
