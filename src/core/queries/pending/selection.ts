import type { Cluster } from '../../model/cluster.ts';
import type { Demand } from '../../model/demand.ts';
import type { Params } from '../../model/link.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import { listFilteredNodes } from '../shared/filtered-nodes.ts';
import { parseRequester } from '../shared/parse-request.ts';
import { parseSearchWords } from '../table/input.ts';
import { matchesSearch } from '../table/row-options.ts';

/** A field that is null or empty matches every demand. */
export interface DemandSelection {
  /** Matches the demand in the partitions that have a matching node. */
  filter: string;
  /** Includes its descendants. */
  tenant: string | null;
  partition: string | null;
  causeCode: string | null;
  searchWords: readonly string[];
}

export function parseDemandSelection(params: Params): DemandSelection {
  const { tenant, partition } = parseRequester(params);
  return {
    filter: params.where ?? '',
    tenant,
    partition,
    causeCode: params.cause || null,
    searchWords: parseSearchWords(params),
  };
}

/** Whether `selection` tests fields that only the demand of a listed application has. */
export const needsApplicationList = ({ causeCode, searchWords }: DemandSelection): boolean =>
  causeCode !== null || searchWords.length > 0;

/** Relies on parents preceding their children in `cluster.tenants`. */
function listSubtreeNames(cluster: Cluster, rootName: string): Set<string> {
  const names = new Set([rootName]);
  for (const { name, parent } of cluster.tenants) if (parent !== null && names.has(parent)) names.add(name);
  return names;
}

/** Whether the full name and the ancestors of some demand's tenant are unknown. */
function hasUnresolvedTenant({ known, tenants }: Cluster, demands: readonly Demand[]): boolean {
  return !known.tenants && demands.some((demand) => !tenants.some(({ name }) => name === demand.tenant));
}

/** Returns null if the demand is unknown, including if nothing matches in a list that may omit a match. */
export function selectDemands(
  { cluster, context, formatter }: ClusterSnapshot,
  selection: DemandSelection,
): Demand[] | null {
  const { filter, tenant, partition, causeCode, searchWords } = selection;
  const nodes = listFilteredNodes(context, filter);
  const partitionNames = nodes && new Set(nodes.map((node) => node.partition));
  const tenantNames = tenant === null ? null : listSubtreeNames(cluster, tenant);
  const isSearchMatch = ({ name, id, user, tenant, locations }: Demand): boolean =>
    matchesSearch(searchWords, formatter.formatLabel(name), id, user, tenant, ...locations.map(({ name }) => name));
  const { demands, namesAllApplications } = cluster.getPendingDemand();
  if (!demands) return null;
  const matches = demands.filter(
    (demand) =>
      (tenantNames?.has(demand.tenant) ?? true) &&
      (partitionNames?.has(demand.partition) ?? true) &&
      (partition === null || demand.partition === partition) &&
      (causeCode === null || demand.cause.code === causeCode) &&
      (searchWords.length === 0 || isSearchMatch(demand)),
  );
  if (matches.length > 0) return matches;
  const mayOmitMatches =
    cluster.totals.pending === null ||
    (!namesAllApplications && needsApplicationList(selection)) ||
    (tenant !== null && hasUnresolvedTenant(cluster, demands));
  return mayOmitMatches ? null : matches;
}
