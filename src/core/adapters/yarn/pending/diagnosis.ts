import { canFit } from '../../../model/batch.ts';
import type { Queue } from '../parsed-state.ts';
import { findQueueAtRunningLimit } from '../queues.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { createCapacityDiagnoser } from './capacity-causes.ts';
import { createDiagnosis, type DiagnosedRequest, type Diagnosis } from './causes.ts';
import { createLimitDiagnoser, diagnoseAmLimit, diagnoseAppCountLimit } from './limit-causes.ts';
import { listPendingRequests, type PendingRequest } from './requests.ts';

/** For a request that passes the limits on resources and has room. */
function diagnoseRemainingCauses(state: SchedulerState, pending: PendingRequest): Diagnosis {
  const { queue, request, app } = pending;
  if (request.constraint) {
    return createDiagnosis('placement', { code: 'yarn.pending.placement-constraint', constraint: request.constraint });
  }
  if (!app && queue) {
    const { appCounts } = queue;
    if (appCounts.pending > 0) return diagnoseAmLimit(state, pending);
    if (appCounts.total > appCounts.running && findQueueAtRunningLimit(queue)) return diagnoseAppCountLimit(pending);
  }
  if (request.shape && queue && state.nodes) return createDiagnosis('scheduling', { code: 'yarn.pending.scheduling' });
  const input = !queue ? 'queue' : state.nodes ? 'container-size' : 'nodes';
  return createDiagnosis('unknown', { code: 'yarn.pending.missing-input', input });
}

function diagnoseStrictLocality({ request }: PendingRequest): Diagnosis {
  const locations = request.locations.map(({ name }) => name);
  return createDiagnosis('placement', { code: 'yarn.pending.strict-locality', locations });
}

/** A stopped queue still schedules its applications, but it is being drained, so that takes precedence over its limits. */
function diagnoseStoppedQueue(queue: Queue, { cause, explanation, queueMaximum }: Diagnosis): Diagnosis {
  const limitExplanation = cause.kind === 'limit' ? { message: explanation } : null;
  const diagnosis = createDiagnosis('queue-stopped', {
    code: 'yarn.pending.queue-stopped',
    queue: queue.path,
    limitExplanation,
  });
  return { ...diagnosis, queueMaximum };
}

/** The returned function gives the first cause that applies to a request, without regard to other requests. */
function createDiagnoser(state: SchedulerState): (request: PendingRequest) => Diagnosis {
  // Which cause applies first depends on the applications, the nodes and the queues.
  const requiredEndpoints = ['apps', 'nodes', ...(state.queues.length === 0 ? ['scheduler'] : [])];
  const failedEndpoint = state.endpoints.find(({ name, error }) => error !== null && requiredEndpoints.includes(name));
  const diagnoseLimits = createLimitDiagnoser(state);
  const { diagnoseNodeSize, diagnoseShortage } = createCapacityDiagnoser(state);
  return (pending) => {
    const { admissionLimit, queue, request } = pending;
    if (admissionLimit === 'application-count') return diagnoseAppCountLimit(pending);
    if (failedEndpoint)
      return createDiagnosis('unknown', { code: 'yarn.pending.endpoint-failed', path: failedEndpoint.path });
    const sizeDiagnosis = diagnoseNodeSize(pending);
    if (sizeDiagnosis) return sizeDiagnosis;
    const diagnosis =
      (admissionLimit ? diagnoseAmLimit(state, pending) : diagnoseLimits(pending)) ??
      (request.isStrict ? diagnoseStrictLocality(pending) : diagnoseShortage(pending)) ??
      diagnoseRemainingCauses(state, pending);
    return queue?.isStopped && diagnosis.cause.kind !== 'room' ? diagnoseStoppedQueue(queue, diagnosis) : diagnosis;
  };
}

/** The Capacity Scheduler stops serving a queue at the first request that exceeds the queue's headroom. */
const isBlockingQueue = ({ partition, size, queueMaximum, admissionLimit, cause }: DiagnosedRequest): boolean =>
  !admissionLimit && cause.code !== 'user-limit' && (!!queueMaximum || !canFit(size, partition.idle ?? size));

const diagnoseBlockedRequest = ({ cause, app, explanation }: DiagnosedRequest): Diagnosis => ({
  cause,
  explanation: {
    code: 'yarn.pending.behind-request',
    application: app?.name ?? null,
    explanation: { message: explanation },
  },
});

/** Returns each pending request with the first obstacle that the scheduler would find. */
export function diagnosePendingRequests(state: SchedulerState): DiagnosedRequest[] {
  const diagnoseRequest = createDiagnoser(state);
  /** By partition and queue. */
  const blockers = new Map<string, DiagnosedRequest>();
  return listPendingRequests(state).map((request) => {
    const key = `${request.partition.name} ${request.queue?.path}`;
    const blocker = blockers.get(key);
    const ownDiagnosis = diagnoseRequest(request);
    const isBlocked = ownDiagnosis.cause.code === 'scheduling' && blocker && blocker.cause.code !== 'too-large';
    const diagnosis = isBlocked ? diagnoseBlockedRequest(blocker) : ownDiagnosis;
    const { code } = diagnosis.cause;
    const admissionLimit =
      request.admissionLimit ?? (code === 'am-limit' || code === 'application-count' ? code : null);
    const diagnosed = { ...request, ...diagnosis, admissionLimit };
    if (!blocker && state.scheduler === 'capacity' && isBlockingQueue(diagnosed)) blockers.set(key, diagnosed);
    return diagnosed;
  });
}
