import {
  type Amounts,
  addAmounts,
  isZero,
  minAmounts,
  NO_AMOUNTS,
  subtractAmounts,
  sumAmounts,
} from '../../model/amounts.ts';
import type { ClusterNode, DetailField } from '../../model/node.ts';
import type { NodeAvailability } from '../../model/policy.ts';
import { isAllocatableTo } from './role-names.ts';
import { parseRanges, type Ranges, subtractRanges } from './wire/ranges.ts';

export interface Reservation {
  role: string;
  /** Null if the response has only sums. */
  isDynamic: boolean | null;
  principal: string | null;
  /** Each as "key=value". */
  labels: readonly string[];
}

/** Disk that a task cannot use as scratch space. */
export interface Disk {
  /** Such as "MOUNT /mnt/a"; null for the root disk. */
  source: string | null;
  volumeId: string | null;
  isShared: boolean;
}

/** The non-revocable resources of one agent that have the same reservations and disk. */
export interface Pool {
  /** The most refined last; empty for unreserved resources. */
  reservations: readonly Reservation[];
  disk: Disk | null;
  total: Amounts;
  ports: Ranges;
}

/** The part of one pool that is allocated or offered to one role. */
export interface PoolUsage {
  /** Null if the master does not report it. */
  role: string | null;
  isOffer: boolean;
  poolIndex: number;
  amounts: Amounts;
}

/** The settings that only an agent's details show. Agents with equal settings share one object. */
export interface AgentConfig {
  version: string | null;
  ports: string | null;
  /** The resources that are neither scalars nor ports. */
  otherResources: readonly DetailField[];
}

/** The parsed fields of an agent, without the derived ones. */
export interface AgentRecord extends Omit<ClusterNode, 'idle'> {
  /** The unreserved scratch pool is first. */
  pools: readonly Pool[];
  usages: readonly PoolUsage[];
  /** lists: the master reports `usages`. sums: they are inferred. totals: reservations are unknown too. */
  detailLevel: 'lists' | 'sums' | 'totals';
  /** False before 1.4, where an unreserved MOUNT disk is indistinguishable from scratch space. */
  listsDisks: boolean;
  /** In the master's range syntax. They name each port, so they are exact at every `detailLevel`. */
  usedPorts: string | null;
  offeredPorts: string | null;
  /** The number of ports of the tasks that a simulation started here. */
  simulatedPortCount: number;
  revocable: { total: Amounts; allocated: Amounts } | null;
  /** Null if the master does not list them. */
  capabilities: readonly string[] | null;
  pid: string | null;
  config: AgentConfig;
}

export interface Agent extends AgentRecord, ClusterNode {
  /** If the master reports only sums, each is an upper bound, and their sum may exceed `idle`. */
  freeByPool: readonly Amounts[];
  /** The part of `idle` that is not known to be free in a visible pool. */
  hiddenIdle: Amounts;
  /** The allocated or offered amounts that are in none of `usages`. */
  unattributed: Amounts;
  /** Whether all its resources are visible, unreserved and scratch. This common case has fast paths. */
  hasOnlyScratchPool: boolean;
  /** The cache of `getFreePortsByPool`. */
  cachedFreePorts: readonly Ranges[] | null;
  /** The cache of `OfferRules.getAvailability`. A remedy changes few agents, and rarely the rules. */
  cachedAvailability: NodeAvailability | null;
  cachedRulesKey: string | null;
}

/** Returns the role that `pool` is reserved for, or null if it is unreserved. */
export const getReservationRole = (pool: Pool): string | null => pool.reservations.at(-1)?.role ?? null;

export const isReserved = (pool: Pool): boolean => pool.reservations.length > 0;

export const sumPoolTotals = (pools: readonly Pool[]): Amounts => sumAmounts(pools, (pool) => pool.total);

/** Marathon labels the reservation of a task that has a volume, and launches no other task on it. */
export const isForResidentTask = (pool: Pool): boolean =>
  pool.reservations.at(-1)?.labels.some((label) => /^marathon_(task|framework)_id=/.test(label)) ?? false;

const normalizeZero = (amounts: Amounts): Amounts => (isZero(amounts) ? NO_AMOUNTS : amounts);

function computeUnusedByPool({ pools, usages }: Pick<AgentRecord, 'pools' | 'usages'>): Amounts[] {
  const unusedByPool = pools.map((pool) => pool.total);
  for (const { poolIndex, amounts } of usages) {
    unusedByPool[poolIndex] = subtractAmounts(unusedByPool[poolIndex] ?? NO_AMOUNTS, amounts);
  }
  return unusedByPool;
}

/** The pools from which the usage of a role that ACLs hide is subtracted first. */
type HiddenUsageLocation = 'visible-pools' | 'hidden-pools';

