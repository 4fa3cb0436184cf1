import { createObjectFilter, mapKeysToFilter, type ValueFilter } from '../../../model/allow-list.ts';
import { ResponseError } from '../../../model/errors.ts';
import { asObject, isObject, type JsonObject, parseResponseJson } from '../../../model/json.ts';
import { createRowsFilter, filterNonZeroResource, filterPrimitiveList, filterResource } from './filters.ts';
import { createFreeTextFilter } from './free-text.ts';
import { parseList, parseNumber, parseRows, parseString } from './values.ts';

// Allow-lists for the ResourceManager's responses. They preserve the format, so scrubbed and raw bodies parse alike.

export const FEDERATION_ROUTER_MESSAGE =
  "it is not one ResourceManager's response; for a federation, give each sub-cluster's ResourceManager in place of the Router";

const MAX_QUEUE_DEPTH = 100;

const RESOURCE_SOURCE = String.raw`<memory:\d{1,19}, vCores:\d{1,10}(?:, [\w./-]{1,80}: \d{1,19}\w{0,2}){0,20}>`;

/** The messages that the scheduler generates. The rest of `diagnostics` is the output of earlier attempts. */
const SCHEDULER_DIAGNOSTICS_PATTERN = new RegExp(
  [
    'Application is added to the scheduler and is not yet activated',
    'Application is Activated, waiting for resources to be assigned for AM',
    "(?:Queue|User)'s AM resource limit exceeded",
    'Skipping AM assignment as cluster resource is empty',
    'User capacity has reached its maximum limit',
    'The (?:user|queue) "[^"]{1,255}" has reached the maximum limit of runnable applications',
    `Resource request: ${RESOURCE_SOURCE}`,
    'exceeds maximum AM resource allowed',
    'exceeds current queue or its parents maximum resource allowed',
    String.raw`AM Partition = (?:<DEFAULT_PARTITION>|[\w-]{1,255})`,
    `(?:AM Resource Request|Queue Resource Limit for AM|User AM Resource Limit of the queue|Queue AM Resource Usage) = ${RESOURCE_SOURCE}`,
  ].join('|'),
  'g',
);

const filterDiagnostics: ValueFilter = (value) =>
  parseString(value)?.slice(-4000).match(SCHEDULER_DIAGNOSTICS_PATTERN)?.join('; ');

const filterUsage = createRowsFilter(
  'resourceUsagesByPartition',
  createObjectFilter('partitionName', {
    ...mapKeysToFilter('used reserved pending amUsed', filterNonZeroResource),
    ...mapKeysToFilter('amLimit userAmLimit', filterResource),
  }),
);

const filterCapacities = createRowsFilter(
  'queueCapacitiesByPartition',
  createObjectFilter('partitionName capacity maxCapacity absoluteCapacity absoluteMaxCapacity maxAMLimitPercentage', {
    ...mapKeysToFilter('configuredMinResource configuredMaxResource', filterNonZeroResource),
    ...mapKeysToFilter('effectiveMinResource effectiveMaxResource', filterResource),
  }),
);

const filterUser = createObjectFilter('username numPendingApplications numActiveApplications userWeight isActive', {
  ...mapKeysToFilter('resourcesUsed AMResourceUsed', filterResource),
  resources: filterUsage,
});

const filterQueueFields = createObjectFilter(
  `queueName queuePath state queueType mode weight creationMethod autoCreateChildQueueEnabled isAutoCreatedLeafQueue
   capacity maxCapacity absoluteCapacity absoluteMaxCapacity defaultNodeLabelExpression preemptionDisabled
   numApplications numActiveApplications numPendingApplications maxApplications maxApplicationsPerUser maxParallelApps
   userLimit userLimitFactor pendingContainers reservedContainers
   maxApps numActiveApps numPendingApps schedulingPolicy preemptable
   qstate minQueueMemoryCapacity maxQueueMemoryCapacity usedNodeCapacity availNodeCapacity`,
  {
    ...mapKeysToFilter('type @xsi.type nodeLabels', filterPrimitiveList),
    ...mapKeysToFilter(
      `resourcesUsed maximumAllocation AMResourceLimit usedAMResource userAMResourceLimit
       minResources maxResources usedResources demandResources reservedResources fairResources steadyFairResources
       clusterResources amUsedResources amMaxResources maxContainerAllocation`,
      filterResource,
    ),
    capacities: filterCapacities,
    resources: filterUsage,
    users: createRowsFilter('user', filterUser),
  },
);

