import { type Amounts, NO_AMOUNTS, type ResourceNames, sumAmounts } from '../../../model/amounts.ts';
import { asObject, asObjects, asString, asStrings, type JsonObject } from '../../../model/json.ts';
import { parseScalars } from '../wire/summary.ts';

export interface Framework {
  id: string;
  name: string;
  /** Empty if neither the framework's entry nor /roles names any. */
  roles: string[];
  capabilities: string[];
  state: 'active' | 'inactive' | 'disconnected';
  /** Both are null if the master reports only their sum. */
  allocated: Amounts | null;
  held: Amounts | null;
}

/** A task, an executor or an offer. A pod is an executor of type DEFAULT. */
export interface Allocation {
  framework: Framework;
  kind: 'task' | 'executor' | 'pod' | 'offer';
  id: string;
  name: string;
  agentId: string;
  executorId: string | null;
  role: string | null;
  isOffer: boolean;
  amounts: Amounts;
  ports: string | null;
}

/** Returns the framework's role, or null unless it has exactly one. */
export const getSingleRole = ({ roles }: Framework): string | null =>
  roles.length === 1 ? (roles[0] as string) : null;

export const sumAllocations = (allocations: readonly Allocation[]): { allocated: Amounts; held: Amounts } => ({
  allocated: sumAmounts(allocations, ({ isOffer, amounts }) => (isOffer ? NO_AMOUNTS : amounts)),
  held: sumAmounts(allocations, ({ isOffer, amounts }) => (isOffer ? amounts : NO_AMOUNTS)),
});

export function parseFramework(
  row: JsonObject,
  resourceNames: ResourceNames,
  rolesByFrameworkId?: ReadonlyMap<string, string[]>,
): Framework {
  const id = asString(row.id) ?? '';
  const declaredRoles = Array.isArray(row.roles) ? asStrings(row.roles) : asStrings([row.role]);
  return {
    id,
    name: asString(row.name) || id,
    roles: declaredRoles.length > 0 ? declaredRoles : (rolesByFrameworkId?.get(id) ?? []),
    capabilities: asStrings(row.capabilities),
    state: row.connected === false ? 'disconnected' : row.active === false ? 'inactive' : 'active',
    allocated: row.used_resources ? parseScalars(row.used_resources, resourceNames) : null,
    held: row.offered_resources ? parseScalars(row.offered_resources, resourceNames) : null,
  };
}

/** Returns null if `frameworkRows` omit their tasks, as those of /state-summary do. */
export function parseAllocations(
  frameworkRows: readonly JsonObject[],
  resourceNames: ResourceNames,
): Allocation[] | null {
  if (frameworkRows.some((row) => !Array.isArray(row.tasks))) return null;
  return frameworkRows.flatMap((row) => {
    const framework = parseFramework(row, resourceNames);
    const parseAllocation = (kind: Allocation['kind'], item: JsonObject): Allocation => {
      const id = asString(item.id) ?? asString(item.executor_id) ?? '';
      return {
        framework,
        kind,
        id,
        name: asString(item.name) || id,
        agentId: asString(item.slave_id) ?? '',
        executorId: asString(item.executor_id) || null,
        role: asString(item.role) ?? asString(asObject(item.allocation_info).role) ?? getSingleRole(framework),
        isOffer: kind === 'offer',
        amounts: parseScalars(item.resources, resourceNames),
        ports: asString(asObject(item.resources).ports),
      };
    };
    return [
      ...asObjects(row.tasks).map((task) => parseAllocation('task', task)),
      ...asObjects(row.executors).map((executor) =>
        parseAllocation(executor.type === 'DEFAULT' ? 'pod' : 'executor', executor),
      ),
      ...asObjects(row.offers).map((offer) => parseAllocation('offer', offer)),
    ];
  });
}
