/** The role of frameworks that name none. It can have no reservation and no quota. */
export const DEFAULT_ROLE = '*';

export function getParentRole(role: string): string | null {
  const slashIndex = role.lastIndexOf('/');
  return slashIndex > 0 ? role.slice(0, slashIndex) : null;
}

/** Returns `role`, then its ancestors from the nearest to the top-level one. */
export function listRoleAndAncestors(role: string): string[] {
  const roles: string[] = [];
  for (let current: string | null = role; current !== null; current = getParentRole(current)) roles.push(current);
  return roles;
}

export const getTopLevelRole = (role: string): string => listRoleAndAncestors(role).at(-1) as string;

/** Whether `role` may use a pool of `owner`: unreserved, its own or an ancestor's (`Resources::isAllocatableTo`). */
export const isAllocatableTo = (role: string | null, owner: string | null): boolean =>
  owner === null || role === owner || (role?.[owner.length] === '/' && role.startsWith(owner));

/** Follows `roles::validate`. */
export const isValidRole = (role: string): boolean =>
  role === DEFAULT_ROLE || role.split('/').every((segment) => !/^(\.{0,2}|\*)$|^-|[\s\x7f]/.test(segment));
