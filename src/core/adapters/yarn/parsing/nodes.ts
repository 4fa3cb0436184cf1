import {
  type Amounts,
  addAmounts,
  CPUS,
  combineAmounts,
  fromFixedPoint,
  MEM,
  NO_AMOUNTS,
} from '../../../model/amounts.ts';
import { ResponseError } from '../../../model/errors.ts';
import { asObject, type JsonObject } from '../../../model/json.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import { buildDetailFields, type DetailField } from '../../../model/node.ts';
import type { YarnNode } from '../parsed-state.ts';
import type { ResourceParser } from '../wire/resources.ts';
import { parseNumber, parseRows, parseString, parseStrings } from '../wire/values.ts';

/** An attribute with one of these prefixes is named without it. */
const DEFAULT_ATTRIBUTE_PREFIXES: ReadonlySet<string> = new Set(['rm.yarn.io', 'nm.yarn.io', '']);
const RETIRED_STATES: ReadonlySet<string> = new Set(['decommissioned', 'shutdown']);
const DISCONNECTED_STATES: ReadonlySet<string> = new Set(['lost', 'rebooted']);
const UNKNOWN_SIZE: Amounts = [Number.NaN, Number.NaN];

function parseAttributes(row: JsonObject, label: string): Map<string, string[]> {
  const attributes = new Map<string, string[]>();
  const rack = parseString(row.rack);
  if (rack) attributes.set('rack', [rack]);
  if (label) attributes.set('label', [label]);
  for (const attribute of parseRows(row.nodeAttributesInfo, 'nodeAttributeInfo')) {
    const name = parseString(attribute.name);
    const prefix = parseString(attribute.prefix) ?? '';
    if (!name) continue;
    const canOmitPrefix = DEFAULT_ATTRIBUTE_PREFIXES.has(prefix) && name !== 'rack' && name !== 'label';
    getOrCreate(attributes, canOmitPrefix ? name : `${prefix}/${name}`, () => []).push(
      parseString(attribute.value) ?? '',
    );
  }
  return attributes;
}

function parseNodeDetails(row: JsonObject, excessVcores: number): DetailField[] {
  const utilization = asObject(row.resourceUtilization);
  const memoryMib = parseNumber(utilization.nodePhysicalMemoryMB);
  const coreCount = parseNumber(utilization.nodeCPUUsage);
  const healthReportDate = new Date(parseNumber(row.lastHealthUpdate) || Number.NaN);
  return buildDetailFields({
    Containers: parseNumber(row.numContainers),
    'Opportunistic containers': parseNumber(row.numRunningOpportContainers) || null,
    'Queued containers': parseNumber(row.numQueuedContainers) || null,
    'Vcores allocated past the total': excessVcores > 0 ? excessVcores : null,
    'Measured memory use': memoryMib ? { code: 'yarn.detail.memory', mib: memoryMib } : null,
    'Measured CPU use': coreCount && coreCount > 0 ? { code: 'yarn.detail.cores', count: coreCount } : null,
    'NodeManager version': parseString(row.version),
    'Last health report': Number.isNaN(healthReportDate.getTime()) ? null : healthReportDate.toISOString(),
  });
}

function parseNode(row: JsonObject, parser: ResourceParser, isPartitioned: boolean): YarnNode {
  const id = parseString(row.id) || parseString(row.nodeHostName);
  const state = parseString(row.state)?.toLowerCase();
  if (!id || !state) throw new ResponseError('nodes', 'a node has no id or no state; check the address');
  const availability = state === 'running' ? 'schedulable' : state === 'decommissioning' ? 'unschedulable' : 'excluded';
  const isExcluded = availability === 'excluded';
  const used =
    parser.parseAmounts(row.usedResource) ??
    parser.parseSeparateFields(row.usedMemoryMB, row.usedVirtualCores, row.usedGPUs);
  const available =
    parser.parseSignedAmounts(row.availableResource) ??
    parser.parseSignedAmounts({
      memory: row.availMemoryMB,
      vCores: row.availableVirtualCores,
      GPUs: row.availableGPUs,
    });
  const schedulerTotal = used && available && addAmounts(used, available).map((amount) => Math.max(0, amount));
  if (!schedulerTotal && !isExcluded) {
    throw new ResponseError('nodes', 'a running node shows no used or available memory; check the address');
  }
  // A node that has left the scheduler reports zero as used and available, so only `totalResource` gives its size.
  const total = isExcluded
    ? (parser.parseAmounts(row.totalResource) ?? (schedulerTotal?.[MEM] ? schedulerTotal : UNKNOWN_SIZE))
    : (schedulerTotal as Amounts);
  const allocated = isExcluded ? NO_AMOUNTS : (used as Amounts);
  const label = parseStrings(row.nodeLabels)[0] ?? '';
  return {
    id,
    // Knox blanks the host name.
    host: parseString(row.nodeHostName) || id.replace(/:\d+$/, ''),
    state,
    availability,
    partition: isPartitioned ? label : '',
    attributes: parseAttributes(row, label),
    total,
    allocated,
    held: NO_AMOUNTS,
    idle: isExcluded ? NO_AMOUNTS : combineAmounts(total, allocated, (a, b) => Math.max(0, a - b)),
    maintenance: false,
    statusMessage: parseString(row.healthReport)?.trim() || null,
    containerCount: Math.max(0, parseNumber(row.numContainers) ?? 0),
    httpAddress: parseString(row.nodeHTTPAddress) || null,
    listDetails: () => parseNodeDetails(row, -fromFixedPoint(available?.[CPUS] ?? 0)),
  };
}

/** `isPartitioned` is false under the schedulers that ignore labels. */
export function parseNodes(body: JsonObject, parser: ResourceParser, isPartitioned: boolean): YarnNode[] {
  const nodes = parseRows(body.nodes, 'node').map((row) => parseNode(row, parser, isPartitioned));
  const activeNodes = nodes.filter((node) => node.availability !== 'excluded');
  const activeIds = new Set(activeNodes.map(({ id }) => id));
  const activeHosts = new Set(activeNodes.map(({ host }) => host));
  // A node that registers again on another port leaves its old entry behind permanently.
  const isRetired = ({ state, host }: YarnNode): boolean =>
    RETIRED_STATES.has(state) || (DISCONNECTED_STATES.has(state) && activeHosts.has(host));
  // The ResourceManager reads its active and inactive nodes in sequence, so a returning node can be in both lists.
  return nodes
    .filter((node) => node.availability !== 'excluded' || !activeIds.has(node.id))
    .map((node) => (isRetired(node) ? { ...node, isRetired: true } : node));
}
