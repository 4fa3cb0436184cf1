/** Builds a master's responses from a short specification of each agent. */
import { mergeRanges, parseRanges } from '../wire/ranges.ts';
import type { ResponseBodies } from './recorded.ts';

type ResourceValues = Record<string, number | string>;

/** `owner` is the role that it is reserved for, and `role` the one that it is allocated or offered to. */
export interface ResourceSpec {
  owner?: string;
  dynamic?: boolean;
  role?: string;
  amounts: ResourceValues;
}

export interface AgentSpec {
  total: ResourceValues;
  reserved?: ResourceSpec[];
  used?: ResourceSpec[];
  offered?: ResourceSpec[];
  attributes?: Record<string, string>;
  active?: boolean;
}

export interface MasterSpec {
  agents: AgentSpec[];
  quotas?: Record<string, { guarantee?: ResourceValues; limit?: ResourceValues }>;
  flags?: Record<string, string>;
  /** The role of each framework, by its name. */
  frameworks?: Record<string, string>;
}

function buildSummary(specs: readonly ResourceSpec[]): ResourceValues {
  const sum: ResourceValues = { cpus: 0, mem: 0, disk: 0, gpus: 0 };
  for (const [name, value] of specs.flatMap(({ amounts }) => Object.entries(amounts))) {
    if (typeof value === 'number') sum[name] = Number(sum[name] ?? 0) + value;
    else
      sum[name] =
        `[${mergeRanges([...parseRanges(sum[name]), ...parseRanges(value)]).map((range) => range.join('-'))}]`;
  }
  return sum;
}

const buildResourceList = (specs: readonly ResourceSpec[]): object[] =>
  specs.flatMap(({ owner, dynamic, role, amounts }) =>
    Object.entries(amounts).map(([name, value]) => ({
      name,
      ...(typeof value === 'number'
        ? { type: 'SCALAR', scalar: { value } }
        : { type: 'RANGES', ranges: { range: parseRanges(value).map(([begin, end]) => ({ begin, end })) } }),
      role: owner ?? '*',
      ...(owner && { reservations: [{ type: dynamic ? 'DYNAMIC' : 'STATIC', role: owner }] }),
      ...(role && { allocation_info: { role } }),
    })),
  );

/** `total` is unreserved, and `reserved` is in addition to it. */
function buildAgent(
  { total, reserved = [], used = [], offered = [], attributes = {}, active = true }: AgentSpec,
  index: number,
): object {
  const mapByOwner = (serialize: (specs: ResourceSpec[]) => unknown): object =>
    Object.fromEntries(
      reserved.map(({ owner }) => [owner, serialize(reserved.filter((spec) => spec.owner === owner))]),
    );
  return {
    id: `S${index + 1}`,
    hostname: `agent-${index + 1}`,
    attributes,
    active,
    resources: buildSummary([{ amounts: total }, ...reserved]),
    unreserved_resources: buildSummary([{ amounts: total }]),
    reserved_resources: mapByOwner(buildSummary),
    used_resources: buildSummary(used),
    offered_resources: buildSummary(offered),
    unreserved_resources_full: buildResourceList([{ amounts: total }]),
    reserved_resources_full: mapByOwner(buildResourceList),
    used_resources_full: buildResourceList(used),
    offered_resources_full: buildResourceList(offered),
  };
}

export function buildMasterResponses({ agents, quotas = {}, flags = {}, frameworks = {} }: MasterSpec): ResponseBodies {
  const roleNames = [...new Set([...Object.keys(quotas), ...Object.values(frameworks)])];
  const listRoleResources = (key: 'used' | 'offered', role: string): ResourceSpec[] =>
    agents.flatMap((agent) => agent[key] ?? []).filter((spec) => spec.role === role);
  return {
    slaves: { slaves: agents.map(buildAgent) },
    roles: {
      roles: roleNames.map((name) => ({
        name,
        weight: 1,
        quota: { guarantee: {}, limit: {}, ...quotas[name] },
        frameworks: Object.keys(frameworks).filter((id) => frameworks[id] === name),
      })),
    },
    flags: { flags },
    'state-summary': {
      slaves: [],
      frameworks: Object.entries(frameworks).map(([name, role]) => ({
        id: name,
        name,
        used_resources: buildSummary(listRoleResources('used', role)),
        offered_resources: buildSummary(listRoleResources('offered', role)),
      })),
    },
  };
}

export const repeatAgent = (count: number, agent: AgentSpec): AgentSpec[] => Array.from({ length: count }, () => agent);
