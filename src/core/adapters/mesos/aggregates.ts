/** Sums over agents. All are additive, so a simulation recomputes them only for the agents that it changes. */

import { type Amounts, accumulateAmounts, createZeroAmounts, isZero, minAmounts } from '../../model/amounts.ts';
import { getOrCreate } from '../../model/lazy.ts';
import type { Agent, Pool } from './agent.ts';
import { countRangeValues } from './wire/ranges.ts';

const CLUSTER_SUM_KEYS = [
  'total',
  'allocated',
  'held',
  'idle',
  'unreserved',
  'unreservedFree',
  'revocableTotal',
  'revocableAllocated',
] as const;

const AGENT_COUNT_KEYS = [
  'unknownUsage',
  'unknownReservations',
  'unknownUsageRoles',
  'unknownPools',
  'unknownDisks',
  'hiddenResources',
] as const;

const ROLE_SUM_KEYS = [
  'allocated',
  'held',
  'unreservedUsage',
  'reserved',
  'reservedStatic',
  'reservedDynamic',
  'reservedIdle',
] as const;

/** One role's own figures, without its descendants'. */
export type RoleAggregates = Record<(typeof ROLE_SUM_KEYS)[number], number[]> & { reservedPortCount: number };

export interface ClusterAggregates {
  sums: Record<(typeof CLUSTER_SUM_KEYS)[number], number[]>;
  /** The number of agents with each kind of missing data. */
  agentCounts: Record<(typeof AGENT_COUNT_KEYS)[number], number>;
  roles: Map<string, RoleAggregates>;
}

const createRecord = <Key extends string, Value>(
  keys: readonly Key[],
  createValue: (key: Key) => Value,
): Record<Key, Value> => Object.fromEntries(keys.map((key) => [key, createValue(key)])) as Record<Key, Value>;

export const createRoleAggregates = (): RoleAggregates => ({
  ...createRecord(ROLE_SUM_KEYS, createZeroAmounts),
  reservedPortCount: 0,
});

export function accumulateRoleAggregates(sum: RoleAggregates, addend: RoleAggregates, factor = 1): RoleAggregates {
  for (const key of ROLE_SUM_KEYS) accumulateAmounts(sum[key], addend[key], factor);
  sum.reservedPortCount += addend.reservedPortCount * factor;
  return sum;
}

/** If the master reports only sums, the usage of a resource that is in several pools may be in any of them. */
function hasAmbiguousPools({ detailLevel, pools, total, idle, unattributed, usages }: Agent): boolean {
  if (detailLevel !== 'sums' || pools.length === 1) return false;
  const mayUseReservations = !isZero(unattributed) || usages.some(({ poolIndex }) => poolIndex > 0);
  return (
    mayUseReservations &&
    total.some(
      (amount, index) =>
        idle[index] !== amount && idle[index] !== 0 && !pools.some((pool) => pool.total[index] === amount),
    )
  );
}

function countMissingData({ agentCounts }: ClusterAggregates, agent: Agent): void {
  const { detailLevel } = agent;
  const hasUnattributedUsage = agent.unattributed.length > 0;
  agentCounts.unknownUsage += Number(Number.isNaN(agent.allocated[0]));
  agentCounts.unknownReservations += Number(detailLevel === 'totals');
  agentCounts.unknownDisks += Number(!agent.listsDisks);
  agentCounts.unknownPools += Number(hasAmbiguousPools(agent));
  agentCounts.hiddenResources += Number(
    agent.hiddenIdle.length > 0 || (detailLevel === 'lists' && hasUnattributedUsage),
  );
  agentCounts.unknownUsageRoles += Number(
    (detailLevel !== 'lists' && hasUnattributedUsage) || agent.usages.some(({ role }) => role === null),
  );
}

function accumulatePool({ sums, roles }: ClusterAggregates, pool: Pool, free: Amounts): void {
  const reservation = pool.reservations.at(-1);
  if (!reservation) {
    accumulateAmounts(sums.unreserved, pool.total);
    accumulateAmounts(sums.unreservedFree, free);
    return;
  }
  const { role, isDynamic } = reservation;
  const roleSums = getOrCreate(roles, role, createRoleAggregates);
  accumulateAmounts(roleSums.reserved, pool.total);
  accumulateAmounts(roleSums.reservedIdle, free);
  if (isDynamic !== null) accumulateAmounts(isDynamic ? roleSums.reservedDynamic : roleSums.reservedStatic, pool.total);
  roleSums.reservedPortCount += countRangeValues(pool.ports);
}

export function aggregateAgents(agents: readonly Agent[]): ClusterAggregates {
  const aggregates: ClusterAggregates = {
    sums: createRecord(CLUSTER_SUM_KEYS, createZeroAmounts),
    agentCounts: createRecord(AGENT_COUNT_KEYS, () => 0),
    roles: new Map(),
  };
  const { sums, roles } = aggregates;
  for (const agent of agents) {
    const { pools, freeByPool, revocable } = agent;
    accumulateAmounts(sums.total, agent.total);
    accumulateAmounts(sums.allocated, minAmounts(agent.allocated, agent.total));
    accumulateAmounts(sums.held, agent.held);
    accumulateAmounts(sums.idle, agent.idle);
    if (revocable) {
      accumulateAmounts(sums.revocableTotal, revocable.total);
      accumulateAmounts(sums.revocableAllocated, revocable.allocated);
    }
    pools.forEach((pool, poolIndex) => {
      accumulatePool(aggregates, pool, freeByPool[poolIndex] as Amounts);
    });
    for (const { role, isOffer, poolIndex, amounts } of agent.usages) {
      if (role === null) continue;
      const roleSums = getOrCreate(roles, role, createRoleAggregates);
      accumulateAmounts(isOffer ? roleSums.held : roleSums.allocated, amounts);
      if (pools[poolIndex]?.reservations.length === 0) accumulateAmounts(roleSums.unreservedUsage, amounts);
    }
    countMissingData(aggregates, agent);
  }
  return aggregates;
}

/** Returns `base` plus `factor` times `addend`. A negative `factor` removes agents. */
export function addAggregates(base: ClusterAggregates, addend: ClusterAggregates, factor: number): ClusterAggregates {
  const roles = new Map(base.roles);
  for (const [role, roleSums] of addend.roles) {
    const scaled = accumulateRoleAggregates(createRoleAggregates(), roleSums, factor);
    roles.set(role, accumulateRoleAggregates(scaled, roles.get(role) ?? createRoleAggregates()));
  }
  return {
    sums: createRecord(CLUSTER_SUM_KEYS, (key) => accumulateAmounts([...base.sums[key]], addend.sums[key], factor)),
    agentCounts: createRecord(AGENT_COUNT_KEYS, (key) => base.agentCounts[key] + addend.agentCounts[key] * factor),
    roles,
  };
}
