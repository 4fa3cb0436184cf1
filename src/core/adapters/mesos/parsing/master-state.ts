import { ResourceNames } from '../../../model/amounts.ts';
import type { Capture, CaptureHistory } from '../../../model/capture.ts';
import type { UnlistedNodeGroup } from '../../../model/cluster.ts';
import { type EndpointStatus, hasEndpointFailed, listEndpointStatuses } from '../../../model/endpoint.ts';
import { MissingDataError, ResponseError } from '../../../model/errors.ts';
import {
  asNumber,
  asObject,
  asObjects,
  asString,
  isObject,
  type JsonObject,
  parseResponseJson,
} from '../../../model/json.ts';
import type { Note } from '../../../model/note.ts';
import type { Agent } from '../agent.ts';
import { aggregateAgents, type ClusterAggregates } from '../aggregates.ts';
import { ENDPOINTS, type EndpointName, STATE_ENDPOINTS } from '../endpoints.ts';
import { type MarathonState, parseMarathon } from '../marathon/queue.ts';
import { markRepeatedKeys } from '../wire/attributes.ts';
import { parseResponseBody } from '../wire/scrub.ts';
import { parseAgents } from './agents.ts';
import { type Flags, parseFlags } from './flags.ts';
import { type Allocation, type Framework, parseAllocations, parseFramework } from './frameworks.ts';
import { createMaintenanceMatcher } from './maintenance.ts';
import { isRecoveringRegistry, parseQuotaSums, type QuotaSums, subtractVisibleQuota } from './metrics.ts';
import { groupRolesByFrameworkId, parseRoles, type Role } from './roles.ts';

/** The parsed responses of a master and its Marathon. Null is unknown in every field. */
export interface MasterState {
  /** Epoch ms. */
  fetchedAt: number;
  history: CaptureHistory;
  version: string | null;
  resourceNames: ResourceNames;
  agents: readonly Agent[];
  aggregates: ClusterAggregates;
  unlistedAgents: UnlistedNodeGroup[];
  /** The number of agents that are in the registry, but have not reregistered since a failover. */
  recoveredAgentCount: number;
  roles: ReadonlyMap<string, Role> | null;
  /** The quota sums of `/metrics/snapshot`, less the guarantees and limits that `/roles` lists. */
  hiddenQuotaSums: QuotaSums | null;
  /** What unknown quota withholds: the minimum, the maximum of the hidden guarantees, or all unreserved resources. */
  quotaAssumption: 'minimum' | 'hidden-maximum' | 'all-withheld';
  /** Whether a simulation has changed the agents. */
  isSimulated: boolean;
  flags: Flags;
  frameworks: readonly Framework[] | null;
  /** Known only if the agents came from /state. Otherwise they are fetched on demand. */
  allocations: readonly Allocation[] | null;
  marathon: MarathonState | null;
  endpoints: readonly EndpointStatus[];
  /** The notes about missing or inconsistent responses. */
  responseNotes: Note[];
}

/** Without a response from one of these, offerable amounts and fits are upper bounds. */
const ALLOCATOR_INPUT_ENDPOINTS: readonly EndpointName[] = ['roles', 'flags'];

/** The returned function adds a note to `notes`, and returns null, for a response that is missing or malformed. */
function createOptionalResponseParser(
  { responses, failures }: Capture,
  notes: Note[],
): (endpoint: EndpointName, rootKey?: string) => JsonObject | null {
  return (endpoint, rootKey) => {
    let error = failures[endpoint]?.message ?? null;
    try {
      const text = responses[endpoint]?.text;
      if (text !== undefined) {
        return rootKey ? parseResponseBody(endpoint, rootKey, text) : asObject(parseResponseJson(endpoint, text));
      }
    } catch (parseError) {
      if (!(parseError instanceof ResponseError)) throw parseError;
      error = parseError.message;
    }
    const { path } = ENDPOINTS[endpoint];
    notes.push({
      kind: `no-${endpoint}`,
      endpoint,
      message: {
        code: 'mesos.note.missing-endpoint',
        endpoint,
        path,
        isMarathon: 'service' in ENDPOINTS[endpoint],
        error,
      },
      ...(ALLOCATOR_INPUT_ENDPOINTS.includes(endpoint) && { isUpperBound: true }),
    });
    return null;
  };
}

function listUnlistedAgents(
  unreachableCount: number | null,
  downMachines: readonly JsonObject[],
  recoveredAgents: readonly JsonObject[],
): UnlistedNodeGroup[] {
  const listHosts = (rows: readonly JsonObject[]): string[] =>
    rows.flatMap(({ hostname, ip }) => asString(hostname) || asString(ip) || []);
  return [
    { state: 'unreachable', count: unreachableCount ?? 0, hosts: [] },
    { state: 'down for maintenance', count: downMachines.length, hosts: listHosts(downMachines) },
    { state: 'not back since the failover', count: recoveredAgents.length, hosts: listHosts(recoveredAgents) },
  ].filter(({ count }) => count > 0);
}

