/** The remedies that only Mesos has. Each is a changed state, on which the fit is evaluated again to find its gain. */
import {
  type Amounts,
  getAmount,
  getLimit,
  isZero,
  minAmounts,
  NO_AMOUNTS,
  scaleAmounts,
  subtractAmounts,
  sumAmounts,
} from '../../../model/amounts.ts';
import type { Cluster } from '../../../model/cluster.ts';
import { createLazyGetter, getOrCreate } from '../../../model/lazy.ts';
import type { RemedyProposal } from '../../../model/policy.ts';
import type { Agent } from '../agent.ts';
import { removeOffers, replaceAgents, unreservePools } from '../change.ts';
import { findOfferHolders } from '../clients.ts';
import type { MasterState } from '../parsing/master-state.ts';
import type { Role } from '../parsing/roles.ts';
import { isAllocatableTo } from '../role-names.ts';
import { type SchedulerState, sortByClusterShare } from '../scheduler-state.ts';
import { getConsumedQuota } from '../usage-index.ts';
import { groupUnusedReservations, type UnusedReservationGroup } from './unused-reservations.ts';

type StateProposal = Omit<RemedyProposal<Cluster>, 'cluster'> & { state: MasterState };

export type ProposalLister = (role: string, shape: Amounts, count: number) => RemedyProposal<Cluster>[];

/** Evaluating a proposal takes one pass over all agents. */
const MAX_PROPOSALS_PER_KIND = 2;

function updateRoles(state: MasterState, updates: readonly [name: string, update: Partial<Role>][]): MasterState {
  const roles = new Map(state.roles);
  for (const [name, update] of updates) roles.set(name, { ...(roles.get(name) as Role), ...update });
  return { ...state, roles };
}

/** Returns `amounts` with zero for each resource that `shape` does not request. */
const selectRequestedResources = (amounts: Amounts, shape: Amounts): Amounts =>
  amounts.map((amount, index) => (getAmount(shape, index) > 0 ? amount : 0));

function proposeReturningOffers(state: MasterState): StateProposal[] {
  const { held } = state.aggregates.sums;
  if (isZero(held)) return [];
  const agents = state.agents.filter((agent) => !isZero(agent.held));
  return [
    {
      kind: 'return-offers',
      message: { code: 'mesos.remedy.return-offers', holders: findOfferHolders(state) },
      detail: {
        code: 'mesos.remedy.return-offers.detail',
        held,
        agentCount: agents.length,
        lacksOfferTimeout: state.flags.hasOfferTimeout === false,
      },
      state: replaceAgents(state, new Map(agents.map((agent) => [agent, removeOffers(agent)]))),
    },
  ];
}

function proposeRaisingLimit(state: SchedulerState, role: string, requested: Amounts): StateProposal[] {
  const currentLimit = state.roles?.get(role)?.limit ?? NO_AMOUNTS;
  const consumed = getConsumedQuota(state.getUsageIndex(), role);
  const limit = currentLimit.map((amount, index) => {
    const requestedAmount = getAmount(requested, index);
    return requestedAmount > 0 ? Math.max(amount, getAmount(consumed, index) + requestedAmount) : amount;
  });
  const selectChangedResources = (amounts: Amounts): Amounts =>
    amounts.map((amount, index) => (limit[index] === currentLimit[index] ? 0 : amount));
  if (isZero(selectChangedResources(limit))) return [];
  return [
    {
      kind: 'raise-limit',
      message: { code: 'mesos.remedy.raise-limit', role, limit: selectChangedResources(limit) },
      detail: { code: 'mesos.remedy.raise-limit.detail', currentLimit: selectChangedResources(currentLimit) },
      state: updateRoles(state, [[role, { limit, isLimitedToGuarantee: false }]]),
    },
  ];
}

