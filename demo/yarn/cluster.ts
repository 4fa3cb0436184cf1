/** Serializes the ResourceManager's info, node, metric, label and configuration endpoints. */

import { DAY_MS, floorToPeriod, HOUR_MS } from '../random.ts';
import {
  createResource,
  encodeResource,
  MAXIMUM_ALLOCATION,
  MINIMUM_ALLOCATION,
  type Resource,
  serializeResponse,
  subtractResource,
  sumResources,
} from './resources.ts';
import type { ClusterState, NodeState } from './state.ts';

const VERSION = '3.4.2';
const DISK_HEALTH_REPORT =
  '1/1 local-dirs usable space is below configured utilization percentage/no more usable space';

export function getStartTime(now: number): number {
  return floorToPeriod(30 * DAY_MS, now) - 3 * DAY_MS;
}

export function serializeClusterInfo({ now }: ClusterState): string {
  const clusterInfo = {
    id: getStartTime(now),
    startedOn: getStartTime(now),
    state: 'STARTED',
    haState: 'ACTIVE',
    resourceManagerVersion: VERSION,
    hadoopVersion: VERSION,
    haZooKeeperConnectionState: 'CONNECTED',
  };
  return JSON.stringify({ clusterInfo });
}

function getYarnState({ node }: NodeState): string {
  return node.state ?? 'RUNNING';
}

/** Generates measured utilization, which is lower than `allocated`. */
function buildUtilization(allocated: Resource): object {
  const memory = Math.round(allocated.memory * 0.7);
  return {
    nodePhysicalMemoryMB: memory + 2048,
    nodeVirtualMemoryMB: memory + 2048,
    nodeCPUUsage: allocated.vCores / 2 + 0.25,
    aggregatedContainersPhysicalMemoryMB: memory,
    aggregatedContainersVirtualMemoryMB: memory * 2,
    containersCPUUsage: allocated.vCores / 2,
  };
}

function buildNodeInfo(nodeState: NodeState, now: number): object {
  const { node, free, containerCount } = nodeState;
  const used = node.state ? createResource() : subtractResource(node.total, free);
  const attributes = Object.entries({ zone: node.zone, kind: node.kind, os: node.os });
  return {
    rack: `/${node.rack}`,
    state: getYarnState(nodeState),
    id: `${node.host}:8041`,
    nodeHostName: node.host,
    nodeHTTPAddress: node.state === 'DECOMMISSIONED' ? '' : `${node.host}:8042`,
    lastHealthUpdate:
      node.state === 'DECOMMISSIONED' ? floorToPeriod(DAY_MS, now) - HOUR_MS : floorToPeriod(120_000, now),
    version: VERSION,
    healthReport: node.state === 'UNHEALTHY' ? DISK_HEALTH_REPORT : '',
    numContainers: containerCount,
    usedMemoryMB: used.memory,
    availMemoryMB: free.memory,
    usedVirtualCores: used.vCores,
    availableVirtualCores: free.vCores,
    numRunningOpportContainers: 0,
    usedMemoryOpportGB: 0,
    usedVirtualCoresOpport: 0,
    numQueuedContainers: 0,
    nodeLabels: node.label ? [node.label] : undefined,
    allocationTags: {},
    resourceUtilization: buildUtilization(used),
    // An unhealthy or decommissioned node omits these two fields, but reports `totalResource`.
    usedResource: node.state ? undefined : encodeResource(used),
    availableResource: node.state ? undefined : encodeResource(free),
    nodeAttributesInfo: {
      nodeAttributeInfo: attributes.map(([name, value]) => ({ prefix: 'rm.yarn.io', name, type: 'STRING', value })),
    },
    totalResource: encodeResource(node.total),
  };
}

export function serializeNodes(state: ClusterState, query: URLSearchParams): string {
  const states = query.get('states')?.toUpperCase().split(',');
  const node = state.nodes
    .filter((nodeState) => states?.includes(getYarnState(nodeState)) ?? true)
    .map((nodeState) => buildNodeInfo(nodeState, state.now));
  return serializeResponse({ nodes: node.length > 0 ? { node } : {} }, state.spec.hasGpus);
}

