/** Parses an agent's pools and usages: from its `*_full` lists if it has them, and otherwise from its sums. */

import {
  type Amounts,
  addAmountAt,
  createZeroAmounts,
  getAmount,
  NO_AMOUNTS,
  type ResourceNames,
  toFixedPoint,
} from '../../../model/amounts.ts';
import { asNumber, asObject, asObjects, asString, isObject, type JsonObject } from '../../../model/json.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import { type Disk, getReservationRole, type Pool, type PoolUsage, type Reservation } from '../agent.ts';
import { DEFAULT_ROLE } from '../role-names.ts';
import { mergeRanges, NO_RANGES, parseRanges, type Ranges } from '../wire/ranges.ts';
import { parseScalars } from '../wire/summary.ts';

const NO_RESERVATIONS: readonly Reservation[] = [];
const SCRATCH_POOL_KEY = '';
const SCRATCH_POOL_INDEX = 0;

const createReservation = (role: string, isDynamic: boolean, { principal, labels }: JsonObject): Reservation => ({
  role,
  isDynamic,
  principal: asString(principal),
  labels: asObjects(asObject(labels).labels).map(({ key, value }) => (value ? `${key}=${value}` : String(key))),
});

function parseReservations(resource: JsonObject): readonly Reservation[] {
  const stack = asObjects(resource.reservations);
  if (stack.length > 0)
    return stack.map((entry) => createReservation(String(entry.role), entry.type === 'DYNAMIC', entry));
  const role = asString(resource.role) ?? DEFAULT_ROLE;
  if (role === DEFAULT_ROLE) return NO_RESERVATIONS;
  return [createReservation(role, isObject(resource.reservation), asObject(resource.reservation))];
}

function parseDisk({ disk, shared }: JsonObject): Disk | null {
  const { source, persistence } = asObject(disk);
  if (!source && !persistence) return null;
  const { type, id, profile, mount, path } = asObject(source);
  const sourceName = [type, asObject(mount ?? path).root, id, profile].filter(Boolean).join(' ');
  return { source: sourceName || null, volumeId: asString(asObject(persistence).id), isShared: Boolean(shared) };
}

/** Returns a key that is equal for the resources of one pool, whichever role they are allocated to. */
function getPoolKey(resource: JsonObject): string {
  const isScratch = (resource.role ?? DEFAULT_ROLE) === DEFAULT_ROLE && !resource.reservations && !resource.disk;
  if (isScratch) return SCRATCH_POOL_KEY;
  const [reservations, disk] = [parseReservations(resource), parseDisk(resource)];
  return reservations.length === 0 && !disk ? SCRATCH_POOL_KEY : JSON.stringify([reservations, disk]);
}

/** Returns 0 for a revocable resource and for one that is not a scalar. */
const parseAmount = (resource: JsonObject): number =>
  resource.revocable ? 0 : toFixedPoint(Math.max(0, asNumber((resource.scalar as JsonObject | undefined)?.value) ?? 0));

interface PoolTable {
  /** The unreserved scratch pool is first. */
  pools: Pool[];
  /** Omits the scratch pool. Null while there is no entry, which saves a map per agent. */
  indexesByKey: Map<string, number> | null;
}

/** Returns undefined for a resource of a pool that ACLs hide. */
function findPoolIndex({ indexesByKey }: PoolTable, resource: JsonObject): number | undefined {
  const key = getPoolKey(resource);
  if (key === SCRATCH_POOL_KEY) return SCRATCH_POOL_INDEX;
  // Before 1.4 unreserved disks are not listed separately.
  return indexesByKey?.get(key) ?? (parseReservations(resource).length === 0 ? SCRATCH_POOL_INDEX : undefined);
}

export class PoolParser {
  /** Most agents have the same ports, and share one parsed value. */
  readonly #rangesByText = new Map<unknown, Ranges>();
  readonly #resourceNames: ResourceNames;

  constructor(resourceNames: ResourceNames) {
    this.#resourceNames = resourceNames;
  }

