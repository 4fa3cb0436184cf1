/** Serializes `/apps`. */

import { floorToPeriod, HOUR_MS, MINUTE_MS } from '../random.ts';
import { getStartTime } from './cluster.ts';
import {
  addResource,
  createResource,
  encodeResource,
  getDominantShare,
  type Resource,
  serializeResponse,
  sumResources,
} from './resources.ts';
import type { AppState, ClusterState } from './state.ts';

function formatResource({ memory, vCores }: Resource): string {
  return `<memory:${memory}, vCores:${vCores}>`;
}

function formatDiagnostics({ app, leaf, amLabel, stage }: AppState, { usageIndex }: ClusterState): string {
  const partition = `AM Partition = ${amLabel || '<DEFAULT_PARTITION>'}`;
  if (stage === 'running') return '';
  if (stage === 'activated') {
    return `Application is Activated, waiting for resources to be assigned for AM.  Details : ${partition} ; Partition Resource = ${formatResource(usageIndex.getPartitionTotal(amLabel))} ; `;
  }
  const limit = formatResource(usageIndex.getAmLimit(leaf, amLabel));
  const used = formatResource(usageIndex.getUsage(leaf, amLabel).amUsed);
  return `Application is added to the scheduler and is not yet activated. Queue's AM resource limit exceeded.  Details : ${partition}; AM Resource Request = ${formatResource(app.amResource)}; Queue Resource Limit for AM = ${limit}; User AM Resource Limit of the queue = ${limit}; Queue AM Resource Usage = ${used}; `;
}

function buildResourceRequests({ app, stage, amLabel, pendingCount }: AppState): object[] | undefined {
  const buildRequest = (
    priority: number,
    shape: Resource,
    numContainers: number,
    nodeLabelExpression: string,
  ): object[] => [
    {
      priority,
      allocationRequestId: -1,
      resourceName: '*',
      capability: encodeResource(shape),
      numContainers,
      relaxLocality: true,
      nodeLabelExpression,
      executionTypeRequest: { executionType: 'GUARANTEED', enforceExecutionType: false },
    },
  ];
  if (stage !== 'running') return buildRequest(0, app.amResource, 1, amLabel);
  return pendingCount > 0 ? buildRequest(1, app.shape, pendingCount, app.label) : undefined;
}

function getPartitionUsage(
  label: string,
  appState: AppState,
): Record<'used' | 'reserved' | 'pending' | 'amUsed', Resource> {
  const { app, stage } = appState;
  const getContainerResources = (count: number): Resource =>
    addResource(createResource(), app.shape, label === app.label ? count : 0);
  const getAmResource = (isIncluded: boolean): Resource =>
    isIncluded && label === appState.amLabel ? app.amResource : createResource();
  return {
    used: addResource(getContainerResources(appState.runningCount), getAmResource(stage === 'running')),
    reserved: getContainerResources(appState.reservedCount),
    pending: addResource(getContainerResources(appState.pendingCount), getAmResource(stage !== 'running')),
    amUsed: getAmResource(true),
  };
}

function getYarnState({ stage }: AppState): string {
  return stage === 'running' ? 'RUNNING' : 'ACCEPTED';
}

function buildAppInfo(appState: AppState, state: ClusterState, includesRequests: boolean): object {
  const { app, stage, sequenceNumber } = appState;
  const isRunning = stage === 'running';
  const usages = [...new Set(['', appState.amLabel, app.label])].map((label) => ({
    label,
    ...getPartitionUsage(label, appState),
  }));
  const allocated = sumResources(usages.map(({ used }) => used));
  const reserved = sumResources(usages.map((usage) => usage.reserved));
  const startedTime =
    floorToPeriod(6 * HOUR_MS, state.now) - (isRunning ? 90 : 20) * MINUTE_MS + (sequenceNumber % 60) * 17_000;
  return {
    id: `application_${getStartTime(state.now)}_${String(sequenceNumber).padStart(4, '0')}`,
    user: app.user,
    name: app.name,
    queue: app.queue,
    state: getYarnState(appState),
    finalStatus: 'UNDEFINED',
    progress: isRunning ? 10 : 0,
    trackingUI: isRunning ? 'ApplicationMaster' : 'UNASSIGNED',
    diagnostics: formatDiagnostics(appState, state),
    clusterId: getStartTime(state.now),
    applicationType: app.type,
    applicationTags: '',
    priority: 0,
    startedTime,
    launchTime: isRunning ? startedTime + 900 : 0,
    finishedTime: 0,
    elapsedTime: state.now - startedTime,
    allocatedMB: allocated.memory,
    allocatedVCores: allocated.vCores,
    reservedMB: reserved.memory,
    reservedVCores: reserved.vCores,
    runningContainers: isRunning ? appState.runningCount + 1 : 0,
    queueUsagePercentage:
      100 * getDominantShare(allocated, state.usageIndex.getGuarantee(appState.leaf, appState.amLabel)),
    clusterUsagePercentage: 100 * getDominantShare(allocated, state.usageIndex.getPartitionTotal(appState.amLabel)),
    resourceRequests: includesRequests ? buildResourceRequests(appState) : undefined,
    unmanagedApplication: false,
    appNodeLabelExpression: app.label || undefined,
    amNodeLabelExpression: appState.amLabel,
    resourceInfo: {
      resourceUsagesByPartition: usages.map(({ label, ...usage }) => ({
        partitionName: label,
        ...Object.fromEntries(Object.entries(usage).map(([category, amount]) => [category, encodeResource(amount)])),
      })),
    },
  };
}

export function serializeApps(state: ClusterState, query: URLSearchParams): string {
  const states = query.get('states')?.toUpperCase().split(',');
  const includesRequests = !query.get('deSelects')?.includes('resourceRequests');
  const app = state.apps
    .filter((appState) => states?.includes(getYarnState(appState)) ?? true)
    .slice(0, Number(query.get('limit') ?? Number.POSITIVE_INFINITY))
    .map((appState) => buildAppInfo(appState, state, includesRequests));
  return serializeResponse({ apps: app.length > 0 ? { app } : {} }, state.spec.hasGpus);
}
