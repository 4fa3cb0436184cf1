import {
  type Amounts,
  getAmount,
  isZero,
  minAmounts,
  NO_AMOUNTS,
  subtractAmounts,
  sumAmounts,
} from '../../model/amounts.ts';
import { getOrCreate } from '../../model/lazy.ts';
import type { Finding } from '../../model/note.ts';
import type { ClusterAggregates } from './aggregates.ts';
import { findOfferHolders } from './clients.ts';
import type { MasterState } from './parsing/master-state.ts';
import { DEFAULT_ROLE, getTopLevelRole, listRoleAndAncestors } from './role-names.ts';
import { getClusterShare, type SchedulerState, sortByClusterShare } from './scheduler-state.ts';
import { getConsumedQuota } from './usage-index.ts';

/** A framework normally responds to an offer within seconds, so an old or a large offer is a finding. */
const OLD_OFFER_AGE_MS = 120_000;
const LARGE_OFFER_CLUSTER_SHARE = 0.05;
const MAX_TRACKED_OFFERS_PER_ROLE = 20;
const UNKNOWN_ROLE = '';

/** Offers have no timestamp, so some are tracked across captures. Returns their keys by role, the oldest first. */
export function getTrackedOfferKeys({ agents, aggregates, history }: MasterState): Map<string, string[]> {
  const keysByRole = new Map<string, string[]>();
  if (isZero(aggregates.sums.held)) return keysByRole;
  for (const { id, usages, held } of agents) {
    if (isZero(held)) continue;
    const roles = new Set(usages.flatMap(({ role, isOffer }) => (isOffer ? (role ?? UNKNOWN_ROLE) : [])));
    for (const role of roles.size > 0 ? roles : [UNKNOWN_ROLE]) {
      getOrCreate(keysByRole, role, () => []).push(`offer ${id} ${role}`);
    }
  }
  const getFirstSeenAt = (key: string): number => history.firstSeenAt[key] ?? Number.MAX_SAFE_INTEGER;
  for (const keys of keysByRole.values()) {
    keys.sort((a, b) => getFirstSeenAt(a) - getFirstSeenAt(b)).splice(MAX_TRACKED_OFFERS_PER_ROLE);
  }
  return keysByRole;
}

function getHeldAmounts({ roles, sums }: ClusterAggregates, role: string): Amounts {
  if (role !== UNKNOWN_ROLE) return roles.get(role)?.held ?? NO_AMOUNTS;
  const heldByKnownRoles = sumAmounts(roles.values(), ({ held }) => held);
  return subtractAmounts(sums.held, heldByKnownRoles);
}

function findHeldOffers(state: MasterState): Finding[] {
  const { history, aggregates, flags, fetchedAt } = state;
  return [...getTrackedOfferKeys(state)].flatMap(([role, [oldestKey = '']]): Finding[] => {
    const held = getHeldAmounts(aggregates, role);
    const clusterShare = getClusterShare(state, held);
    const firstSeenAt = history.firstSeenAt[oldestKey];
    const ageMs = fetchedAt - (firstSeenAt ?? fetchedAt);
    const isOld = ageMs >= OLD_OFFER_AGE_MS;
    // An offer is known to be new only if there is an earlier capture, which `history.peak` indicates.
    const isNew = firstSeenAt === undefined && history.peak !== null;
    if (!isOld && (isNew || clusterShare < LARGE_OFFER_CLUSTER_SHARE)) return [];
    return [
      {
        kind: 'offers-held',
        subject: role,
        message: {
          code: 'mesos.finding.offers-held',
          held,
          holders: findOfferHolders(state, role),
          minAgeMs: isOld ? ageMs : null,
          lacksOfferTimeout: flags.hasOfferTimeout === false,
        },
        clusterShare,
        link: { view: 'nodes', params: { line: 'held' } },
      },
    ];
  });
}

/** Returns the roles that a framework subscribes to, or null if the responses do not list them all. */
function listSubscribedRoles({ roles, frameworks }: MasterState): string[] | null {
  if (roles && [...roles.values()].every((role) => role.frameworkIds)) {
    return [...roles].flatMap(([name, role]) => (role.frameworkIds?.length ? name : []));
  }
  if (!frameworks?.every((framework) => framework.roles.length > 0)) return null;
  return frameworks.flatMap((framework) => framework.roles);
}

function findUnusedReservations(state: MasterState): Finding[] {
  const subscribedRoles = listSubscribedRoles(state);
  if (!subscribedRoles) return [];
  // A framework may also use the reservations of its role's ancestors.
  const activeRoles = new Set(subscribedRoles.flatMap(listRoleAndAncestors));
  const reservations = [...state.aggregates.roles]
    .map(([role, { reservedIdle }]) => ({ role, reservedIdle }))
    .filter(({ role, reservedIdle }) => !activeRoles.has(role) && !isZero(reservedIdle));
  if (reservations.length === 0) return [];
  const idle = sumAmounts(reservations, ({ reservedIdle }) => reservedIdle);
  const roles = sortByClusterShare(state, reservations, ({ reservedIdle }) => reservedIdle).map(({ role }) => role);
  return [
    {
      kind: 'reservation-unused',
      message: { code: 'mesos.finding.reservation-unused', idle, roles },
      clusterShare: getClusterShare(state, idle),
      link: roles.length === 1 ? { view: 'nodes', params: { line: 'other-tenants' } } : { view: 'tenants', params: {} },
    },
  ];
}

function findUnsatisfiableGuarantees(state: SchedulerState): Finding[] {
  const { requiredHeadroom, unmetByRole } = state.getQuotas();
  const shortfall = subtractAmounts(requiredHeadroom, state.aggregates.sums.unreservedFree);
  if (isZero(shortfall) || state.recoveredAgentCount > 0) return [];
  const roles = [...unmetByRole].filter(([, unmet]) => !isZero(minAmounts(unmet, shortfall))).map(([role]) => role);
  return [
    {
      kind: 'guarantees-unmet',
      message: { code: 'mesos.finding.guarantees-unmet', shortfall, roles },
      clusterShare: Math.min(1, getClusterShare(state, shortfall)),
      link: { view: 'capacity', params: { tenant: DEFAULT_ROLE } },
    },
  ];
}

function findLimitsExceededByChildren(state: SchedulerState): Finding[] {
  const usageIndex = state.getUsageIndex();
  const computeExcess = (role: string): Amounts =>
    (state.roles?.get(role)?.limit ?? NO_AMOUNTS).map((limit, index) =>
      Math.max(0, getAmount(getConsumedQuota(usageIndex, role), index) - limit),
    );
  const childrenByRole = new Map<string, string[]>();
  for (const [role, { aggregates }] of usageIndex) {
    const topLevelRole = getTopLevelRole(role);
    if (role === topLevelRole || isZero(minAmounts(computeExcess(topLevelRole), aggregates.own.unreservedUsage)))
      continue;
    getOrCreate(childrenByRole, topLevelRole, () => []).push(role);
  }
  return [...childrenByRole].map(([role, childRoles]): Finding => {
    const excess = computeExcess(role);
    return {
      kind: 'child-past-limit',
      message: { code: 'mesos.finding.child-past-limit', role, excess, childRoles },
      clusterShare: getClusterShare(state, excess),
      link: { view: 'capacity', params: { tenant: role } },
    };
  });
}

export const listMesosFindings = (state: SchedulerState): Finding[] => [
  ...findHeldOffers(state),
  ...findUnusedReservations(state),
  ...findUnsatisfiableGuarantees(state),
  ...findLimitsExceededByChildren(state),
];
