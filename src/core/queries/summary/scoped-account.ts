import { type Account, computeAccount, getHeldByPartition } from '../../evaluation/account.ts';
import {
  type ClusterContext,
  type EvaluationContext,
  getEvaluationContext,
  narrowContext,
} from '../../evaluation/context.ts';
import { matchNodeFilter } from '../../evaluation/filter-matches.ts';
import type { Note } from '../../model/note.ts';
import type { RequestScope } from '../../model/request.ts';

export interface ScopedAccount {
  /** Has only the nodes in scope. */
  context: EvaluationContext;
  account: Account;
  /** Whether the scope has a filter or a partition. */
  isNarrowed: boolean;
  notes: Note[];
}

const UNATTRIBUTED_HELD_NOTE: Note = {
  kind: 'held-somewhere',
  message: { code: 'note.held-somewhere' },
  isUpperBound: true,
};

/** Returns the account of only the nodes in scope, under the limits of the whole cluster. */
export function computeScopedAccount(
  clusterContext: ClusterContext,
  { requester, filter }: RequestScope,
): ScopedAccount {
  const fullContext = getEvaluationContext(clusterContext, requester, false);
  const { cluster, policy, nodes } = fullContext;
  const filterMatches = matchNodeFilter(fullContext, filter);
  const notes = policy.listNotes(null);
  if (!filterMatches && requester.partition === null) {
    return { context: fullContext, account: computeAccount(fullContext), isNarrowed: false, notes };
  }

  const nodeIndexes = nodes.flatMap(({ partition }, index) =>
    filterMatches?.[index] !== false && (requester.partition === null || partition === policy.partition) ? index : [],
  );
  const context = narrowContext(fullContext, nodeIndexes);
  const nodesByPartition = Map.groupBy(context.nodes, (node) => node.partition);
  const partitionSizes = new Map(cluster.partitions.map(({ name, nodeCount }) => [name, nodeCount]));
  const heldEntries = [...getHeldByPartition(cluster)].filter(([name]) => nodesByPartition.has(name));
  // An amount that is held on unnamed nodes is in scope for certain only if its whole partition is.
  const heldByPartition = new Map(
    heldEntries.filter(([name]) => nodesByPartition.get(name)?.length === partitionSizes.get(name)),
  );
  return {
    context,
    account: computeAccount(context, { heldByPartition }),
    isNarrowed: true,
    notes: heldByPartition.size < heldEntries.length ? [...notes, UNATTRIBUTED_HELD_NOTE] : notes,
  };
}