  #parseSummary(reservations: readonly Reservation[], summary: unknown): Pool {
    const portsText = asObject(summary).ports;
    const ports = getOrCreate(this.#rangesByText, portsText, () => parseRanges(portsText));
    return { reservations, disk: null, total: parseScalars(summary, this.#resourceNames), ports };
  }

  parsePools(agent: JsonObject, agentTotal: Amounts): PoolTable {
    const scratchPool = this.#parseSummary(NO_RESERVATIONS, agent.unreserved_resources ?? agent.resources);
    const table: PoolTable = { pools: [scratchPool], indexesByKey: null };
    for (const resource of asObjects(agent.unreserved_resources_full)) {
      if (resource.disk && this.#addResource(table, resource)) {
        const diskIndex = this.#resourceNames.register(String(resource.name));
        scratchPool.total = scratchPool.total.map((amount, index) =>
          index === diskIndex ? amount - parseAmount(resource) : amount,
        );
      }
    }
    const resourcesByRole = agent.reserved_resources_full;
    if (isObject(resourcesByRole)) {
      for (const role in resourcesByRole) {
        for (const resource of asObjects(resourcesByRole[role])) this.#addResource(table, resource);
      }
    } else {
      for (const [role, summary] of Object.entries(asObject(agent.reserved_resources))) {
        table.pools.push(this.#parseSummary([{ role, isDynamic: null, principal: null, labels: [] }], summary));
      }
    }
    // Without `unreserved_resources`, the scratch pool was parsed from the total, which includes the other pools.
    for (const { total } of agent.unreserved_resources ? [] : table.pools.slice(1)) {
      scratchPool.total = scratchPool.total.map((amount, index) => Math.max(0, amount - getAmount(total, index)));
    }
    // `createAgent` detects an agent with only a scratch pool by the identity of the two totals.
    if (agentTotal.every((amount, index) => amount === getAmount(scratchPool.total, index)))
      scratchPool.total = agentTotal;
    return table;
  }

  /** Returns false, and adds nothing, for a revocable resource and for one of the scratch pool. */
  #addResource(table: PoolTable, resource: JsonObject): boolean {
    const key = getPoolKey(resource);
    if (key === SCRATCH_POOL_KEY || resource.revocable) return false;
    table.indexesByKey ??= new Map();
    const poolIndex = getOrCreate(table.indexesByKey, key, () => {
      const pool = {
        reservations: parseReservations(resource),
        disk: parseDisk(resource),
        total: createZeroAmounts(),
        ports: NO_RANGES,
      };
      return table.pools.push(pool) - 1;
    });
    const pool = table.pools[poolIndex] as Pool;
    if (resource.name === 'ports') {
      const ranges = asObjects(asObject(resource.ranges).range).map(
        (range) => [Number(range.begin), Number(range.end)] as const,
      );
      pool.ports = mergeRanges([...pool.ports, ...ranges]);
    } else if (resource.scalar) {
      addAmountAt(pool.total as number[], this.#resourceNames.register(String(resource.name)), parseAmount(resource));
    }
    return true;
  }

  /** Adds `resources` to `usages`. Returns the duplicated amounts: a shared volume is listed once for each consumer. */
  appendUsages(table: PoolTable, resources: unknown, isOffer: boolean, usages: PoolUsage[]): Amounts {
    let duplicated: number[] | null = null;
    for (const resource of asObjects(resources)) {
      const amount = parseAmount(resource);
      if (amount === 0) continue;
      const poolIndex = findPoolIndex(table, resource);
      if (poolIndex === undefined) continue;
      const resourceIndex = this.#resourceNames.register(String(resource.name));
      if (resource.shared && usages.some((usage) => usage.poolIndex === poolIndex)) {
        duplicated ??= createZeroAmounts();
        addAmountAt(duplicated, resourceIndex, amount);
        continue;
      }
      // Before 1.2 there is no `allocation_info`, and only its owner can use a reservation.
      const role =
        asString((resource.allocation_info as JsonObject | undefined)?.role) ??
        getReservationRole(table.pools[poolIndex] as Pool);
      let usage = usages.findLast(
        (existing) => existing.role === role && existing.poolIndex === poolIndex && existing.isOffer === isOffer,
      );
      if (!usage) {
        usage = { role, isOffer, poolIndex, amounts: createZeroAmounts() };
        usages.push(usage);
      }
      addAmountAt(usage.amounts as number[], resourceIndex, amount);
    }
    return duplicated ?? NO_AMOUNTS;
  }
}