/** Under Fair before 2.8 the children are not wrapped. */
export const listChildQueues = (queue: JsonObject): JsonObject[] => {
  const wrapper = queue.queues ?? queue.childQueues;
  return parseRows(isObject(wrapper) && !('queueName' in wrapper) ? wrapper : { queue: wrapper }, 'queue');
};

export function assertQueueDepth(depth: number): void {
  if (depth > MAX_QUEUE_DEPTH) {
    throw new ResponseError('scheduler', `the queues nest deeper than ${MAX_QUEUE_DEPTH} levels; check the address`);
  }
}

function filterQueueTree(queue: JsonObject, depth: number): JsonObject {
  assertQueueDepth(depth);
  const children = listChildQueues(queue).map((child) => filterQueueTree(child, depth + 1));
  return {
    ...(filterQueueFields(queue) as JsonObject),
    ...(isObject(queue.rootQueue) && { rootQueue: filterQueueTree(queue.rootQueue, depth + 1) }),
    ...(children.length > 0 && { [queue.queues ? 'queues' : 'childQueues']: { queue: children } }),
  };
}

const filterNode = createObjectFilter(
  `id nodeHostName nodeHTTPAddress rack state version lastHealthUpdate numContainers
   usedMemoryMB availMemoryMB usedVirtualCores availableVirtualCores usedGPUs availableGPUs
   numRunningOpportContainers numQueuedContainers`,
  {
    ...mapKeysToFilter('usedResource availableResource totalResource', filterResource),
    healthReport: createFreeTextFilter(500),
    nodeLabels: filterPrimitiveList,
    nodeAttributesInfo: createRowsFilter('nodeAttributeInfo', createObjectFilter('prefix name value')),
    resourceUtilization: createObjectFilter('nodePhysicalMemoryMB nodeCPUUsage'),
  },
);

/** Before 2.9 the priority is wrapped in an object. */
export const parsePriority = (value: unknown): number | null => parseNumber(isObject(value) ? value.priority : value);

const filterRequest = createObjectFilter(
  'allocationRequestId resourceName numContainers relaxLocality nodeLabelExpression',
  {
    priority: parsePriority,
    capability: filterResource,
    placementConstraint: createFreeTextFilter(200),
  },
);

const filterApplication = createObjectFilter(
  `id user queue state applicationType startedTime allocatedMB allocatedVCores reservedMB reservedVCores
   unmanagedApplication appNodeLabelExpression amNodeLabelExpression`,
  {
    name: createFreeTextFilter(100),
    diagnostics: filterDiagnostics,
    resourceInfo: createRowsFilter(
      'resourceUsagesByPartition',
      createObjectFilter('partitionName', { pending: filterNonZeroResource }),
    ),
    resourceRequests: (value) =>
      parseRows({ value }, 'value')
        .filter(({ numContainers }) => (parseNumber(numContainers) ?? 0) > 0)
        .map(filterRequest),
  },
);

export const isActiveApplication = ({ state }: JsonObject): boolean => state === 'ACCEPTED' || state === 'RUNNING';

const COUNTER_KEYS = ['total', 'available', 'allocated', 'reserved', 'pending']
  .map((prefix) => `${prefix}MB ${prefix}VirtualCores`)
  .join(' ');

/** No released server has been observed to return this list, so both the plain and the wrapped form are accepted. */
export const listPartitionRows = (value: unknown): JsonObject[] =>
  parseList(isObject(value) && !('totalMB' in value) ? Object.values(value)[0] : value).filter(isObject);

const filterPartitionCounters = createObjectFilter(`partitionName containersPending ${COUNTER_KEYS}`);

const filterMetrics = createObjectFilter(
  `${COUNTER_KEYS} containersPending appsPending appsRunning activeNodes decommissioningNodes crossPartitionMetricsAvailable
   lostNodes unhealthyNodes decommissionedNodes rebootedNodes shutdownNodes`,
  {
    ...mapKeysToFilter(
      'totalUsedResourcesAcrossPartition totalClusterResourcesAcrossPartition totalReservedResourcesAcrossPartition',
      filterResource,
    ),
    partitionClusterMetrics: (value) => listPartitionRows(value).map(filterPartitionCounters),
  },
);

