import { getIdleAmounts } from '../../evaluation/account.ts';
import { compileFilter } from '../../filter/compile.ts';
import { getAmount, MEM, NO_AMOUNTS } from '../../model/amounts.ts';
import type { Cluster, ResourceTotals, SchedulingPolicy } from '../../model/cluster.ts';
import { getNotesBound } from '../../model/note.ts';
import type { RequestScope } from '../../model/request.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { Query } from '../query.ts';
import { serializeAccountLines } from '../shared/account-lines.ts';
import { listEndpointFindings, listFindings } from '../shared/findings.ts';
import { evaluateShapes, listDefaultFits } from '../shared/shape-fits.ts';
import { countNodeStates, serializeTotals } from '../shared/totals.ts';
import { parseSummaryInput, type SummaryInput } from './input.ts';
import { listTopPartitions, listTopTenants } from './rows.ts';
import { computeScopedAccount, type ScopedAccount } from './scoped-account.ts';
import type { Summary } from './types.ts';

type PendingTotals = Pick<ResourceTotals, 'pending' | 'pendingTaskCount'>;

function getScopedPending(cluster: Cluster, policy: SchedulingPolicy): PendingTotals {
  const tenant = cluster.tenants.find(({ name }) => name === policy.tenant);
  const partition = cluster.partitions.find(({ name }) => name === policy.partition);
  if (!tenant) {
    const { pending, pendingTaskCount } = partition ?? cluster.totals;
    return { pending, pendingTaskCount };
  }
  const usage = partition
    ? tenant.partitions.find((candidate) => candidate.partition === partition.name)
    : tenant.withDescendants;
  return { pending: usage?.pending ?? null, pendingTaskCount: null };
}

function getScopedTotals({ context: { cluster, policy }, account, isNarrowed }: ScopedAccount): ResourceTotals {
  const pendingTotals = getScopedPending(cluster, policy);
  if (!isNarrowed) {
    const isTenantListed = cluster.tenants.some(({ name }) => name === policy.tenant);
    return {
      ...cluster.totals,
      ...pendingTotals,
      offerable: isTenantListed ? account.offerable : cluster.totals.offerable,
    };
  }
  return {
    total: account.total,
    allocated: account.getAmounts('allocated'),
    held: account.getAmounts('held'),
    idle: getIdleAmounts(account),
    offerable: account.offerable,
    ...pendingTotals,
  };
}

/** Also counts the excluded nodes in scope, which the account omits. */
function countScopedNodeStates(
  { context: { cluster, policy, nodes }, isNarrowed }: ScopedAccount,
  { requester, filter }: RequestScope,
): Record<string, number> {
  const isMatch = compileFilter(filter, cluster);
  const excludedNodes = (cluster.nodes ?? []).filter(
    (node) =>
      node.availability === 'excluded' &&
      (requester.partition === null || node.partition === policy.partition) &&
      isMatch(node, () => NO_AMOUNTS),
  );
  return countNodeStates([...nodes, ...excludedNodes], isNarrowed ? [] : cluster.unlistedNodes);
}

function buildSummary(snapshot: ClusterSnapshot, { scope, watchedShapes }: SummaryInput): Summary {
  const { cluster, formatter } = snapshot;
  // Without a node list nothing else reads the filter, and an invalid one must still be an InputError.
  if (!cluster.nodes) compileFilter(scope.filter, cluster);
  const scopedAccount = cluster.nodes && computeScopedAccount(snapshot.context, scope);
  const totals = scopedAccount ? getScopedTotals(scopedAccount) : cluster.totals;
  const tenants = cluster.tenants.filter(({ acceptsTasks }) => acceptsTasks);
  const [primaryFit = null, ...configuredFits] = listDefaultFits(snapshot, scope);
  return {
    version: cluster.version,
    terminology: formatter.terminology,
    features: cluster.features,
    resources: cluster.resourceNames.all.filter(
      (_, index) => index <= MEM || getAmount(cluster.totals.total ?? NO_AMOUNTS, index) > 0,
    ),
    nodeCount: scopedAccount?.context.nodes.length ?? null,
    nodeStates: scopedAccount && countScopedNodeStates(scopedAccount, scope),
    ...serializeTotals(cluster, totals),
    offerableBound: getNotesBound(scopedAccount?.notes ?? cluster.notes),
    offerableTo: scopedAccount?.context.policy.tenant ?? null,
    account:
      scopedAccount &&
      serializeAccountLines(scopedAccount.account, formatter).filter(
        ({ reason }) => reason !== 'fragmented' && reason !== 'constraint',
      ),
    pendingTaskCount: totals.pendingTaskCount,
    primaryFit,
    watchedFits: [...configuredFits, ...evaluateShapes(snapshot, watchedShapes, scope)],
    tenants: listTopTenants(cluster, tenants),
    tenantCount: tenants.length,
    partitions: listTopPartitions(cluster),
    partitionCount: cluster.partitions.length,
    failedEndpoints: listEndpointFindings(cluster).map(({ subject }) => subject),
    hasDemandFailure: cluster.hasDemandSource && cluster.endpoints.some(({ error }) => error !== null),
    hasTenantList: cluster.known.tenants,
    findings: listFindings(snapshot),
    notes: formatter.formatNotes([...cluster.notes, ...(scopedAccount?.notes ?? [])]),
  };
}

export const summary: Query<SummaryInput, Summary> = { parseInput: parseSummaryInput, run: buildSummary };
