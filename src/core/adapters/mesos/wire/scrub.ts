/** Allow-lists for the master's responses. Flags, labels, executor commands and unknown fields can contain secrets. */
import {
  createObjectFilter,
  keepItems,
  keepPrimitive,
  keepValues,
  mapKeysToFilter,
  type ValueFilter,
} from '../../../model/allow-list.ts';
import { ResponseError } from '../../../model/errors.ts';
import { asObject, isObject, type JsonObject, parseResponseJson } from '../../../model/json.ts';
import { markRepeatedKeys } from './attributes.ts';
import {
  createResourceListFilter,
  filterAgentTotal,
  filterSummary,
  keepOrNull,
  LabelRedactor,
} from './scrub-resources.ts';

/** Maps a response body to its allowed part. It is idempotent. Throws ResponseError. */
type Scrubber = (text: string) => string;

/** A task in one of these states has released its resources. */
const TERMINAL_STATE_PATTERN = /^TASK_(FINISHED|FAILED|KILLED|ERROR|LOST|DROPPED|GONE|GONE_BY_OPERATOR|UNREACHABLE)$/;

const filterDomain = createObjectFilter('', {
  fault_domain: createObjectFilter('', mapKeysToFilter('region zone', createObjectFilter('name'))),
});

/** The `domain` flag is JSON inside a string. */
const filterDomainFlag: ValueFilter = (flag) => {
  try {
    return JSON.stringify(filterDomain(JSON.parse(String(flag))));
  } catch {
    return undefined;
  }
};

const filterFlags = createObjectFilter('min_allocatable_resources filter_gpu_resources offer_timeout allocator', {
  // The value names principals; the rules need only its presence.
  acls: () => true,
  // The rules need only whether it is the default authorizer.
  authorizers: (name) => (name === 'local' ? name : 'custom'),
  domain: filterDomainFlag,
  // The value is a path on the master; the rules need only its presence.
  whitelist: (path) => (path === '*' ? undefined : true),
});

const filterAgents: ValueFilter = (agents) => {
  const redactor = new LabelRedactor();
  const filterResourceList = createResourceListFilter(redactor);
  const filterAgent = createObjectFilter('id hostname pid active deactivated version', {
    attributes: keepValues(keepPrimitive),
    resources: filterAgentTotal,
    ...mapKeysToFilter('used_resources offered_resources unreserved_resources', filterSummary),
    reserved_resources: keepValues((summary) => filterSummary(summary) ?? undefined),
    reserved_resources_full: keepValues(filterResourceList),
    ...mapKeysToFilter('unreserved_resources_full used_resources_full offered_resources_full', filterResourceList),
    capabilities: keepItems(keepPrimitive),
    drain_info: createObjectFilter('state'),
    domain: filterDomain,
  });
  return keepItems(
    keepOrNull((agent) => {
      redactor.reset();
      return filterAgent(agent);
    }),
  )(agents);
};

const AGENT_LIST_FILTERS = { slaves: filterAgents, recovered_slaves: keepItems(createObjectFilter('id hostname')) };

const filterTask = createObjectFilter('id name slave_id executor_id role', { resources: filterSummary });

const filterFrameworks = keepItems(
  createObjectFilter('id name role active connected', {
    ...mapKeysToFilter('roles capabilities', keepItems(keepPrimitive)),
    ...mapKeysToFilter('used_resources offered_resources', filterSummary),
    tasks: keepItems((task) =>
      TERMINAL_STATE_PATTERN.test(String(asObject(task).state)) ? undefined : filterTask(task),
    ),
    executors: keepItems(createObjectFilter('executor_id name slave_id role type', { resources: filterSummary })),
    offers: keepItems(
      createObjectFilter('slave_id', { resources: filterSummary, allocation_info: createObjectFilter('role') }),
    ),
  }),
);

const filterState = createObjectFilter('version unreachable_slaves', {
  ...AGENT_LIST_FILTERS,
  frameworks: filterFrameworks,
  flags: filterFlags,
  domain: filterDomain,
});

const filterRole = createObjectFilter('name weight', {
  ...mapKeysToFilter('resources allocated offered reserved', filterSummary),
  quota: createObjectFilter('', mapKeysToFilter('guarantee limit consumed', filterSummary)),
  frameworks: keepItems(keepPrimitive),
});

const filterMachineId = createObjectFilter('hostname ip');

const filterMaintenanceStatus = createObjectFilter('', {
  draining_machines: keepItems(createObjectFilter('', { id: filterMachineId })),
  down_machines: keepItems(filterMachineId),
});

function requireRootKey(endpoint: string, rootKey: string, body: unknown): JsonObject {
  if (isObject(body) && body[rootKey] !== undefined && body[rootKey] !== null) return body;
  throw new ResponseError(
    endpoint,
    `the response has no "${rootKey}"; check that the address is that of the right service`,
  );
}

/** Parses a response body. Throws ResponseError unless it is an object with `rootKey`. */
export const parseResponseBody = (endpoint: string, rootKey: string, text: string): JsonObject =>
  requireRootKey(endpoint, rootKey, parseResponseJson(endpoint, text));

/** `rootKey` is the key that every valid response of `endpoint` has. */
export const createScrubber =
  (endpoint: string, rootKey: string, filter: ValueFilter): Scrubber =>
  (text) =>
    JSON.stringify(requireRootKey(endpoint, rootKey, filter(parseResponseJson(endpoint, text))));

function createAgentListScrubber(endpoint: string, filter: ValueFilter): Scrubber {
  const scrubBody = createScrubber(endpoint, 'slaves', filter);
  return (text) => scrubBody(markRepeatedKeys(text));
}

export const createStateScrubber = (endpoint: string): Scrubber => createAgentListScrubber(endpoint, filterState);

export const createFrameworksScrubber = (endpoint: string): Scrubber =>
  createScrubber(endpoint, 'frameworks', createObjectFilter('', { frameworks: filterFrameworks }));

export const scrubAgents = createAgentListScrubber('slaves', createObjectFilter('', AGENT_LIST_FILTERS));
export const scrubRoles = createScrubber('roles', 'roles', createObjectFilter('', { roles: keepItems(filterRole) }));
export const scrubFlags = createScrubber('flags', 'flags', createObjectFilter('', { flags: filterFlags }));
export const scrubVersion = createScrubber('version', 'version', createObjectFilter('version'));

/** The response is `{}` if no maintenance is scheduled, so it has no root key. */
export const scrubMaintenanceStatus: Scrubber = (text) =>
  JSON.stringify(filterMaintenanceStatus(asObject(parseResponseJson('maintenance', text))));
