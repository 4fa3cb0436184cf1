import { type Amounts, fromFixedPoint, getAmount, isZero, MEM, NO_AMOUNTS } from '../../../model/amounts.ts';
import type { Demand, PendingDemand, ScalingAdvice } from '../../../model/demand.ts';
import type { Params } from '../../../model/link.ts';
import { buildDetailFields } from '../../../model/node.ts';
import { formatSizeParam } from '../../../model/quantity.ts';
import type { Simulator } from '../../../model/simulator.ts';
import type { Application } from '../parsed-state.ts';
import { DEFAULT_PARTITION_PARAM } from '../policy/requester.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { listBacklogs } from './backlog.ts';
import type { DiagnosedRequest } from './causes.ts';
import type { PendingRequest } from './requests.ts';
import { computeScalingAdvice } from './scaling.ts';

/** The resources that have a fit parameter of their own. */
const STANDARD_RESOURCES: ReadonlySet<string> = new Set(['cpus', 'mem', 'disk', 'gpus']);

const getPendingKey = (app: Application, partitionName: string): string => `waiting ${app.id} ${partitionName}`;

/** YARN does not timestamp requests, so their age comes from observing these keys in successive captures. */
export const listPendingKeys = ({ apps }: SchedulerState): string[] => [
  ...new Set((apps ?? []).flatMap((app) => app.requests.map(({ partition }) => getPendingKey(app, partition)))),
];

function buildFitParams(state: SchedulerState, { queue, partition, user, request }: PendingRequest): Params | null {
  if (!request.shape || !queue) return null;
  const resources = Object.entries(state.resourceNames.toResources(request.shape));
  const standardResources = resources.filter(([name]) => STANDARD_RESOURCES.has(name));
  const customResources = resources.filter(([name]) => !STANDARD_RESOURCES.has(name));
  return {
    tenant: queue.path,
    ...(partition.name !== queue.defaultLabel && { partition: partition.name || DEFAULT_PARTITION_PARAM }),
    ...(user && { user }),
    ...Object.fromEntries(standardResources.map(([name, amount]) => [name, String(amount)])),
    mem: formatSizeParam(fromFixedPoint(getAmount(request.shape, MEM))),
    ...(customResources.length > 0 && {
      resource: customResources.map(([name, amount]) => `${name}=${amount}`).join(','),
    }),
    count: String(request.count),
  };
}

function buildDemand(state: SchedulerState, pending: DiagnosedRequest, scalable: Amounts | null): Demand {
  const { app, queue, request, cause } = pending;
  const tenant = queue?.path ?? app?.queueName ?? state.queues[0]?.path ?? 'root';
  const submittedAt = app?.isAccepted ? app.startedAt : null;
  const isLimitScalable = cause.kind === 'limit' && !isZero(scalable ?? NO_AMOUNTS);
  return {
    id: app?.id ?? tenant,
    name: app?.name ?? { code: 'yarn.detail.unlisted-applications', queue: tenant },
    tenant,
    user: pending.user,
    partition: pending.partition.name,
    shape: request.shape,
    count: request.count,
    amount: request.amount,
    scalable,
    waitingSince: submittedAt ?? (app && state.history.firstSeenAt[getPendingKey(app, request.partition)]) ?? null,
    isWaitLowerBound: submittedAt === null,
    locations: request.locations,
    cause,
    explanation: pending.explanation,
    evidence: buildDetailFields({
      'Waits for': app?.isAccepted && !app.isUnmanaged ? { code: 'yarn.detail.application-master' } : null,
      Diagnostics: app?.diagnostics,
      Reserved: app && !isZero(app.reserved) ? { code: 'amounts', amounts: app.reserved } : null,
      'More nodes': isLimitScalable ? { code: 'yarn.detail.limit-scales' } : null,
    }),
    fitParams: buildFitParams(state, pending),
  };
}

export function buildPendingDemand(
  state: SchedulerState,
  requests: readonly DiagnosedRequest[],
  simulator: Simulator,
): PendingDemand {
  const scaling = new Map<string, ScalingAdvice>();
  const demands = listBacklogs(state, requests).flatMap((backlog) => {
    const { advice, scalableAmounts } = computeScalingAdvice(state, backlog, simulator);
    scaling.set(backlog.partition.name, advice);
    return backlog.requests.map((request, index) => buildDemand(state, request, scalableAmounts[index] ?? null));
  });
  return {
    demands: demands.length > 0 || state.totals.pending ? demands : null,
    namesAllApplications: state.totals.pending !== null && requests.every(({ app }) => app !== null),
    scaling,
  };
}
