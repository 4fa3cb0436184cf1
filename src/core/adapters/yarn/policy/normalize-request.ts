import {
  type Amounts,
  CPUS,
  clampAmounts,
  getAmount,
  getLimit,
  MEM,
  maxAmounts,
  NO_AMOUNTS,
  toFixedPoint,
} from '../../../model/amounts.ts';
import type { Message } from '../../../model/message.ts';
import type { NormalizedRequest } from '../../../model/policy.ts';
import type { Queue } from '../parsed-state.ts';
import { canAccessPartition } from '../queues.ts';
import { roundUp, selectCalculatorResources } from '../resource-calculator.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import type { ResolvedRequester } from './requester.ts';

function getMaximumAllocation({ settings, resourceNames }: SchedulerState, queue: Queue | null): Amounts {
  const queueMaximum = queue?.maximumAllocation ?? NO_AMOUNTS;
  return resourceNames.all.map((_, index) =>
    Math.min(getLimit(settings.maximum, index), getLimit(queueMaximum, index)),
  );
}

/** YARN checks every resource against the maximum allocation, including those that the calculator ignores. */
function findSizeRejection(state: SchedulerState, requested: Amounts, maximum: Amounts): Message | null {
  const unknownIndex = requested.findIndex(
    (amount, index) => amount > 0 && index > MEM && !state.customTypes.has(index),
  );
  if (unknownIndex >= 0) {
    return { code: 'yarn.rejection.unknown-resource', resource: state.resourceNames.all[unknownIndex] ?? null };
  }
  const exceededIndex = requested.findIndex((amount, index) => amount > getLimit(maximum, index));
  if (exceededIndex < 0) return null;
  const selectExceededResource = (amounts: Amounts): Amounts =>
    amounts.map((amount, index) => (index === exceededIndex ? amount : 0));
  return {
    code: 'yarn.rejection.maximum-allocation',
    requested: selectExceededResource(requested),
    maximum: selectExceededResource(maximum),
  };
}

function findQueueRejection({ queue, partition, submissionBlock }: ResolvedRequester): Message | null {
  if (queue && partition && !canAccessPartition(queue, partition.name)) {
    return { code: 'yarn.rejection.label-access', queue: queue.path, label: partition.name };
  }
  return submissionBlock?.isRejected ? submissionBlock.message : null;
}

/** Raises `requested` to the minimum allocation, rounds it up to the increment, and clamps it to the maximum. */
export function normalizeRequest(
  state: SchedulerState,
  requester: ResolvedRequester,
  requested: Amounts,
): NormalizedRequest {
  const { settings } = state;
  const maximum = getMaximumAllocation(state, requester.queue);
  const sizeRejection = findSizeRejection(state, requested, maximum);
  const rounded = roundUp(maxAmounts(requested, settings.minimum), settings.increment);
  const amounts = [...(sizeRejection ? rounded : clampAmounts(rounded, maximum))];
  // The memory-only calculator allocates one vcore, whatever was requested.
  if (!settings.isDominant) amounts[CPUS] = toFixedPoint(1);
  const compared = selectCalculatorResources(settings, amounts);
  return {
    amounts,
    comparedAmounts: amounts.map((amount, index) => (getAmount(compared, index) ? amount : 0)),
    rejection: findQueueRejection(requester) ?? sizeRejection,
  };
}
