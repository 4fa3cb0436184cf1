import { type Amounts, isZero, NO_AMOUNTS, scaleAmounts } from '../../../model/amounts.ts';
import { sumCounts } from '../../../model/batch.ts';
import type { JsonObject } from '../../../model/json.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import type { Application, ResourceRequest } from '../parsed-state.ts';
import type { ResourceParser } from '../wire/resources.ts';
import { isActiveApplication, parsePriority } from '../wire/scrub.ts';
import { parseBoolean, parseNumber, parsePartitionName, parseRows, parseString } from '../wire/values.ts';
import { parseActivationStatus, parseAmPartition, parseAmShape } from './diagnostics.ts';

const parseContainerCount = (row: JsonObject): number => Math.floor(parseNumber(row.numContainers) ?? 0);

/** Whether the row is for any node (`*`), as opposed to a host or a rack. */
const isAnyLocation = ({ resourceName }: JsonObject): boolean => !resourceName || resourceName === '*';

export const createUnsizedRequest = (
  partition: string,
  amount: Amounts,
  count: number | null = null,
): ResourceRequest => ({
  partition,
  shape: null,
  count,
  amount,
  locations: [],
  isStrict: false,
  constraint: null,
});

const mergeLocations = (locations: ResourceRequest['locations']): ResourceRequest['locations'] =>
  [...Map.groupBy(locations, ({ name }) => name)].map(([name, group]) => ({ name, count: sumCounts(group) }));

/** Rows for hosts and racks repeat the demand of the `*` row with the same priority and allocation request id. */
function parseResourceRequests(appRow: JsonObject, parser: ResourceParser): ResourceRequest[] {
  const rows = parseRows(appRow, 'resourceRequests').filter((row) => parseContainerCount(row) > 0);
  const rowGroups = Map.groupBy(
    rows,
    (row) => `${parsePriority(row.priority)} ${parseString(row.allocationRequestId)}`,
  );
  const requests = new Map<string, ResourceRequest>();
  for (const group of rowGroups.values()) {
    for (const row of group.filter(isAnyLocation)) {
      const shape = parser.parseAmounts(row.capability)?.map((amount) => amount || 0);
      if (!shape || isZero(shape)) continue;
      const partition = parsePartitionName(row.nodeLabelExpression ?? appRow.appNodeLabelExpression);
      const isStrict = row.resourceName === '*' && parseBoolean(row.relaxLocality) === false;
      const constraint = parseString(row.placementConstraint);
      // A rack row with relaxLocality false only enables the host rows under it.
      const locations = group
        .filter((other) => !isAnyLocation(other) && !(isStrict && parseBoolean(other.relaxLocality) === false))
        .map((other) => ({ name: parseString(other.resourceName) ?? '', count: parseContainerCount(other) }));
      // Spark and Tez send one request for each container, so equal requests are merged.
      const key = JSON.stringify([partition, shape, constraint, isStrict && locations.map(({ name }) => name)]);
      const request = getOrCreate(requests, key, () => ({
        ...createUnsizedRequest(partition, NO_AMOUNTS),
        shape,
        isStrict,
        constraint,
      }));
      request.count = (request.count ?? 0) + parseContainerCount(row);
      request.amount = scaleAmounts(shape, request.count);
      for (const location of locations) request.locations.push(location);
    }
  }
  return [...requests.values()].map((request) => ({ ...request, locations: mergeLocations(request.locations) }));
}

function parseAmRequests(appRow: JsonObject, diagnostics: string, parser: ResourceParser): ResourceRequest[] {
  const shape = parseAmShape(diagnostics, parser);
  if (!shape) return [];
  const partition = parsePartitionName(parseAmPartition(diagnostics) ?? appRow.amNodeLabelExpression);
  return [{ ...createUnsizedRequest(partition, shape, 1), shape }];
}

const parsePendingSums = (appRow: JsonObject, parser: ResourceParser): ResourceRequest[] =>
  parseRows(appRow.resourceInfo, 'resourceUsagesByPartition').flatMap((usage) => {
    const pending = parser.parseAmounts(usage.pending);
    return pending && !isZero(pending) ? [createUnsizedRequest(parsePartitionName(usage.partitionName), pending)] : [];
  });

function parseApplication(row: JsonObject, parser: ResourceParser, hasRequestLists: boolean): Application {
  const id = parseString(row.id) ?? '';
  const isAccepted = row.state === 'ACCEPTED';
  const diagnostics = isAccepted ? (parseString(row.diagnostics) ?? '') : '';
  const startedAt = parseNumber(row.startedTime);
  const pendingSums = parsePendingSums(row, parser);
  const listedRequests = parseResourceRequests(row, parser);
  // Diagnostics remain after the allocation, so they are ignored if another field shows that nothing is pending.
  const canUseDiagnostics = pendingSums.length > 0 || !(hasRequestLists || row.resourceInfo);
  const amRequests = canUseDiagnostics ? parseAmRequests(row, diagnostics, parser) : [];
  return {
    id,
    name: parseString(row.name) || id,
    user: parseString(row.user) ?? '',
    queueName: parseString(row.queue) ?? '',
    isAccepted,
    isUnmanaged: parseBoolean(row.unmanagedApplication) ?? false,
    startedAt: startedAt || null,
    allocated: parser.parseSeparateFields(row.allocatedMB, row.allocatedVCores) ?? NO_AMOUNTS,
    reserved: parser.parseSeparateFields(row.reservedMB, row.reservedVCores) ?? NO_AMOUNTS,
    diagnostics,
    status: parseActivationStatus(diagnostics),
    requests: [listedRequests, amRequests, pendingSums].find((requests) => requests.length > 0) ?? [],
    // An application that the caller may not view has zero in every figure.
    reportsRequests:
      listedRequests.length > 0 || row.resourceInfo !== undefined || (hasRequestLists && startedAt !== 0),
  };
}

export function parseApplications(body: JsonObject, parser: ResourceParser): Application[] {
  const rows = parseRows(body.apps, 'app').filter(isActiveApplication);
  // An empty `resourceRequests` is omitted, so `reservedMB`, which was added with it in 2.9, identifies the release.
  const hasRequestLists = rows.some((row) => 'reservedMB' in row || 'resourceRequests' in row);
  return rows
    .map((row) => parseApplication(row, parser, hasRequestLists))
    .sort((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0) || (a.id < b.id ? -1 : 1));
}
