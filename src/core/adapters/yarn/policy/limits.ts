import { type Amounts, clampAmounts, getAmount, isZero, NO_AMOUNTS } from '../../../model/amounts.ts';
import type { Message } from '../../../model/message.ts';
import type { ResourceLimit } from '../../../model/policy.ts';
import type { Queue } from '../parsed-state.ts';
import type { PartitionState } from '../partition-state.ts';
import { createZeroLimit, selectEnforcedResources } from '../resource-calculator.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { listQueueMaximums } from './quotas.ts';
import { listRequestedPartitions, type ResolvedRequester } from './requester.ts';
import { isStoppedAndEmpty } from './submission.ts';
import { createUserLimitCalculator } from './user-limit.ts';

const createLimit = (partition: PartitionState, source: Message, remaining: Amounts): ResourceLimit => ({
  reason: 'limit',
  partition: partition.name,
  source,
  remaining,
});

/** Without a `queue`, only the partition's own headroom applies. */
function listQueueLimits(state: SchedulerState, queue: Queue | null, partition: PartitionState): ResourceLimit[] {
  const limits = (queue ? listQueueMaximums(state, queue, partition) : []).map((maximum) =>
    createLimit(partition, { code: 'yarn.source.queue-maximum', queue: maximum.queue.path }, maximum.remaining),
  );
  if (!partition.headroom) return limits;
  const code = isZero(partition.reserved ?? NO_AMOUNTS)
    ? 'yarn.source.overcommitted-nodes'
    : 'yarn.source.reserved-containers';
  return [...limits, createLimit(partition, { code }, partition.headroom)];
}

function listUserLimits(
  state: SchedulerState,
  { queue, user, isSingleUser }: ResolvedRequester,
  partition: PartitionState,
  isBorrowing: boolean,
  shape: Amounts | null,
): ResourceLimit[] {
  const calculator = queue && isSingleUser ? createUserLimitCalculator(state, queue, partition, isBorrowing) : null;
  if (!queue || !calculator) return [];
  const current = calculator.getCurrentStatus(user);
  const projection = shape && calculator.projectStatus(user, shape);
  const { limit, used, isShared } = projection ?? current;
  if (isBorrowing && !isShared) return [];
  const remaining = selectEnforcedResources(state.settings, limit).map((amount, index) =>
    // A resource that the partition lacks is not compared.
    getAmount(partition.total ?? NO_AMOUNTS, index) > 0
      ? Math.max(0, amount - getAmount(used, index))
      : Number.POSITIVE_INFINITY,
  );
  const source: Message = { code: 'yarn.source.user-limit', queue: queue.path };
  const userLimit = createLimit(partition, source, current.isOverLimit ? createZeroLimit(state) : remaining);
  return [projection ? { ...userLimit, maxTaskCount: projection.containerCount } : userLimit];
}

export function listLimits(
  state: SchedulerState,
  requester: ResolvedRequester,
  shape: Amounts | null,
): ResourceLimit[] {
  const { queue, submissionBlock } = requester;
  const listPartitionLimits = (partition: PartitionState, isBorrowing: boolean): ResourceLimit[] => {
    if (partition.nodeCount === 0) return [];
    if (submissionBlock) return [createLimit(partition, submissionBlock.source, createZeroLimit(state))];
    return [
      // Queue maximums do not apply to borrowed resources.
      ...listQueueLimits(state, isBorrowing ? null : queue, partition),
      ...listUserLimits(state, requester, partition, isBorrowing, shape),
    ];
  };
  return [
    ...listRequestedPartitions(state, requester).flatMap((partition) => listPartitionLimits(partition, false)),
    ...requester.borrowablePartitions.flatMap((partition) => listPartitionLimits(partition, true)),
  ];
}

/** Returns what all users of `queue` together could allocate in `partition`. */
export function computeQueueOfferable(state: SchedulerState, queue: Queue, partition: PartitionState): Amounts | null {
  if (isStoppedAndEmpty(queue)) return NO_AMOUNTS;
  const limits = listQueueLimits(state, queue, partition);
  if (!partition.offerable) return limits.some(({ remaining }) => isZero(remaining)) ? NO_AMOUNTS : null;
  return limits.reduce((offerable, { remaining }) => clampAmounts(offerable, remaining), partition.offerable);
}
