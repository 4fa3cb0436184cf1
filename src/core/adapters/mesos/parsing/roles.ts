import {
  type Amounts,
  addAmounts,
  isZero,
  NO_AMOUNTS,
  type ResourceNames,
  toFixedPoint,
} from '../../../model/amounts.ts';
import { asNumber, asObject, asString, asStrings, isObject, type JsonObject } from '../../../model/json.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import { parseScalars } from '../wire/summary.ts';

/** One entry of /roles. Its usage is needed only if the agents do not name the roles of their allocations. */
export interface Role {
  weight: number | null;
  guarantee: Amounts;
  /** A missing index or Infinity is unlimited. */
  limit: Amounts;
  /** Before 1.9 the guarantee is also the limit, and a role that has met it is offered nothing. */
  isLimitedToGuarantee: boolean;
  /** Null if the entry does not list them. */
  frameworkIds: string[] | null;
  /** Reported since 1.9. Includes the role's descendants. */
  usage: { allocated: Amounts; held: Amounts; consumedQuota: Amounts } | null;
  /** Reported before 1.9. Excludes the role's descendants. */
  allocatedOrHeld: Amounts | null;
}

export const hasQuota = ({ limit, guarantee }: Role): boolean => limit.length > 0 || !isZero(guarantee);

function parseLimit(quota: JsonObject, resourceNames: ResourceNames): Amounts {
  // Before 1.9 the guarantee is also the limit, and its zeros are placeholders for resources without quota.
  const entries = isObject(quota.limit)
    ? Object.entries(quota.limit)
    : Object.entries(asObject(quota.guarantee)).filter(([, value]) => value !== 0);
  const limit: number[] = [];
  for (const [name, value] of entries) {
    if (typeof value !== 'number' || name === 'ports') continue;
    const index = resourceNames.register(name);
    while (limit.length < index) limit.push(Number.POSITIVE_INFINITY);
    limit[index] = toFixedPoint(Math.max(0, value));
  }
  return limit;
}

export function parseRoles(rows: readonly JsonObject[], resourceNames: ResourceNames): Map<string, Role> {
  return new Map(
    rows.flatMap((row): [string, Role][] => {
      const name = asString(row.name);
      const quota = asObject(row.quota);
      const held = parseScalars(row.offered, resourceNames);
      const role: Role = {
        weight: asNumber(row.weight),
        guarantee: parseScalars(quota.guarantee, resourceNames),
        limit: row.quota ? parseLimit(quota, resourceNames) : NO_AMOUNTS,
        isLimitedToGuarantee: isObject(quota.guarantee) && !isObject(quota.limit),
        frameworkIds: Array.isArray(row.frameworks) ? asStrings(row.frameworks) : null,
        usage: row.allocated
          ? {
              allocated: parseScalars(row.allocated, resourceNames),
              held,
              consumedQuota: addAmounts(parseScalars(quota.consumed, resourceNames), held),
            }
          : null,
        allocatedOrHeld: row.resources && !row.allocated ? parseScalars(row.resources, resourceNames) : null,
      };
      return name ? [[name, role]] : [];
    }),
  );
}

export function groupRolesByFrameworkId(roles: ReadonlyMap<string, Role> | null): Map<string, string[]> {
  const rolesByFrameworkId = new Map<string, string[]>();
  for (const [name, { frameworkIds }] of roles ?? []) {
    for (const id of frameworkIds ?? []) getOrCreate(rolesByFrameworkId, id, () => []).push(name);
  }
  return rolesByFrameworkId;
}
