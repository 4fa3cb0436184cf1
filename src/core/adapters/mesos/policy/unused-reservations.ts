import { type Amounts, isZero, NO_AMOUNTS, subtractAmounts, sumAmounts } from '../../../model/amounts.ts';
import { type Agent, getReservationRole, type Pool, type Reservation } from '../agent.ts';

/** The unused reservations that have the same role, type and principal. */
export interface UnusedReservationGroup {
  reservation: Reservation;
  total: Amounts;
  hasPorts: boolean;
  members: readonly UnusedReservation[];
}

interface UnusedReservation {
  agent: Agent;
  pool: Pool;
  reservation: Reservation;
}

/** Omits the reservations of a role that has a volume on the same agent, since the volume's task needs them. */
function listUnusedReservations(agent: Agent): UnusedReservation[] {
  if (agent.hasOnlyScratchPool || agent.detailLevel !== 'lists') return [];
  const volumeOwners = agent.pools.flatMap((pool) => (pool.disk?.volumeId ? getReservationRole(pool) : []));
  return agent.pools.flatMap((pool, poolIndex) => {
    const reservation = pool.reservations.at(-1);
    const isUnused = isZero(subtractAmounts(pool.total, agent.freeByPool[poolIndex] ?? NO_AMOUNTS));
    return reservation && isUnused && !volumeOwners.includes(reservation.role) ? { agent, pool, reservation } : [];
  });
}

export function groupUnusedReservations(agents: readonly Agent[]): UnusedReservationGroup[] {
  const groups = Map.groupBy(
    agents.flatMap(listUnusedReservations),
    ({ reservation: { isDynamic, role, principal } }) => `${isDynamic} ${role} ${principal}`,
  );
  return [...groups.values()].map((members) => ({
    reservation: (members[0] as UnusedReservation).reservation,
    total: sumAmounts(members, ({ pool }) => pool.total),
    hasPorts: members.some(({ pool }) => pool.ports.length > 0),
    members,
  }));
}