/** Totals without the `AcrossPartition` suffix cover only the default partition, as on a real ResourceManager. */
export function serializeMetrics({ spec, nodes, apps, usageIndex }: ClusterState): string {
  const { used, reserved, pending, containerCounts } = usageIndex.getUsage(spec.root, '');
  const total = usageIndex.getPartitionTotal('');
  const amounts = {
    total,
    reserved,
    pending,
    allocated: subtractResource(used, reserved),
    available: subtractResource(total, used),
  };
  const sumPartitions = (getAmount: (label: string) => Resource): string =>
    encodeResource(sumResources(['', ...spec.labels].map(getAmount)));
  const countNodes = (state: string): number => nodes.filter((nodeState) => getYarnState(nodeState) === state).length;
  const runningCount = apps.filter(({ stage }) => stage === 'running').length;
  const clusterMetrics = {
    appsSubmitted: apps.length,
    appsCompleted: 0,
    appsPending: apps.length - runningCount,
    appsRunning: runningCount,
    appsFailed: 0,
    appsKilled: 0,
    ...Object.fromEntries(
      Object.entries(amounts).flatMap(([name, { memory, vCores }]) => [
        [`${name}MB`, memory],
        [`${name}VirtualCores`, vCores],
      ]),
    ),
    containersAllocated: containerCounts.used - containerCounts.reserved,
    containersReserved: containerCounts.reserved,
    containersPending: containerCounts.pending,
    totalNodes: nodes.length,
    activeNodes: countNodes('RUNNING'),
    unhealthyNodes: countNodes('UNHEALTHY'),
    decommissionedNodes: countNodes('DECOMMISSIONED'),
    lostNodes: 0,
    decommissioningNodes: 0,
    rebootedNodes: 0,
    shutdownNodes: 0,
    totalUsedResourcesAcrossPartition: sumPartitions((label) => usageIndex.getUsage(spec.root, label).used),
    totalClusterResourcesAcrossPartition: sumPartitions(usageIndex.getPartitionTotal),
    totalReservedResourcesAcrossPartition: sumPartitions((label) => usageIndex.getUsage(spec.root, label).reserved),
    totalAllocatedContainersAcrossPartition: nodes.reduce((sum, nodeState) => sum + nodeState.containerCount, 0),
    crossPartitionMetricsAvailable: true,
  };
  return serializeResponse({ clusterMetrics }, spec.hasGpus);
}

/** `/get-node-labels` and `/scheduler-overview` serialize every number and boolean as a string. */
function quoteValues(json: string): string {
  return json.replace(/":(\d+|true)/g, '":"$1"');
}

export function serializeNodeLabels({ spec, usageIndex }: ClusterState): string {
  const nodeLabelInfo = spec.labels.map((name) => ({
    name,
    exclusivity: true,
    partitionInfo: { resourceAvailable: encodeResource(usageIndex.getPartitionTotal(name)) },
  }));
  return quoteValues(serializeResponse({ nodeLabelInfo }, spec.hasGpus));
}

export function serializeSchedulerOverview({ spec }: ClusterState): string {
  const overview = {
    schedulerType: 'Capacity Scheduler',
    schedulingResourceType: `memory-mb (unit=Mi),vcores${spec.hasGpus ? ',yarn.io/gpu' : ''}`,
    minimumAllocation: encodeResource(MINIMUM_ALLOCATION),
    maximumAllocation: encodeResource(MAXIMUM_ALLOCATION),
    applicationPriority: 0,
  };
  return quoteValues(serializeResponse(overview, spec.hasGpus));
}

export function serializeConf({ spec }: ClusterState, query: URLSearchParams): string | null {
  const properties = Object.entries({
    'yarn.resourcemanager.scheduler.class':
      'org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler',
    'yarn.scheduler.capacity.resource-calculator': 'org.apache.hadoop.yarn.util.resource.DominantResourceCalculator',
    'yarn.scheduler.minimum-allocation-mb': MINIMUM_ALLOCATION.memory,
    'yarn.scheduler.minimum-allocation-vcores': MINIMUM_ALLOCATION.vCores,
    'yarn.scheduler.maximum-allocation-mb': MAXIMUM_ALLOCATION.memory,
    'yarn.scheduler.maximum-allocation-vcores': MAXIMUM_ALLOCATION.vCores,
    'yarn.node-labels.enabled': true,
    ...(spec.hasGpus ? { 'yarn.resource-types': 'yarn.io/gpu' } : {}),
  }).map(([key, value]) => ({ key, value: String(value), isFinal: false, resource: 'yarn-site.xml' }));
  if (!query.has('name')) return JSON.stringify({ properties });
  const property = properties.find(({ key }) => key === query.get('name'));
  return property ? JSON.stringify({ property }) : null;
}
