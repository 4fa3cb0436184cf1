/** The quota of roles that ACLs hide: the sums of `/metrics/snapshot` less what `/roles` lists. */

import {
  type Amounts,
  addAmounts,
  isZero,
  maxAmounts,
  minAmounts,
  NO_AMOUNTS,
  subtractAmounts,
  sumAmounts,
} from '../../../model/amounts.ts';
import type { MasterState } from '../parsing/master-state.ts';
import { DEFAULT_ROLE, getParentRole } from '../role-names.ts';
import type { UsageIndex } from '../usage-index.ts';

export interface HiddenQuota {
  /** Whether some hidden role has a guarantee or a limit. */
  exists: boolean;
  /** Bounds on the sum of the hidden roles' unmet guarantees. */
  minUnmet: Amounts;
  maxUnmet: Amounts;
}

const NO_HIDDEN_QUOTA: HiddenQuota = { exists: false, minUnmet: NO_AMOUNTS, maxUnmet: NO_AMOUNTS };

export function computeHiddenQuota(state: MasterState, usageIndex: UsageIndex, visibleUnmet: Amounts): HiddenQuota {
  const { hiddenQuotaSums, roles, agents, aggregates } = state;
  if (!hiddenQuotaSums || !roles) return NO_HIDDEN_QUOTA;
  const { guarantee, limit, unused_guarantee: unusedByAllRoles } = hiddenQuotaSums;
  if (isZero(guarantee)) return { ...NO_HIDDEN_QUOTA, exists: !isZero(limit) };
  const hiddenUsage = sumAmounts(aggregates.agentCounts.hiddenResources > 0 ? agents : [], (agent) =>
    addAmounts(agent.hiddenIdle, agent.unattributed),
  );
  // A visible child's usage counts against the guarantee of its hidden parent.
  const childUsage = sumAmounts(usageIndex, ([name, { consumedQuota }]) =>
    name === DEFAULT_ROLE || getParentRole(name) !== null || roles.has(name) ? NO_AMOUNTS : consumedQuota,
  );
  const minUnmet = subtractAmounts(guarantee, addAmounts(hiddenUsage, childUsage));
  // The metrics describe the observed cluster, so they do not bound a simulated one.
  const maxUnmet = state.isSimulated
    ? guarantee
    : minAmounts(guarantee, subtractAmounts(unusedByAllRoles, visibleUnmet));
  return { exists: true, minUnmet, maxUnmet: maxAmounts(minUnmet, maxUnmet) };
}
