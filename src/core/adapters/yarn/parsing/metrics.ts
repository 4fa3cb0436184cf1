import { type Amounts, addAmounts, NO_AMOUNTS, subtractAmounts } from '../../../model/amounts.ts';
import { asObject, type JsonObject } from '../../../model/json.ts';
import type { ClusterMetrics, ResourceMetrics } from '../parsed-state.ts';
import type { ResourceParser } from '../wire/resources.ts';
import { BEAN_NAME_PATTERN, listPartitionRows } from '../wire/scrub.ts';
import { parseBoolean, parseNumber, parsePartitionName, parseRows, parseString } from '../wire/values.ts';

const NODE_COUNT_KEYS = {
  running: 'activeNodes',
  decommissioning: 'decommissioningNodes',
  unhealthy: 'unhealthyNodes',
  lost: 'lostNodes',
  decommissioned: 'decommissionedNodes',
  rebooted: 'rebootedNodes',
  shutdown: 'shutdownNodes',
};

function parseRestMetrics(row: JsonObject, parser: ResourceParser): ResourceMetrics {
  const parseMetric = (prefix: string): Amounts | null =>
    parser.parseSeparateFields(row[`${prefix}MB`], row[`${prefix}VirtualCores`]);
  return {
    total: parseMetric('total'),
    allocated: parseMetric('allocated'),
    idle: parseMetric('available'),
    reserved: parseMetric('reserved'),
    pending: parseMetric('pending'),
    pendingContainerCount: parseNumber(row.containersPending),
  };
}

function parseBeanMetrics(bean: JsonObject, parser: ResourceParser, excludesReserved: boolean): ResourceMetrics {
  const parseMetric = (prefix: string): Amounts | null =>
    parser.parseSeparateFields(bean[`${prefix}MB`], bean[`${prefix}VCores`]);
  const [allocated, idle, reserved] = [parseMetric('Allocated'), parseMetric('Available'), parseMetric('Reserved')];
  const excluded = excludesReserved ? (reserved ?? NO_AMOUNTS) : NO_AMOUNTS;
  return {
    total: allocated && idle && addAmounts(addAmounts(allocated, idle), excluded),
    allocated,
    idle,
    reserved,
    pending: parseMetric('Pending'),
    pendingContainerCount: parseNumber(bean.PendingContainers),
  };
}

interface MetricsOptions {
  /** Whether "available" excludes reserved containers, as it does under the Capacity Scheduler only. */
  excludesReserved: boolean;
  hasLabelNamedDefault: boolean;
}

export function parseMetrics(
  body: JsonObject | null,
  jmxBodies: readonly JsonObject[],
  parser: ResourceParser,
  { excludesReserved, hasLabelNamedDefault }: MetricsOptions,
): ClusterMetrics {
  const row = asObject(body?.clusterMetrics);
  const byPartition = new Map<string, ResourceMetrics>();
  let root: ResourceMetrics | null = null;
  for (const bean of jmxBodies.flatMap((jmxBody) => parseRows(jmxBody, 'beans'))) {
    const match = BEAN_NAME_PATTERN.exec(parseString(bean.name) ?? '');
    if (!match) continue;
    const metrics = parseBeanMetrics(bean, parser, excludesReserved);
    const partitionName = match[2];
    if (partitionName === undefined) root = metrics;
    else byPartition.set(partitionName, metrics);
  }
  // JMX merges a label named "default" with the default partition.
  if (byPartition.delete('default') || hasLabelNamedDefault) byPartition.delete('');
  for (const partitionRow of listPartitionRows(row.partitionClusterMetrics)) {
    byPartition.set(parsePartitionName(partitionRow.partitionName), parseRestMetrics(partitionRow, parser));
  }
  const restRoot = parseRestMetrics(row, parser);
  if (restRoot.total || restRoot.pending) root = { ...restRoot, pending: restRoot.pending ?? root?.pending ?? null };

  const total = parser.parseAmounts(row.totalClusterResourcesAcrossPartition);
  const used = parser.parseAmounts(row.totalUsedResourcesAcrossPartition);
  const reserved = parser.parseAmounts(row.totalReservedResourcesAcrossPartition);
  const hasSums = total && used && parseBoolean(row.crossPartitionMetricsAvailable) !== false;
  const [pendingAppCount, runningAppCount] = [parseNumber(row.appsPending), parseNumber(row.appsRunning)];
  return {
    root,
    isRootAcrossPartitions: row.partitionClusterMetrics !== undefined,
    byPartition,
    acrossPartitions: hasSums ? { total, allocated: subtractAmounts(used, reserved ?? NO_AMOUNTS), reserved } : null,
    liveAppCount: pendingAppCount === null || runningAppCount === null ? null : pendingAppCount + runningAppCount,
    nodeCountsByState: new Map(
      Object.entries(NODE_COUNT_KEYS).flatMap(([state, key]) => {
        const count = parseNumber(row[key]);
        return count === null ? [] : [[state, count]];
      }),
    ),
  };
}