function computeFreeByPool(
  record: AgentRecord,
  idle: Amounts,
  unattributed: Amounts,
  hiddenUsageLocation: HiddenUsageLocation,
): Amounts[] {
  const hiddenTotal = subtractAmounts(record.total, sumPoolTotals(record.pools));
  let hiddenUsage = record.detailLevel === 'lists' || !isZero(hiddenTotal) ? unattributed : NO_AMOUNTS;
  if (hiddenUsageLocation === 'hidden-pools') {
    // With only sums, the unattributed usage may also be in a visible reservation.
    hiddenUsage = record.detailLevel === 'lists' ? subtractAmounts(hiddenUsage, hiddenTotal) : NO_AMOUNTS;
  }
  return computeUnusedByPool(record).map((unused) => {
    const free = minAmounts(subtractAmounts(unused, hiddenUsage), idle);
    hiddenUsage = subtractAmounts(hiddenUsage, unused);
    return free;
  });
}

/** Computes the derived fields. The default `hiddenUsageLocation` is the worst case: nothing hidden counts as free. */
export function createAgent(record: AgentRecord, hiddenUsageLocation: HiddenUsageLocation = 'visible-pools'): Agent {
  const { total, allocated, pools, usages } = record;
  const held = record.held.length === 0 ? NO_AMOUNTS : minAmounts(record.held, subtractAmounts(total, allocated));
  const allocatedOrHeld = addAmounts(allocated, held);
  const idle = subtractAmounts(total, allocatedOrHeld);
  const attributed = sumAmounts(usages, (usage) => usage.amounts);
  const unattributed = normalizeZero(subtractAmounts(allocatedOrHeld, attributed));
  const [firstPool] = pools;
  const hasOnlyScratchPool =
    pools.length === 1 && firstPool?.total === total && !isReserved(firstPool) && !firstPool.disk;
  const freeByPool = hasOnlyScratchPool ? [idle] : computeFreeByPool(record, idle, unattributed, hiddenUsageLocation);
  const hiddenIdle = hasOnlyScratchPool ? NO_AMOUNTS : normalizeZero(freeByPool.reduce(subtractAmounts, idle));
  // A literal without a spread gives all agents one hidden class, which keeps loops over 10,000 agents fast.
  return {
    id: record.id,
    host: record.host,
    state: record.state,
    availability: record.availability,
    partition: record.partition,
    variant: record.variant,
    attributes: record.attributes,
    maintenance: record.maintenance,
    statusMessage: record.statusMessage,
    detailLevel: record.detailLevel,
    listsDisks: record.listsDisks,
    usedPorts: record.usedPorts,
    offeredPorts: record.offeredPorts,
    simulatedPortCount: record.simulatedPortCount,
    revocable: record.revocable,
    capabilities: record.capabilities,
    pid: record.pid,
    config: record.config,
    total,
    allocated,
    held,
    idle,
    pools,
    usages,
    freeByPool,
    hiddenIdle,
    unattributed,
    hasOnlyScratchPool,
    cachedFreePorts: null,
    cachedAvailability: null,
    cachedRulesKey: null,
  };
}

function getFreePortsByPool(agent: Agent): readonly Ranges[] {
  if (!agent.cachedFreePorts) {
    const [used, offered] = [parseRanges(agent.usedPorts), parseRanges(agent.offeredPorts)];
    agent.cachedFreePorts = agent.pools.map(({ ports }) => subtractRanges(subtractRanges(ports, used), offered));
  }
  return agent.cachedFreePorts;
}

/** Returns the free ports of the pools for which `isIncluded` is true. */
export function listFreePorts(agent: Agent, isIncluded: (pool: Pool) => boolean): Ranges {
  const portsByPool = getFreePortsByPool(agent);
  if (agent.pools.length === 1 && isIncluded(agent.pools[0] as Pool)) return portsByPool[0] as Ranges;
  return agent.pools.flatMap((pool, poolIndex) => (isIncluded(pool) ? (portsByPool[poolIndex] as Ranges) : []));
}

/** Assigns `allocations` to pools as most frameworks do: to the most refined reservation first. */
export function inferPoolUsages(
  agent: Pick<AgentRecord, 'pools' | 'usages'>,
  allocations: readonly Omit<PoolUsage, 'poolIndex'>[],
  eligiblePools: 'all' | 'scratch',
): PoolUsage[] {
  const unusedByPool = computeUnusedByPool(agent);
  const candidates = agent.pools
    .map((pool, poolIndex) => ({
      owner: getReservationRole(pool),
      poolIndex,
      isEligible: eligiblePools === 'all' || !pool.disk,
    }))
    .sort((a, b) => (b.owner?.length ?? 0) - (a.owner?.length ?? 0));
  const usages: PoolUsage[] = [];
  for (const { role, isOffer, amounts } of allocations) {
    let unassigned = amounts;
    for (const { owner, poolIndex, isEligible } of candidates) {
      const unused = unusedByPool[poolIndex] ?? NO_AMOUNTS;
      const assigned = minAmounts(unassigned, unused);
      if (!isEligible || !isAllocatableTo(role, owner) || isZero(assigned)) continue;
      usages.push({ role, isOffer, poolIndex, amounts: assigned });
      unusedByPool[poolIndex] = subtractAmounts(unused, assigned);
      unassigned = subtractAmounts(unassigned, assigned);
    }
  }
  return usages;
}
