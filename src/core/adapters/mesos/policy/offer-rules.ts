/** What the allocator would offer of one agent, in the order of `HierarchicalAllocatorProcess::__generateOffers`. */

import {
  type Amounts,
  addAmounts,
  clampAmounts,
  GPUS,
  getAmount,
  getLimit,
  isZero,
  minAmounts,
  NO_AMOUNTS,
  subtractAmounts,
} from '../../../model/amounts.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import type { Message } from '../../../model/message.ts';
import type { NodeAvailability, ResourceLimit, WithheldAmount } from '../../../model/policy.ts';
import { type Agent, getReservationRole, isForResidentTask, isReserved, listFreePorts, type Pool } from '../agent.ts';
import type { Flags } from '../parsing/flags.ts';
import { isAllocatableTo } from '../role-names.ts';
import { REGION_ATTRIBUTE } from '../wire/attributes.ts';
import { countRangeValues } from '../wire/ranges.ts';

/** A framework in one role. */
interface OfferRecipient {
  /** The role whose reservations it may use; null if it may use none. */
  role: string | null;
  isNestedRole: boolean;
  options: ReadonlySet<string>;
  limits: readonly ResourceLimit[];
}

const NOTHING_WITHHELD: readonly WithheldAmount[] = [];

/** Constants, because the account groups withheld amounts by the identity of their source. */
const EXCLUSION_SOURCES = {
  gpuAgents: { code: 'mesos.withheld.gpu-agents' },
  flatRoleAgents: { code: 'mesos.withheld.flat-role-agents' },
  sharedVolumes: { code: 'mesos.withheld.shared-volumes' },
  refinedReservations: { code: 'mesos.withheld.refined-reservations' },
  ancestorReservations: { code: 'mesos.withheld.ancestor-reservations' },
  residentReservations: { code: 'mesos.withheld.resident-reservations' },
} as const satisfies Record<string, Message>;

const createEmptyAvailability = (withheld: readonly WithheldAmount[]): NodeAvailability => ({
  withheld,
  available: NO_AMOUNTS,
  quotaExempt: NO_AMOUNTS,
  allocatable: NO_AMOUNTS,
  allocatableQuotaExempt: NO_AMOUNTS,
  declinedPool: null,
});

// These two allocate no array for an empty `sum`, since they run for each agent.
const addToSum = (sum: Amounts, amounts: Amounts): Amounts => (sum.length === 0 ? amounts : addAmounts(sum, amounts));
const clampSum = (sum: Amounts, max: Amounts): Amounts => (sum.length === 0 ? NO_AMOUNTS : minAmounts(sum, max));

export const lacksHierarchicalRoles = ({ capabilities }: Agent): boolean =>
  capabilities?.includes('HIERARCHICAL_ROLE') === false;

/** Returns the limits that leave less than a minimum offer. No other limit changes the availability of an agent. */
export const listLimitsBelowMinimum = (
  { minimumOffers }: Flags,
  limits: readonly ResourceLimit[],
): { limit: ResourceLimit; clampedMinimums: Amounts }[] =>
  limits.flatMap((limit) => {
    const clampedMinimums = minimumOffers.flatMap(({ amounts }) => clampAmounts(amounts, limit.remaining));
    const isUnchanged = clampedMinimums.join() === minimumOffers.flatMap(({ amounts }) => amounts).join();
    return isUnchanged ? [] : { limit, clampedMinimums };
  });

export class OfferRules {
  readonly #flags: Flags;
  readonly #recipient: OfferRecipient;
  readonly #declinedPool: NodeAvailability['declinedPool'];
  readonly #excludesGpuAgents: boolean;
  readonly #requiredRegion: string | null;
  readonly #sourcesByRegion = new Map<string, Message>();
  /** Equal for rules that give every agent the same availability. */
  #cacheKey: string | undefined;

  constructor(flags: Flags, recipient: OfferRecipient) {
    this.#flags = flags;
    this.#recipient = recipient;
    const { options } = recipient;
    this.#declinedPool = options.has('reserved-only')
      ? 'unreserved'
      : options.has('unreserved-only')
        ? 'reserved'
        : null;
    this.#excludesGpuAgents = flags.filtersGpus && !options.has('gpu-capable');
    this.#requiredRegion = options.has('region-aware') ? null : flags.region;
  }

