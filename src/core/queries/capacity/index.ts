import { type Account, computeAccount, getIdleAmounts } from '../../evaluation/account.ts';
import { getEvaluationContext } from '../../evaluation/context.ts';
import { matchNodeFilter } from '../../evaluation/filter-matches.ts';
import type { FormattedNote } from '../../messages/formatter.ts';
import { ACCOUNT_REASONS } from '../../model/account-reason.ts';
import { type Amounts, getDominantShare, MEM, type Resources } from '../../model/amounts.ts';
import { type Bound, getNotesBound } from '../../model/note.ts';
import type { RequestScope } from '../../model/request.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { Query } from '../query.ts';
import { type AccountLine, serializeAccountLines } from '../shared/account-lines.ts';
import { getFilterNotes } from '../shared/filter-notes.ts';
import { parseRequestScope } from '../shared/parse-request.ts';
import { type CapacityTextArgs, formatCapacityExplanation, formatCapacityHeadline } from './text.ts';

/** One requester's account without a task shape. Its `usable` line is what is offerable on the matching nodes. */
export interface CapacityResult {
  tenant: string | null;
  partition: string | null;
  nodeCount: number;
  total: Resources;
  offerable: Resources;
  bound: Bound;
  headline: string;
  explanation: string;
  account: AccountLine[];
  notes: FormattedNote[];
}

const WITHHELD_REASONS = ACCOUNT_REASONS.slice(
  ACCOUNT_REASONS.indexOf('unavailable'),
  ACCOUNT_REASONS.indexOf('fragmented'),
);

/** Returns the line that withholds the largest share of the idle CPUs or memory. */
function findLargestWithheld(account: Account, idle: Amounts): CapacityTextArgs['largestWithheld'] {
  return WITHHELD_REASONS.map((reason) => ({ reason, amounts: account.getAmounts(reason).slice(0, MEM + 1) }))
    .filter(({ amounts }) => getDominantShare(amounts, idle) > 0)
    .sort((a, b) => getDominantShare(b.amounts, idle) - getDominantShare(a.amounts, idle))[0];
}

function computeCapacity(snapshot: ClusterSnapshot, { requester, filter }: RequestScope): CapacityResult {
  const { cluster, formatter } = snapshot;
  const context = getEvaluationContext(snapshot.context, requester, false);
  const { tenant, partition, unknownReasons } = context.policy;
  const filterMatches = matchNodeFilter(context, filter);
  const account = computeAccount(context, { filterMatches });
  const notes = [...getFilterNotes(snapshot.context, filter), ...context.policy.listNotes(null)];
  const idle = getIdleAmounts(account);
  const textArgs: CapacityTextArgs = {
    tenant,
    partition,
    isFiltered: filterMatches !== null,
    usable: account.getAmounts('usable'),
    bound: getNotesBound(notes),
    idle,
    largestWithheld: findLargestWithheld(account, idle),
    hasUnknownWithheldAmounts: unknownReasons.length > 0,
  };
  return {
    tenant,
    partition,
    nodeCount: context.nodes.length,
    total: cluster.resourceNames.toResources(account.total),
    offerable: cluster.resourceNames.toResources(account.offerable),
    bound: textArgs.bound,
    headline: formatCapacityHeadline(textArgs, formatter),
    explanation: formatCapacityExplanation(textArgs, formatter),
    account: serializeAccountLines(account, formatter).filter(({ reason }) => reason !== 'fragmented'),
    notes: formatter.formatNotes(notes),
  };
}

export const capacity: Query<RequestScope, CapacityResult> = { parseInput: parseRequestScope, run: computeCapacity };
