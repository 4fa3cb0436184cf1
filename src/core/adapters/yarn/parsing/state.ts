import type { Capture } from '../../../model/capture.ts';
import type { UnlistedNodeGroup } from '../../../model/cluster.ts';
import { listEndpointStatuses } from '../../../model/endpoint.ts';
import { MissingDataError, ResponseError } from '../../../model/errors.ts';
import { asObject, type JsonObject } from '../../../model/json.ts';
import type { Note } from '../../../model/note.ts';
import { ENDPOINTS, type EndpointName } from '../endpoints.ts';
import {
  type ClusterMetrics,
  hasPartitions,
  type NodeLabel,
  type ParsedState,
  type YarnNode,
} from '../parsed-state.ts';
import { ResourceParser } from '../wire/resources.ts';
import { type FormatName, parseResponseBody } from '../wire/scrub.ts';
import { parseBoolean, parseNumber, parsePartitionName, parseRows, parseString } from '../wire/values.ts';
import { parseApplications } from './apps.ts';
import { parseMetrics } from './metrics.ts';
import { parseNodes } from './nodes.ts';
import { detectSchedulerType, matchSchedulerType, parseSchedulerInfo } from './scheduler.ts';
import { parseConfiguration, parseSettings } from './settings.ts';

function parseLabels(body: JsonObject | null, parser: ResourceParser): Map<string, NodeLabel> {
  return new Map(
    parseRows(body?.nodeLabelsInfo ?? body, 'nodeLabelInfo').map((row) => {
      // Despite its name, `resourceAvailable` is the label's total.
      const total = parser.parseAmounts(asObject(row.partitionInfo).resourceAvailable);
      return [parsePartitionName(row.name), { exclusive: parseBoolean(row.exclusivity), total }];
    }),
  );
}

/** The ResourceManager drops inactive nodes from its list after a timeout, but may continue to count them. */
function listUnlistedNodes(nodes: readonly YarnNode[] | null, metrics: ClusterMetrics): UnlistedNodeGroup[] {
  const nodesByState = Map.groupBy(nodes ?? [], (node) => node.state);
  return (nodes ? ['lost'] : ['lost', 'unhealthy']).flatMap((state) => {
    const count = (metrics.nodeCountsByState.get(state) ?? 0) - (nodesByState.get(state)?.length ?? 0);
    return count > 0 ? [{ state, count, hosts: [] }] : [];
  });
}

function createMissingEndpointNote(endpoint: EndpointName, error: string | null): Note {
  const path = ENDPOINTS[endpoint].path.replace(/\?.*/, '');
  return {
    kind: `missing-${endpoint}`,
    endpoint,
    message: { code: 'yarn.note.missing-endpoint', endpoint, path, error },
    ...((endpoint === 'nodes' || endpoint === 'scheduler') && { isUpperBound: true }),
  };
}

/** Throws ResponseError if an essential response is malformed, and MissingDataError if no response gives a figure. */
export function parseState(capture: Capture): ParsedState {
  const parser = new ResourceParser();
  const errors = new Map(Object.entries(capture.failures).map(([endpoint, { message }]) => [endpoint, message]));
  /** A malformed response that is not essential counts as a failed endpoint. */
  const parseBody = (format: FormatName, endpoint: EndpointName = format): JsonObject | null => {
    const response = capture.responses[endpoint];
    try {
      return response ? parseResponseBody(format, endpoint, response.text) : null;
    } catch (error) {
      if (!(error instanceof ResponseError) || 'isEssential' in ENDPOINTS[endpoint]) throw error;
      errors.set(endpoint, error.message);
      return null;
    }
  };

  const [nodesBody, schedulerBody, overviewBody] = [parseBody('nodes'), parseBody('scheduler'), parseBody('overview')];
  const schedulerInfo = asObject(asObject(schedulerBody?.scheduler).schedulerInfo);
  const overview = asObject(overviewBody?.scheduler ?? overviewBody);
  const conf = parseConfiguration(parseBody('conf'));
  const scheduler = schedulerBody
    ? detectSchedulerType(schedulerInfo)
    : matchSchedulerType(parseString(overview.schedulerType), conf.get('yarn.resourcemanager.scheduler.class'));
  const isPartitioned = hasPartitions(scheduler);
  const nodes = nodesBody && parseNodes(nodesBody, parser, isPartitioned);
  // Under FIFO, /scheduler fails while a node is unhealthy, but FIFO has no limits that it would report.
  const hasQueues = scheduler && (schedulerBody || (scheduler === 'fifo' && nodes));
  const { queues, schedulerTotals } = hasQueues
    ? parseSchedulerInfo(scheduler, schedulerInfo, nodes, parser)
    : { queues: [], schedulerTotals: new Map() };

  const jmxBodies = [parseBody('jmx'), parseBody('jmx', 'jmx-partitions')].filter((body) => body !== null);
  const labelsBody = isPartitioned ? parseBody('labels') : null;
  const labels = parseLabels(labelsBody, parser);
  const metrics = parseMetrics(parseBody('metrics') ?? parseBody('metrics', 'totals'), jmxBodies, parser, {
    excludesReserved: isPartitioned,
    hasLabelNamedDefault: labels.has('default') || !!nodes?.some((node) => node.partition === 'default'),
  });
  if (!nodes && queues.length === 0 && !metrics.root && metrics.byPartition.size === 0) {
    throw new MissingDataError(
      'None of /nodes, /scheduler, /metrics and /jmx gave a figure, so the capacity is unknown; check the address and the credentials.',
    );
  }

  const appsBody = parseBody('apps');
  const apps = appsBody && parseApplications(appsBody, parser);
  const clusterInfo = asObject(parseBody('info')?.clusterInfo);
  const settings = parseSettings(
    { conf, overview, schedulerInfo, jmxBody: parseBody('jmx', 'calculator') },
    { scheduler, nodes: nodes ?? [], queues, apps: apps ?? [] },
    parser,
  );
  const hasUnknownLabels = isPartitioned && !labelsBody && !!nodes?.some((node) => node.partition !== '');
  const isMissing = { nodes: !nodes, scheduler: !hasQueues, apps: errors.has('apps'), labels: hasUnknownLabels };
  const missingEndpoints = (Object.keys(isMissing) as (keyof typeof isMissing)[]).filter((name) => isMissing[name]);
  return {
    version: parseString(clusterInfo.resourceManagerVersion),
    scheduler,
    resourceNames: parser.names,
    customTypes: parser.customTypes,
    settings,
    nodes,
    unlistedNodes: listUnlistedNodes(nodes, metrics),
    queues,
    schedulerTotals,
    apps,
    labels,
    metrics,
    notes: missingEndpoints.map((name) => createMissingEndpointNote(name, errors.get(name) ?? null)),
    endpoints: listEndpointStatuses(capture, ENDPOINTS, ['nodes', 'scheduler', 'apps']).map((status) => ({
      ...status,
      error: status.error ?? (capture.responses[status.name] && errors.get(status.name)) ?? null,
    })),
    // Non-exclusive labels were added in 2.8, whose queues list their partitions.
    isExclusivityUnknown: hasUnknownLabels && (queues.length === 0 || queues.some((queue) => queue.listsPartitions)),
    capturedAt: capture.fetchedAt,
    startedAt: parseNumber(clusterInfo.startedOn),
    isHighlyAvailable:
      clusterInfo.haZooKeeperConnectionState === 'CONNECTED' ||
      parseBoolean(conf.get('yarn.resourcemanager.ha.enabled')) === true,
    history: capture.history,
  };
}