/** Returns one row for each agent id, and adds a note to `notes` if an id is repeated. */
function listUniqueAgentRows(endpointName: string, { slaves }: JsonObject, notes: Note[]): JsonObject[] {
  if (!Array.isArray(slaves) || !slaves.every(isObject)) {
    throw new ResponseError(endpointName, '"slaves" is not a list of agents; check that this is a Mesos master');
  }
  const rows = [...new Map(slaves.map((row) => [row.id ?? row, row])).values()];
  const agentCount = slaves.length - rows.length;
  if (agentCount > 0)
    notes.push({ kind: 'repeated-agent', message: { code: 'mesos.note.repeated-agents', agentCount } });
  return rows;
}

/** A leader serves an empty `/slaves` until it has recovered the registry. */
function assertRegistryRecovered(metrics: JsonObject | null, endpoints: readonly EndpointStatus[]): void {
  if (metrics && isRecoveringRegistry(metrics)) {
    throw new MissingDataError(
      'the leader is still recovering its registry, so there are no figures yet; retry shortly.',
    );
  }
  if (hasEndpointFailed(endpoints, 'metrics')) {
    throw new MissingDataError(
      'the master lists no agents, and without /metrics/snapshot an empty cluster cannot be told from a leader that is still recovering; retry shortly, or allow this account to read it.',
    );
  }
}

export function parseMasterState(capture: Capture): MasterState {
  const { responses, failures } = capture;
  const stateEndpoint = STATE_ENDPOINTS.find((name) => responses[name]);
  const endpointName = stateEndpoint ?? 'slaves';
  const text = responses[endpointName]?.text;
  if (text === undefined)
    throw new MissingDataError('the master gave no list of agents, so there is nothing to count.');
  const body = parseResponseBody(endpointName, 'slaves', markRepeatedKeys(text));

  const responseNotes: Note[] = [];
  const parseOptionalResponse = createOptionalResponseParser(capture, responseNotes);
  const resourceNames = new ResourceNames();
  const rolesBody = parseOptionalResponse('roles', 'roles');
  const flags = isObject(body.flags) && !responses.flags ? body.flags : parseOptionalResponse('flags', 'flags')?.flags;
  const frameworksBody = stateEndpoint ? body : parseOptionalResponse('summary', 'frameworks');
  const frameworkRows = Array.isArray(frameworksBody?.frameworks) ? asObjects(frameworksBody.frameworks) : null;
  const allocations =
    stateEndpoint?.startsWith('state') && frameworkRows ? parseAllocations(frameworkRows, resourceNames) : null;
  const maintenanceStatus = parseOptionalResponse('maintenance');
  const metrics = responses.metrics || body.unreachable_slaves === undefined ? parseOptionalResponse('metrics') : null;
  const unreachableCount = asNumber(body.unreachable_slaves ?? metrics?.['master/slaves_unreachable']);
  const recoveredAgents = asObjects(body.recovered_slaves);

  const agents = parseAgents(listUniqueAgentRows(endpointName, body, responseNotes), {
    endpointName,
    resourceNames,
    allocationsByAgent: allocations && Map.groupBy(allocations, ({ agentId }) => agentId),
    hasMaintenanceWindow: createMaintenanceMatcher(maintenanceStatus),
  });
  const endpoints = listEndpointStatuses(capture, ENDPOINTS, ['queue', 'info']);
  if (agents.length === 0 && recoveredAgents.length === 0) assertRegistryRecovered(metrics, endpoints);
  const roles = rolesBody && parseRoles(asObjects(rolesBody.roles), resourceNames);
  const quotaSums = metrics && parseQuotaSums(metrics, resourceNames);
  const rolesByFrameworkId = groupRolesByFrameworkId(roles);
  const queue = responses.queue || failures.queue ? parseOptionalResponse('queue', 'queue') : null;
  return {
    fetchedAt: capture.fetchedAt,
    history: capture.history,
    version: asString(body.version) ?? (responses.version ? asString(parseOptionalResponse('version')?.version) : null),
    resourceNames,
    agents,
    aggregates: aggregateAgents(agents),
    unlistedAgents: listUnlistedAgents(unreachableCount, asObjects(maintenanceStatus?.down_machines), recoveredAgents),
    recoveredAgentCount: recoveredAgents.length,
    roles,
    hiddenQuotaSums: quotaSums && roles && subtractVisibleQuota(quotaSums, roles),
    quotaAssumption: 'minimum',
    isSimulated: false,
    endpoints,
    flags: parseFlags(isObject(flags) ? flags : null, body.domain, resourceNames),
    frameworks: frameworkRows?.map((row) => parseFramework(row, resourceNames, rolesByFrameworkId)) ?? null,
    allocations,
    marathon: queue && parseMarathon(queue, parseOptionalResponse('info'), resourceNames),
    responseNotes,
  };
}
