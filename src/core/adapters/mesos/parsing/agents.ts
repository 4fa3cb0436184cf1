import { type Amounts, type ResourceNames, subtractAmounts } from '../../../model/amounts.ts';
import type { InactiveAgentState } from '../../../model/codes/mesos.ts';
import { ResponseError } from '../../../model/errors.ts';
import { asObject, asString, asStrings, isObject, type JsonObject } from '../../../model/json.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import type { DetailField } from '../../../model/node.ts';
import { type Agent, type AgentConfig, createAgent, inferPoolUsages, type Pool, type PoolUsage } from '../agent.ts';
import { createAttributeParser } from '../wire/attributes.ts';
import { mergeRanges, parseRanges } from '../wire/ranges.ts';
import { isRevocableKey, parseRevocableScalars, parseScalars } from '../wire/summary.ts';
import { type Allocation, sumAllocations } from './frameworks.ts';
import type { MaintenanceMatcher } from './maintenance.ts';
import { PoolParser } from './pools.ts';

interface AgentParsingContext {
  /** The endpoint that the rows came from. */
  endpointName: string;
  resourceNames: ResourceNames;
  /** By agent id; null if the response lists no tasks. */
  allocationsByAgent: ReadonlyMap<string, readonly Allocation[]> | null;
  hasMaintenanceWindow: MaintenanceMatcher;
}

function parseAgentState({ active, deactivated, drain_info }: JsonObject): 'active' | InactiveAgentState {
  if (active !== false && deactivated !== true) return 'active';
  const drainState = asObject(drain_info).state;
  if (drainState === 'DRAINING') return 'draining';
  if (drainState === 'DRAINED') return 'drained';
  return deactivated === true ? 'deactivated' : 'disconnected';
}

const isValidSummary = (summary: unknown): summary is JsonObject =>
  isObject(summary) &&
  [summary.cpus, summary.mem].every((value) => value === undefined || (typeof value === 'number' && value >= 0));

const getPortsText = (summary: unknown): string | null => asString(asObject(summary).ports);

/** Returns the ports of the offers, or of the other allocations, in the master's range syntax. */
function mergeAllocationPorts(allocations: readonly Allocation[], isOffer: boolean): string {
  const ranges = allocations.flatMap((allocation) =>
    allocation.isOffer === isOffer ? parseRanges(allocation.ports) : [],
  );
  return `[${mergeRanges(ranges).map((range) => range.join('-'))}]`;
}

/** Static reservations are part of an agent's configuration, so they distinguish agent types. */
const getVariantKey = (pools: readonly Pool[]): string =>
  pools.length === 1
    ? ''
    : pools
        .flatMap(({ reservations: [base], total }) => (base && !base.isDynamic ? `${base.role} ${total.join()}` : []))
        .join();

export function parseAgents(
  rows: readonly JsonObject[],
  { endpointName, resourceNames, allocationsByAgent, hasMaintenanceWindow }: AgentParsingContext,
): Agent[] {
  const poolParser = new PoolParser(resourceNames);
  const parseAttributes = createAttributeParser();
  const internedConfigs = new Map<string, AgentConfig>();
  const internedCapabilities = new Map<string, readonly string[]>();

  return rows.map((row, rowIndex) => {
    const { resources, used_resources: used, offered_resources: offered, capabilities } = row;
    if (!isValidSummary(resources) || (used !== undefined && !isValidSummary(used))) {
      throw new ResponseError(
        endpointName,
        `agent ${rowIndex + 1} has no readable resources; check that this is a Mesos master`,
      );
    }
    const id = asString(row.id) ?? `agent-${rowIndex + 1}`;
    const host = asString(row.hostname) ?? id;
    const pid = asString(row.pid);
    const total = parseScalars(resources, resourceNames);
    const poolTable = poolParser.parsePools(row, total);
    const { pools } = poolTable;
    const allocations = allocationsByAgent?.get(id) ?? [];
    // Before 0.23 there is no `used_resources`, so an agent's usage is the sum of its tasks, or unknown without them.
    const sumUsage = (key: 'allocated' | 'held'): Amounts =>
      allocationsByAgent ? sumAllocations(allocations)[key] : total.map(() => Number.NaN);
    let allocated = used ? parseScalars(used, resourceNames) : sumUsage('allocated');
    let held = used ? parseScalars(offered, resourceNames) : sumUsage('held');

    const hasFullResourceLists = Array.isArray(row.used_resources_full);
    const usages: PoolUsage[] = hasFullResourceLists ? [] : inferPoolUsages({ pools, usages: [] }, allocations, 'all');
    if (hasFullResourceLists) {
      allocated = subtractAmounts(
        allocated,
        poolParser.appendUsages(poolTable, row.used_resources_full, false, usages),
      );
      held = subtractAmounts(held, poolParser.appendUsages(poolTable, row.offered_resources_full, true, usages));
    }

    const otherResources: DetailField[] = [];
    let hasRevocable = false;
    for (const name in resources) {
      const value = resources[name];
      hasRevocable ||= isRevocableKey(name);
      if (typeof value === 'string' && name !== 'ports') otherResources.push({ label: name, value });
    }
    const config: AgentConfig = { version: asString(row.version), ports: getPortsText(resources), otherResources };
    const configKey = `${config.version} ${config.ports} ${otherResources.length > 0 ? JSON.stringify(otherResources) : ''}`;
    const state = parseAgentState(row);
    return createAgent({
      id,
      host,
      state,
      availability: state === 'active' ? 'schedulable' : 'unschedulable',
      partition: '',
      variant: getVariantKey(pools),
      attributes: parseAttributes(row),
      maintenance: hasMaintenanceWindow(host, pid),
      statusMessage: state === 'active' ? null : { code: 'mesos.agent-status', state },
      total,
      allocated,
      held,
      pools,
      // A copy releases the array's spare capacity, which is significant at 10,000 agents.
      usages: usages.slice(),
      detailLevel: hasFullResourceLists
        ? 'lists'
        : row.reserved_resources || row.unreserved_resources
          ? 'sums'
          : 'totals',
      listsDisks: Array.isArray(row.unreserved_resources_full),
      usedPorts: used ? getPortsText(used) : mergeAllocationPorts(allocations, false),
      offeredPorts: used ? getPortsText(offered) : mergeAllocationPorts(allocations, true),
      simulatedPortCount: 0,
      revocable: hasRevocable
        ? {
            total: parseRevocableScalars(resources, resourceNames),
            allocated: parseRevocableScalars(used, resourceNames),
          }
        : null,
      capabilities: Array.isArray(capabilities)
        ? getOrCreate(internedCapabilities, capabilities.join(), () => asStrings(capabilities))
        : null,
      pid,
      config: getOrCreate(internedConfigs, configKey, () => config),
    });
  });
}
