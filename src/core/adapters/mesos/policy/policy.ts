import type { AccountReason } from '../../../model/account-reason.ts';
import {
  addAmounts,
  countFits,
  GPUS,
  getAmount,
  getLimit,
  isZero,
  NO_AMOUNTS,
  subtractAmounts,
  sumAmounts,
} from '../../../model/amounts.ts';
import type { Cluster, SchedulingPolicy } from '../../../model/cluster.ts';
import type { CompetingTasks } from '../../../model/displacement.ts';
import { InputError } from '../../../model/errors.ts';
import { createLazyGetter } from '../../../model/lazy.ts';
import type { Message } from '../../../model/message.ts';
import type { Requester, TaskShape } from '../../../model/request.ts';
import { type Agent, type Pool, sumPoolTotals } from '../agent.ts';
import type { MasterState } from '../parsing/master-state.ts';
import { DEFAULT_ROLE, getParentRole, isAllocatableTo, isValidRole, listRoleAndAncestors } from '../role-names.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { countRangeValues, hasRangeValue } from '../wire/ranges.ts';
import { listAlternativeStates } from './alternatives.ts';
import { listPolicyNotes } from './notes.ts';
import { OfferRules } from './offer-rules.ts';
import { countRequestedPorts, createPortLimiter } from './ports.ts';
import type { ProposalLister } from './proposals.ts';
import { isAllocationCoarse } from './quota.ts';

const MAX_ROLE_LENGTH = 1000;
const MAX_QUOTED_ROLE_LENGTH = 40;

function resolveRole({ tenant, partition }: Requester): string {
  if (partition) {
    throw new InputError('Mesos has no partitions; to narrow the agents, use a filter such as rack=r1.', 'partition');
  }
  const role = tenant ?? DEFAULT_ROLE;
  if (role.length <= MAX_ROLE_LENGTH && isValidRole(role)) return role;
  throw new InputError(
    `"${role.slice(0, MAX_QUOTED_ROLE_LENGTH)}" cannot be a Mesos role; write a name such as web or eng/web.`,
    'tenant',
  );
}

/** Dynamic reservations and volumes can be removed, so only static reservations and disk sources exclude a pool. */
function canEverHostTask(rules: OfferRules, role: string, agent: Agent, shape: TaskShape): boolean {
  if (rules.findAgentExclusion(agent)) return false;
  const portCount = countRequestedPorts(shape);
  if (agent.hasOnlyScratchPool && portCount === 0) {
    return rules.isAccepted(agent.pools[0] as Pool) && countFits(agent.total, shape.amounts) > 0;
  }
  const usablePools = agent.pools.filter((pool) => {
    const [baseReservation] = pool.reservations;
    if (pool.disk?.source || !rules.isAccepted(pool)) return false;
    return !baseReservation || baseReservation.isDynamic === true || isAllocatableTo(role, baseReservation.role);
  });
  // The resources in no visible pool may be reserved for `role`.
  const capacity =
    agent.hasOnlyScratchPool && usablePools.length > 0
      ? agent.total
      : addAmounts(sumPoolTotals(usablePools), subtractAmounts(agent.total, sumPoolTotals(agent.pools)));
  if (countFits(capacity, shape.amounts) === 0) return false;
  if (portCount === 0) return true;
  const ports = usablePools.flatMap((pool) => pool.ports);
  return countRangeValues(ports) >= portCount && shape.fixedPorts.every((port) => hasRangeValue(ports, port));
}

/** A task that exceeds the role's whole limit can start only on reservations. */
function findRequestRejection(state: MasterState, role: string, shape: TaskShape): Message | null {
  const limit = state.roles?.get(role)?.limit ?? NO_AMOUNTS;
  if (limit.length === 0 || isAllocationCoarse(state)) return null;
  const reserved = sumAmounts(
    listRoleAndAncestors(role),
    (owner) => state.aggregates.roles.get(owner)?.reserved ?? NO_AMOUNTS,
  );
  const overLimit = shape.amounts.map((amount, index) =>
    amount > getLimit(limit, index) && getAmount(reserved, index) === 0 ? amount : 0,
  );
  return isZero(overLimit) ? null : { code: 'mesos.rejection.over-limit', role, amounts: overLimit };
}

function listUnknownReasons({ roles, flags, aggregates }: MasterState): AccountReason[] {
  const reasons: AccountReason[] = [];
  if (!flags.isKnown && getAmount(aggregates.sums.total, GPUS) > 0) reasons.push('capability');
  if (aggregates.agentCounts.unknownReservations > 0) reasons.push('other-tenants');
  if (!roles) reasons.push('limit', 'headroom');
  return reasons;
}

/** What all the policies of one cluster share. */
interface PolicyDependencies {
  deriveCluster(state: MasterState): Cluster;
  /** Returns the tasks in Marathon's queue that may start before the requested ones. */
  listCompetitors(): readonly CompetingTasks[];
  listProposals: ProposalLister;
}

export function createMesosPolicy(
  state: SchedulerState,
  requester: Requester,
  { deriveCluster, listCompetitors, listProposals }: PolicyDependencies,
): SchedulingPolicy {
  const role = resolveRole(requester);
  const quotas = state.getQuotas();
  const rules = new OfferRules(state.flags, {
    role,
    isNestedRole: getParentRole(role) !== null,
    options: requester.options,
    limits: quotas.listLimits(role, null),
  });
  const getPortLimit = createPortLimiter(rules);
  return {
    tenant: role,
    partition: null,
    unknownReasons: listUnknownReasons(state),
    getAvailability: (node) => rules.getAvailability(node as Agent),
    listLimits: (shape) => quotas.listLimits(role, shape),
    normalizeRequest: (shape) => ({
      amounts: shape.amounts,
      comparedAmounts: shape.amounts,
      rejection: findRequestRejection(state, role, shape),
    }),
    getNodeTaskLimit: (node, shape) => (countRequestedPorts(shape) > 0 ? getPortLimit(node as Agent, shape) : null),
    canEverHost: (node, shape) => canEverHostTask(rules, role, node as Agent, shape),
    listNotes: (shape) => listPolicyNotes(state, role, shape, listCompetitors),
    listAlternatives: createLazyGetter(() => listAlternativeStates(state, role).map(deriveCluster)),
    listProposals: (shape, count) => listProposals(role, shape, count),
  };
}
