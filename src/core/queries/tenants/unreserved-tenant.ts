import type { Cluster } from '../../model/cluster.ts';
import { DEFAULT_REQUESTER } from '../../model/request.ts';

/** Returns the tenant that represents the unreserved pool, or null if the scheduler has no reservations. */
export const getUnreservedTenantName = (cluster: Cluster): string | null =>
  cluster.features.hasReservations ? cluster.createPolicy(DEFAULT_REQUESTER, false).tenant : null;