/** Matches the JMX bean of the root queue or of a partition. The second group is the partition's name. */
export const BEAN_NAME_PATTERN =
  /^Hadoop:service=ResourceManager,name=(QueueMetrics,q0=root|PartitionQueueMetrics,partition=([\w-]*))$/;

const filterBean = createObjectFilter(
  `name AllocatedMB AllocatedVCores AvailableMB AvailableVCores ReservedMB ReservedVCores PendingMB PendingVCores
   PendingContainers MaxCapacityVCores`,
);

const PROPERTY_KEY_PATTERN = new RegExp(
  `^yarn\\.(${[
    'scheduler\\.(minimum|maximum|increment)-allocation-(mb|vcores)',
    'resource-types\\.[\\w./-]+\\.(minimum|maximum|increment)-allocation',
    'scheduler\\.capacity\\.resource-calculator',
    'scheduler\\.fair\\.preemption',
    'resourcemanager\\.(scheduler\\.class|ha\\.enabled)',
  ].join('|')})$`,
);

const isAllowedProperty = ({ key, value }: JsonObject): boolean =>
  PROPERTY_KEY_PATTERN.test(parseString(key) ?? '') && /^\s*[\w.]{1,200}\s?\w{0,2}\s*$/.test(parseString(value) ?? '');

const filterOverview = createObjectFilter(
  'schedulerType',
  mapKeysToFilter('minimumAllocation maximumAllocation', filterResource),
);

const filterLabel = createObjectFilter('name exclusivity', {
  partitionInfo: createObjectFilter('', { resourceAvailable: filterResource }),
});

interface ResponseFormat {
  /** The response's only top-level key, or null if it has no fixed one. */
  rootKey: string | null;
  filterBody(body: JsonObject): unknown;
}

const createFormat = (rootKey: string, filter: ValueFilter): ResponseFormat => ({
  rootKey,
  filterBody: (body) => ({ [rootKey]: filter(body[rootKey]) ?? {} }),
});

const FORMATS = {
  info: createFormat(
    'clusterInfo',
    createObjectFilter('state haState resourceManagerVersion startedOn', {
      // The two leader electors report a connection differently. With no elector, the field holds an explanation.
      haZooKeeperConnectionState: (state) =>
        /^(CONNECTED|Connected to zookeeper : true)$/.test(String(state)) ? 'CONNECTED' : undefined,
    }),
  ),
  nodes: createFormat('nodes', createRowsFilter('node', filterNode)),
  scheduler: createFormat(
    'scheduler',
    createObjectFilter('', { schedulerInfo: (value) => (isObject(value) ? filterQueueTree(value, 0) : undefined) }),
  ),
  metrics: createFormat('clusterMetrics', filterMetrics),
  apps: createFormat('apps', createRowsFilter('app', filterApplication, isActiveApplication)),
  jmx: {
    rootKey: 'beans',
    filterBody: createRowsFilter('beans', filterBean, ({ name }) => BEAN_NAME_PATTERN.test(parseString(name) ?? '')),
  },
  conf: {
    rootKey: 'properties',
    filterBody: createRowsFilter('properties', createObjectFilter('key value'), isAllowedProperty),
  },
  overview: { rootKey: null, filterBody: (body) => filterOverview(body.scheduler ?? body) },
  labels: {
    rootKey: null,
    filterBody: (body) => createRowsFilter('nodeLabelInfo', filterLabel)(body.nodeLabelsInfo ?? body),
  },
} satisfies Record<string, ResponseFormat>;

export type FormatName = keyof typeof FORMATS;

/** Parses a response body. Throws ResponseError unless it has the given `format`. */
export function parseResponseBody(format: FormatName, endpoint: string, text: string): JsonObject {
  const parsed = parseResponseJson(endpoint, text);
  const { rootKey } = FORMATS[format];
  const body = asObject(parsed);
  if ('subCluster' in body) throw new ResponseError(endpoint, FEDERATION_ROUTER_MESSAGE);
  // An empty list may come as null or "".
  if (rootKey !== null && (!(rootKey in body) || (typeof body[rootKey] !== 'object' && body[rootKey] !== ''))) {
    throw new ResponseError(
      endpoint,
      `the response has no "${rootKey}", so it is not a ResourceManager's; check the address`,
    );
  }
  return body;
}

export const createScrubber =
  (format: FormatName, endpoint: string = format) =>
  (text: string): string =>
    JSON.stringify(FORMATS[format].filterBody(parseResponseBody(format, endpoint, text)));
