import { NO_AMOUNTS } from '../../../model/amounts.ts';
import type { Cluster } from '../../../model/cluster.ts';
import type { Demand } from '../../../model/demand.ts';
import type { CompetingTasks } from '../../../model/displacement.ts';
import { hasEndpointFailed } from '../../../model/endpoint.ts';
import { catchExpectedError } from '../../../model/errors.ts';
import type { Params } from '../../../model/link.ts';
import { buildDetailFields, type DetailField } from '../../../model/node.ts';
import type { Simulator } from '../../../model/simulator.ts';
import type { MasterState } from '../parsing/master-state.ts';
import { sortByClusterShare } from '../scheduler-state.ts';
import { type AppDiagnosis, createDiagnosis, diagnosePendingApp } from './causes.ts';
import { createFitParamsBuilder } from './fit-params.ts';
import type { QueueEntry } from './queue.ts';

/** Diagnosing one app evaluates every agent, so only the largest apps are diagnosed, within this total. */
const MAX_AGENT_EVALUATIONS = 500_000;
const MIN_DIAGNOSED_APPS = 20;

/** The endpoints that the cause of an app's wait depends on. */
const CAUSE_ENDPOINTS = ['roles', 'flags', 'info'];

const listEvidence = ({ processedOfferCount, declines, constraints, acceptedRoles }: QueueEntry): DetailField[] => [
  ...buildDetailFields({
    Constraints: constraints.map(({ field, operator, value }) => `${field} ${operator} ${value}`.trim()).join('; '),
    'Accepted roles': acceptedRoles.join(', '),
    'Offers seen by Marathon': processedOfferCount,
  }),
  ...declines.map(({ reason, count }) => ({ label: `Declined: ${reason}`, value: count })),
];

const toCompetitor = ({ shape, hostPorts, count }: QueueEntry): CompetingTasks => ({
  amounts: shape,
  ports: hostPorts.length,
  count,
});

/** Returns every pending app that Marathon would launch if it were offered enough resources. */
export const listAllCompetitors = ({ marathon }: MasterState): CompetingTasks[] =>
  (marathon?.entries ?? []).filter(({ backOff }) => !backOff).map(toCompetitor);

function createDemand(entry: QueueEntry, fitParams: Params, { cause, explanation }: AppDiagnosis): Demand {
  const { id, role, shape, count, amount, waitingSince } = entry;
  return {
    id,
    name: id,
    tenant: role,
    user: null,
    partition: '',
    shape,
    count,
    amount,
    scalable: cause.code === 'unknown' ? null : cause.kind === 'room' ? amount : NO_AMOUNTS,
    waitingSince,
    isWaitLowerBound: false,
    locations: [],
    cause,
    explanation,
    evidence: listEvidence(entry),
    fitParams,
  };
}

interface QueueDiagnosis {
  demands: Demand[] | null;
  /** The pending tasks that may start now. */
  competitors: CompetingTasks[];
}

/** Must not call `SchedulingPolicy.listNotes`, which depends on the result. */
export function diagnoseQueue(state: MasterState, cluster: Cluster, simulator: Simulator): QueueDiagnosis {
  const { marathon, endpoints } = state;
  if (!marathon) return { demands: null, competitors: [] };
  const buildFitParams = createFitParamsBuilder(state, marathon, cluster);
  const failedEndpoint = endpoints.find(
    ({ name }) => CAUSE_ENDPOINTS.includes(name) && hasEndpointFailed(endpoints, name),
  );
  const isRoomUncertain =
    (marathon.avoidsMaintenance && hasEndpointFailed(endpoints, 'maintenance')) ||
    cluster.notes.some(({ isUpperBound }) => isUpperBound);
  const maxDiagnosedApps = Math.max(MIN_DIAGNOSED_APPS, MAX_AGENT_EVALUATIONS / state.agents.length);
  const competitors: CompetingTasks[] = [];

  function diagnoseEntry(entry: QueueEntry, fitParams: Params): AppDiagnosis {
    if (entry.backOff) return createDiagnosis('back-off', { code: 'mesos.pending.back-off', ...entry.backOff });
    const competitor = toCompetitor(entry);
    competitors.push(competitor);
    if (competitors.length > maxDiagnosedApps)
      return createDiagnosis('unknown', { code: 'mesos.pending.not-diagnosed' });
    if (failedEndpoint) {
      return createDiagnosis('unknown', { code: 'mesos.pending.endpoint-failed', path: failedEndpoint.path });
    }
    const result = catchExpectedError(() => {
      const probe = simulator.probeFit(cluster, fitParams);
      competitor.count = Math.min(entry.count, probe.maxFits);
      return diagnosePendingApp(entry, fitParams, probe, cluster.totals.idle ?? NO_AMOUNTS);
    });
    if (result instanceof Error) {
      return createDiagnosis('unknown', { code: 'mesos.pending.probe-failed', error: result.message });
    }
    if (result.cause.code !== 'has-room' || !isRoomUncertain) return result;
    return createDiagnosis('unknown', { code: 'mesos.pending.uncertain-room' });
  }

  const demands = sortByClusterShare(state, marathon.entries, ({ amount }) => amount).map((entry) => {
    const fitParams = buildFitParams(entry);
    return createDemand(entry, fitParams, diagnoseEntry(entry, fitParams));
  });
  return { demands, competitors: competitors.filter(({ count }) => count > 0) };
}
