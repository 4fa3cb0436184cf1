/** Diagnoses the requests that a limit of their queue or user holds. */

import { addAmounts, isZero, NO_AMOUNTS, subtractAmounts } from '../../../model/amounts.ts';
import { canFit } from '../../../model/batch.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import type { Message } from '../../../model/message.ts';
import type { Queue } from '../parsed-state.ts';
import type { PartitionState } from '../partition-state.ts';
import { listQueueMaximums, type QueueMaximum } from '../policy/quotas.ts';
import { createUserLimitCalculator } from '../policy/user-limit.ts';
import { findQueueAtRunningLimit, getQueuePartition } from '../queues.ts';
import { countFitsInLimit, selectCalculatorResources } from '../resource-calculator.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { createDiagnosis, type Diagnosis } from './causes.ts';
import type { PendingRequest } from './requests.ts';

export function diagnoseAppCountLimit({ queue, app }: PendingRequest): Diagnosis {
  const fullQueue = queue && !app?.status.isUserLimit ? findQueueAtRunningLimit(queue) : undefined;
  return createDiagnosis(
    'application-count',
    fullQueue
      ? { code: 'yarn.pending.running-app-limit', queue: fullQueue.path, maxCount: fullQueue.maxRunningApps }
      : { code: 'yarn.pending.user-or-queue-app-limit' },
  );
}

export function diagnoseAmLimit(
  { settings, scheduler }: SchedulerState,
  { queue, app, partition, size, user }: PendingRequest,
): Diagnosis {
  // An unmanaged ApplicationMaster is charged the minimum allocation in the default partition.
  const partitionName = app?.isUnmanaged ? '' : partition.name;
  const requested = app?.isUnmanaged ? selectCalculatorResources(settings, settings.minimum) : size;
  const amResources = queue && getQueuePartition(queue, partitionName).amResources;
  if (!amResources) return createDiagnosis('am-limit', { code: 'yarn.pending.am-limit-without-figures', scheduler });
  const fitsQueueLimit = canFit(
    addAmounts(selectCalculatorResources(settings, amResources.used), requested),
    amResources.limit,
  );
  const userLimit = fitsQueueLimit ? amResources.userLimit : null;
  const userUsed = user === null ? undefined : queue.users.get(user)?.amUsed.get(partitionName);
  const used = selectCalculatorResources(settings, userLimit ? (userUsed ?? NO_AMOUNTS) : amResources.used);
  const limit = selectCalculatorResources(settings, userLimit ?? amResources.limit);
  return createDiagnosis('am-limit', {
    code: 'yarn.pending.am-limit',
    queue: queue.path,
    user,
    isUserLimit: userLimit !== null,
    used,
    limit,
    requested,
    shortfall: subtractAmounts(addAmounts(used, requested), limit),
  });
}

function diagnoseQueueMaximum(
  { settings }: SchedulerState,
  { partition, size }: PendingRequest,
  queueMaximum: QueueMaximum,
): Diagnosis {
  const queue = queueMaximum.queue.path;
  const maximum = queueMaximum.maximum.map((amount) => (Number.isFinite(amount) ? amount : 0));
  const used = selectCalculatorResources(settings, queueMaximum.used);
  const explanation: Message = isZero(maximum)
    ? { code: 'yarn.pending.no-queue-capacity', queue, partition: partition.name }
    : { code: 'yarn.pending.queue-maximum', queue, used, maximum, requested: size };
  return { ...createDiagnosis('queue-maximum', explanation), queueMaximum };
}

/** The returned function gives null for a request that neither a queue maximum nor the user limit holds. */
export function createLimitDiagnoser(state: SchedulerState): (request: PendingRequest) => Diagnosis | null {
  const computeLimits = (queue: Queue, partition: PartitionState) => ({
    maximums: listQueueMaximums(state, queue, partition),
    userLimits: createUserLimitCalculator(state, queue, partition, false),
  });
  const limitsByQueue = new Map<Queue, Map<PartitionState, ReturnType<typeof computeLimits>>>();

  return (request) => {
    const { queue, partition, size, user, app } = request;
    // The scheduler reserves a container only for a request that has passed the limits.
    if (!queue || !isZero(app?.reserved ?? NO_AMOUNTS)) return null;
    const limitsByPartition = getOrCreate(
      limitsByQueue,
      queue,
      () => new Map<PartitionState, ReturnType<typeof computeLimits>>(),
    );
    const { maximums, userLimits } = getOrCreate(limitsByPartition, partition, () => computeLimits(queue, partition));
    const queueMaximum = maximums.find(({ remaining }) => countFitsInLimit(remaining, size) < 1);
    if (queueMaximum) return diagnoseQueueMaximum(state, request, queueMaximum);
    if (user === null || !userLimits) return null;
    const { used, limit, isShared, isOverLimit } = userLimits.getCurrentStatus(user);
    if (!isOverLimit) return null;
    return createDiagnosis('user-limit', {
      code: 'yarn.pending.user-limit',
      queue: queue.path,
      user,
      used,
      limit: selectCalculatorResources(state.settings, limit),
      isShared,
    });
  };
}
