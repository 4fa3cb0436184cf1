import type { FormattedDetail } from '../../messages/formatter.ts';
import type { Resources } from '../../model/amounts.ts';
import type { Demand } from '../../model/demand.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { Query } from '../query.ts';
import type { Tone } from '../table/types.ts';
import { type FormattedCause, formatCause, getCauseTone } from './causes.ts';
import { buildDemandTotals, type DemandTotals } from './sums.ts';

const MAX_REQUESTS = 50;
const MAX_LOCATIONS = 50;

interface PendingRequestsInput {
  applicationId: string | null;
}

export interface PendingRequestDetail
  extends DemandTotals,
    Pick<Demand, 'tenant' | 'user' | 'partition' | 'locations' | 'fitParams'> {
  name: string;
  shape: Resources | null;
  cause: FormattedCause;
  tone: Tone;
  explanation: string;
  evidence: FormattedDetail[];
}

/** Returns an empty list if the application has no pending request, and null if that is unknown. */
function listPendingRequests(
  snapshot: ClusterSnapshot,
  { applicationId }: PendingRequestsInput,
): PendingRequestDetail[] | null {
  const { cluster, formatter } = snapshot;
  const { demands, namesAllApplications } = cluster.getPendingDemand();
  const matches = demands?.filter(({ id }) => id === applicationId) ?? [];
  if (matches.length === 0 && !namesAllApplications) return null;
  return matches.slice(0, MAX_REQUESTS).map((demand) => ({
    ...buildDemandTotals(snapshot, [demand]),
    name: formatter.formatLabel(demand.name),
    tenant: demand.tenant,
    user: demand.user,
    partition: demand.partition,
    locations: demand.locations.slice(0, MAX_LOCATIONS),
    fitParams: demand.fitParams,
    shape: cluster.resourceNames.toResources(demand.shape),
    cause: formatCause(demand.cause, formatter),
    tone: getCauseTone(demand.cause),
    explanation: formatter.formatLabel(demand.explanation),
    evidence: formatter.formatDetails(demand.evidence),
  }));
}

export const pendingRequests: Query<PendingRequestsInput, PendingRequestDetail[] | null> = {
  parseInput: ({ application }) => ({ applicationId: application ?? null }),
  run: listPendingRequests,
};
