/** The two limits of `HierarchicalAllocatorProcess::__generateOffers`, which apply only to unreserved scalars. */
import { type Amounts, getAmount, isZero, NO_AMOUNTS, subtractAmounts, sumAmounts } from '../../../model/amounts.ts';
import type { Message } from '../../../model/message.ts';
import type { ResourceLimit } from '../../../model/policy.ts';
import type { MasterState } from '../parsing/master-state.ts';
import { getParentRole, getTopLevelRole } from '../role-names.ts';
import { getConsumedQuota, type UsageIndex } from '../usage-index.ts';
import { computeHiddenQuota, type HiddenQuota } from './hidden-quota.ts';

export interface Quotas {
  /** The unmet guarantee of each top-level role that has one. The key null represents all the roles that ACLs hide. */
  unmetByRole: ReadonlyMap<string | null, Amounts>;
  /** The sum of `unmetByRole`. */
  requiredHeadroom: Amounts;
  hiddenQuota: HiddenQuota;
  /** `shape` is null if there is no task. */
  listLimits(role: string, shape: Amounts | null): ResourceLimit[];
}

/** With more unmet guarantees than this, all roles share one list in the headroom's source, which saves a copy per role. */
const MAX_FILTERED_ROLE_COUNT = 4;

/** Before 1.5 a role with quota is offered whole agents, so it can exceed its limit. Only the version shows this. */
export const isAllocationCoarse = ({ version }: MasterState): boolean => /^(0\.|1\.[0-4]\.)/.test(version ?? '');

export function computeQuotas(state: MasterState, usageIndex: UsageIndex): Quotas {
  const { roles, aggregates, resourceNames, quotaAssumption } = state;
  const unmetByRole = new Map<string | null, Amounts>();
  for (const [name, { guarantee }] of roles ?? []) {
    const unmet = subtractAmounts(guarantee, getConsumedQuota(usageIndex, name));
    if (getParentRole(name) === null && !isZero(unmet)) unmetByRole.set(name, unmet);
  }
  const sumUnmetGuarantees = (): Amounts => sumAmounts(unmetByRole.values(), (unmet) => unmet);
  const hiddenQuota = computeHiddenQuota(state, usageIndex, sumUnmetGuarantees());
  const hiddenUnmet = quotaAssumption === 'hidden-maximum' ? hiddenQuota.maxUnmet : hiddenQuota.minUnmet;
  if (!isZero(hiddenUnmet)) unmetByRole.set(null, hiddenUnmet);
  const requiredHeadroom = sumUnmetGuarantees();
  // The allocator also counts inactive, GPU and remote agents as available headroom.
  const surplus = subtractAmounts(aggregates.sums.unreservedFree, requiredHeadroom);
  const unmetRoles = [...unmetByRole.keys()];
  const createZeroLimit = (): Amounts => resourceNames.all.map(() => 0);

  /** The allocator reads only the role's own quota: a parent's limit does not apply to a child. */
  function findQuotaLimit(role: string): ResourceLimit | null {
    if (quotaAssumption === 'all-withheld') {
      const source: Message = { code: 'mesos.limit.unknown-quota' };
      return { reason: 'limit', partition: '', remaining: createZeroLimit(), source };
    }
    const { limit = NO_AMOUNTS, guarantee = NO_AMOUNTS, isLimitedToGuarantee } = roles?.get(role) ?? {};
    if (limit.length === 0) return null;
    const consumed = getConsumedQuota(usageIndex, role);
    const remaining =
      isLimitedToGuarantee && isZero(subtractAmounts(guarantee, consumed))
        ? createZeroLimit()
        : limit.map((amount, index) => Math.max(0, amount - getAmount(consumed, index)));
    return { reason: 'limit', partition: '', remaining, source: { code: 'mesos.limit.role', role } };
  }

  function findHeadroomLimit(role: string, shape: Amounts | null): ResourceLimit | null {
    if (unmetByRole.size === 0 || (unmetByRole.size === 1 && unmetByRole.has(role))) return null;
    const topLevelRole = getTopLevelRole(role);
    const ownUnmet = unmetByRole.get(topLevelRole) ?? NO_AMOUNTS;
    const remaining = requiredHeadroom.map((required, index) => {
      if (required === 0) return Number.POSITIVE_INFINITY;
      const surplusAmount = getAmount(surplus, index);
      // A child gets only the surplus in one allocation cycle. Its usage lowers the unmet guarantee of its top-level
      // role, which restores the surplus, so it reaches that guarantee if the surplus is enough for one task.
      const canReachGuarantee =
        role === topLevelRole || surplusAmount >= Math.max(1, getAmount(shape ?? NO_AMOUNTS, index));
      return surplusAmount + (canReachGuarantee ? getAmount(ownUnmet, index) : 0);
    });
    const sourceRoles =
      unmetRoles.length > MAX_FILTERED_ROLE_COUNT ? unmetRoles : unmetRoles.filter((name) => name !== role);
    const source: Message = { code: 'mesos.limit.guarantees', roles: sourceRoles };
    return { reason: 'headroom', partition: '', remaining, sharedRemaining: surplus, source };
  }

  return {
    unmetByRole,
    requiredHeadroom,
    hiddenQuota,
    listLimits: (role, shape) =>
      [findQuotaLimit(role), findHeadroomLimit(role, shape)].filter((limit) => limit !== null),
  };
}