function proposeLoweringGuarantees(
  state: SchedulerState,
  role: string,
  requested: Amounts,
  shape: Amounts,
): StateProposal[] {
  const quotas = state.getQuotas();
  const remaining = quotas.listLimits(role, shape).find(({ reason }) => reason === 'headroom')?.remaining;
  if (!remaining || requested.every((amount, index) => amount <= getLimit(remaining, index))) return [];
  // A hidden role, whose key is null, cannot be named in a remedy.
  const candidates = [...quotas.unmetByRole].flatMap(([name, unmet]) =>
    name !== null && !isAllocatableTo(role, name) && !isZero(selectRequestedResources(unmet, shape))
      ? { name, unmet }
      : [],
  );
  const guarantees = sortByClusterShare(state, candidates, ({ unmet }) => selectRequestedResources(unmet, shape));
  const groups = guarantees.slice(0, MAX_PROPOSALS_PER_KIND).map((guarantee) => [guarantee]);
  if (guarantees.length > 1) groups.push(guarantees);
  return groups.map((group) => ({
    kind: 'lower-guarantee',
    message: { code: 'mesos.remedy.lower-guarantee', roles: group.map(({ name }) => name) },
    detail: { code: 'mesos.remedy.lower-guarantee.detail', unused: sumAmounts(group, ({ unmet }) => unmet) },
    state: updateRoles(
      state,
      group.map(({ name, unmet }) => [
        name,
        { guarantee: subtractAmounts(state.roles?.get(name)?.guarantee ?? NO_AMOUNTS, unmet) },
      ]),
    ),
  }));
}

function proposeEndingReservations(state: MasterState, group: UnusedReservationGroup): StateProposal {
  const { reservation, total, members } = group;
  const { role, isDynamic, principal } = reservation;
  const replacements = new Map<Agent, Agent>();
  for (const [agent, agentMembers] of Map.groupBy(members, (member) => member.agent)) {
    const pools = agentMembers.map(({ pool }) => pool);
    replacements.set(agent, unreservePools(agent, pools));
  }
  const hosts = [...replacements.keys()].map(({ host }) => host);
  const labels = [...new Set(members.flatMap((member) => member.reservation.labels))];
  return {
    kind: 'end-reservation',
    message: { code: 'mesos.remedy.end-reservation', role, hosts, total },
    detail: { code: 'mesos.remedy.end-reservation.detail', isDynamic: isDynamic === true, principal, labels },
    state: replaceAgents(state, replacements),
  };
}

/** The returned function caches the proposals that do not depend on the task, with their clusters. */
export function createProposalLister(
  state: SchedulerState,
  deriveCluster: (state: MasterState) => Cluster,
): ProposalLister {
  const attachCluster = ({ state: changedState, ...proposal }: StateProposal): RemedyProposal<Cluster> => ({
    ...proposal,
    cluster: deriveCluster(changedState),
  });
  const getOfferProposals = createLazyGetter(() => proposeReturningOffers(state).map(attachCluster));
  const getReservationGroups = createLazyGetter(() => groupUnusedReservations(state.agents));
  const proposalsByGroup = new Map<UnusedReservationGroup, RemedyProposal<Cluster>>();

  function listReservationProposals(role: string, shape: Amounts): RemedyProposal<Cluster>[] {
    const groups = getReservationGroups().filter(
      ({ reservation, total, hasPorts }) =>
        !isAllocatableTo(role, reservation.role) && (hasPorts || !isZero(minAmounts(total, shape))),
    );
    return sortByClusterShare(state, groups, ({ total }) => selectRequestedResources(total, shape))
      .slice(0, MAX_PROPOSALS_PER_KIND)
      .map((group) =>
        getOrCreate(proposalsByGroup, group, () => attachCluster(proposeEndingReservations(state, group))),
      );
  }

  return (role, shape, count) => {
    const requested = scaleAmounts(shape, count);
    return [
      ...getOfferProposals(),
      ...proposeRaisingLimit(state, role, requested).map(attachCluster),
      ...proposeLoweringGuarantees(state, role, requested, shape).map(attachCluster),
      ...listReservationProposals(role, shape),
    ];
  };
}