  /** Returns why none of `agent` is offered to the recipient, or null. */
  findAgentExclusion(agent: Agent): Message | null {
    if (this.#excludesGpuAgents && getAmount(agent.total, GPUS) > 0) return EXCLUSION_SOURCES.gpuAgents;
    if (this.#requiredRegion !== null) {
      const region = agent.attributes.get(REGION_ATTRIBUTE)?.[0];
      if (region !== undefined && region !== this.#requiredRegion) return this.#getRegionSource(region);
    }
    return this.#recipient.isNestedRole && lacksHierarchicalRoles(agent) ? EXCLUSION_SOURCES.flatRoleAgents : null;
  }

  #getRegionSource(region: string): Message {
    return getOrCreate(this.#sourcesByRegion, region, () => ({ code: 'mesos.withheld.region', region }));
  }

  /** Returns why the recipient's capabilities exclude `pool`, or null. */
  #findPoolExclusion(pool: Pool): Message | null {
    const { role, options } = this.#recipient;
    const owner = getReservationRole(pool);
    if (pool.disk?.isShared) return EXCLUSION_SOURCES.sharedVolumes;
    if (pool.reservations.length > 1 && options.has('no-refinement')) return EXCLUSION_SOURCES.refinedReservations;
    if (owner === null || !options.has('own-reservations') || !isAllocatableTo(role, owner)) return null;
    if (owner !== role) return EXCLUSION_SOURCES.ancestorReservations;
    return isForResidentTask(pool) ? EXCLUSION_SOURCES.residentReservations : null;
  }

  isOffered(pool: Pool): boolean {
    return isAllocatableTo(this.#recipient.role, getReservationRole(pool)) && this.#findPoolExclusion(pool) === null;
  }

  isAccepted(pool: Pool): boolean {
    return this.#declinedPool !== (isReserved(pool) ? 'reserved' : 'unreserved');
  }

  /** Whether the offer reaches a minimum after the first `limitCount` limits are applied to it. */
  #meetsMinimum(agent: Agent, available: Amounts, quotaExempt: Amounts, limitCount: number): boolean {
    const { minimumOffers } = this.#flags;
    const { limits } = this.#recipient;
    nextMinimum: for (const { amounts, portCount } of minimumOffers) {
      for (let index = 0; index < amounts.length; index++) {
        const required = amounts[index] as number;
        if (required === 0) continue;
        if (getAmount(available, index) < required) continue nextMinimum;
        for (let limitIndex = 0; limitIndex < limitCount; limitIndex++) {
          const remaining = getLimit((limits[limitIndex] as ResourceLimit).remaining, index);
          if (remaining + getAmount(quotaExempt, index) < required) continue nextMinimum;
        }
      }
      if (portCount === 0 || this.#countOfferedPorts(agent) >= portCount) return true;
    }
    return minimumOffers.length === 0;
  }

  #countOfferedPorts(agent: Agent): number {
    return countRangeValues(listFreePorts(agent, (pool) => this.isOffered(pool))) - agent.simulatedPortCount;
  }

  /** The allocator checks the minimum before it applies the limits to an offer, and again afterwards. */
  #findMinimumViolation(agent: Agent, available: Amounts, quotaExempt: Amounts): WithheldAmount | null {
    const { limits } = this.#recipient;
    if (this.#meetsMinimum(agent, available, quotaExempt, limits.length)) return null;
    if (!this.#meetsMinimum(agent, available, quotaExempt, 0)) {
      return { reason: 'below-minimum', amounts: available, source: this.#flags.minAllocatableResources };
    }
    const { reason, source } = limits.find(
      (_, limitIndex) => !this.#meetsMinimum(agent, available, quotaExempt, limitIndex + 1),
    ) as ResourceLimit;
    return { reason, amounts: available, source };
  }

  /** Returns the result of `computeAvailability`, which `agent` caches for the last rules that it was passed to. */
  getAvailability(agent: Agent): NodeAvailability {
    const { role, options, limits } = this.#recipient;
    this.#cacheKey ??= JSON.stringify([role, [...options], listLimitsBelowMinimum(this.#flags, limits), this.#flags]);
    if (agent.cachedRulesKey !== this.#cacheKey) {
      agent.cachedAvailability = this.computeAvailability(agent);
      agent.cachedRulesKey = this.#cacheKey;
    }
    return agent.cachedAvailability as NodeAvailability;
  }

  computeAvailability(agent: Agent): NodeAvailability {
    const { idle, hiddenIdle } = agent;
    if (agent.availability !== 'schedulable') {
      return createEmptyAvailability([{ reason: 'unavailable', amounts: idle, source: agent.state }]);
    }
    let withheld: readonly WithheldAmount[] =
      hiddenIdle.length === 0 ? NOTHING_WITHHELD : [{ reason: 'hidden', amounts: hiddenIdle, source: '' }];
    const visibleIdle = subtractAmounts(idle, hiddenIdle);
    const exclusion = this.findAgentExclusion(agent);
    if (exclusion) {
      return createEmptyAvailability([...withheld, { reason: 'capability', amounts: visibleIdle, source: exclusion }]);
    }

    let available = agent.hasOnlyScratchPool ? visibleIdle : NO_AMOUNTS;
    let allocatable = available;
    let quotaExempt = NO_AMOUNTS;
    let allocatableQuotaExempt = NO_AMOUNTS;
    if (!agent.hasOnlyScratchPool) {
      let hasDisks = false;
      for (let poolIndex = 0; poolIndex < agent.pools.length; poolIndex++) {
        const pool = agent.pools[poolIndex] as Pool;
        hasDisks ||= pool.disk !== null;
        if (!this.isOffered(pool)) continue;
        const free = agent.freeByPool[poolIndex] as Amounts;
        available = addToSum(available, free);
        if (isReserved(pool)) quotaExempt = addToSum(quotaExempt, free);
        if (!pool.disk) allocatable = addToSum(allocatable, free);
        if (!pool.disk && isReserved(pool)) allocatableQuotaExempt = addToSum(allocatableQuotaExempt, free);
      }
      available = clampSum(available, visibleIdle);
      quotaExempt = clampSum(quotaExempt, visibleIdle);
      allocatable = hasDisks ? clampSum(allocatable, visibleIdle) : available;
      allocatableQuotaExempt = hasDisks ? clampSum(allocatableQuotaExempt, visibleIdle) : quotaExempt;
      withheld = [...withheld, ...this.#attributeToPools(agent, subtractAmounts(visibleIdle, available))];
    }
    const violation = this.#findMinimumViolation(agent, available, quotaExempt);
    if (violation) return createEmptyAvailability([...withheld, violation]);

    const declinedPool = this.#declinedPool;
    if (declinedPool === 'unreserved') allocatable = allocatableQuotaExempt;
    if (declinedPool === 'reserved' && !agent.hasOnlyScratchPool) {
      allocatable = minAmounts(allocatable, agent.freeByPool[0] as Amounts);
      allocatableQuotaExempt = NO_AMOUNTS;
    }
    return { withheld, available, quotaExempt, allocatable, allocatableQuotaExempt, declinedPool };
  }

  /** Splits `unoffered`, the visible idle amounts that are not available, among the pools that are not offered. */
  #attributeToPools(agent: Agent, unoffered: Amounts): WithheldAmount[] {
    if (isZero(unoffered)) return [];
    let remaining = unoffered;
    return agent.pools.flatMap((pool, poolIndex): WithheldAmount | [] => {
      const amounts = this.isOffered(pool) ? NO_AMOUNTS : minAmounts(agent.freeByPool[poolIndex] as Amounts, remaining);
      if (isZero(amounts)) return [];
      remaining = subtractAmounts(remaining, amounts);
      const exclusion = this.#findPoolExclusion(pool);
      return {
        reason: exclusion ? 'capability' : 'other-tenants',
        amounts,
        source: exclusion ?? getReservationRole(pool) ?? '',
      };
    });
  }
}
