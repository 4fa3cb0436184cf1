import { type Amounts, addAmounts, clampAmounts, getAmount, getLimit, NO_AMOUNTS } from '../../../model/amounts.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import type { Queue, Quota } from '../parsed-state.ts';
import type { PartitionState } from '../partition-state.ts';
import { getQueuePartition, listQueueAndAncestors } from '../queues.ts';
import {
  computeRemainingLimit,
  scaleAndFloorAmount,
  scaleAndFloorAmounts,
  selectEnforcedResources,
  UNLIMITED,
} from '../resource-calculator.ts';
import type { SchedulerState } from '../scheduler-state.ts';

const NO_LIMIT = Number.POSITIVE_INFINITY;

/** Returns the queue's maximum in the resources where it is below the partition's total; null if there is none. */
function getBindingMaximum(state: SchedulerState, queue: Queue, { name, total }: PartitionState): Amounts | null {
  const maximum = selectEnforcedResources(state.settings, getQueuePartition(queue, name).maximum ?? UNLIMITED);
  const isBinding = (amount: number, index: number): boolean =>
    amount < NO_LIMIT && !(total && amount >= getAmount(total, index));
  return maximum.some(isBinding)
    ? maximum.map((amount, index) => (isBinding(amount, index) ? amount : NO_LIMIT))
    : null;
}

export interface QueueMaximum {
  queue: Queue;
  maximum: Amounts;
  used: Amounts;
  remaining: Amounts;
}

/** Returns the binding maximums of `leaf` and of its ancestors in `partition`, from `leaf` upwards. */
export function listQueueMaximums(state: SchedulerState, leaf: Queue, partition: PartitionState): QueueMaximum[] {
  return listQueueAndAncestors(leaf).flatMap((queue) => {
    const maximum = getBindingMaximum(state, queue, partition);
    if (!maximum) return [];
    const { allocated, reserved } = getQueuePartition(queue, partition.name);
    const used = state.scheduler === 'capacity' ? addAmounts(allocated, reserved ?? NO_AMOUNTS) : allocated;
    return [{ queue, maximum, used, remaining: computeRemainingLimit(state, maximum, used) }];
  });
}

export type KnownQuota = Record<keyof Quota, Amounts>;

/** Returns a function that gives a queue's guarantee and maximum if the partition's size were `total`. */
export function createQuotaResolver(
  state: SchedulerState,
  partitionName: string,
  total: Amounts,
): (queue: Queue) => KnownQuota {
  const quotas = new Map<Queue, KnownQuota>();

  /** The Capacity Scheduler scales absolute guarantees down together if their sum exceeds the parent's. */
  function scaleAbsoluteGuarantee(parent: Queue | null, guarantee: Amounts, parentGuarantee: Amounts): Amounts {
    if (state.scheduler !== 'capacity' || !parent) return guarantee;
    const siblingSum = state.getAbsoluteChildGuarantees(parent).get(partitionName) ?? NO_AMOUNTS;
    return guarantee.map((amount, index) =>
      scaleAndFloorAmount(amount, Math.min(1, getLimit(parentGuarantee, index) / (getAmount(siblingSum, index) || 1))),
    );
  }

  function getQuota(queue: Queue): KnownQuota {
    return getOrCreate(quotas, queue, () => {
      const parentQuota = queue.parent ? getQuota(queue.parent) : { guarantee: total, maximum: total };
      const { guaranteeSetting, maximumSetting } = getQueuePartition(queue, partitionName);
      return {
        guarantee: guaranteeSetting.absolute
          ? scaleAbsoluteGuarantee(queue.parent, guaranteeSetting.absolute, parentQuota.guarantee)
          : scaleAndFloorAmounts(parentQuota.guarantee, guaranteeSetting.fraction),
        maximum: maximumSetting.absolute
          ? clampAmounts(parentQuota.maximum, maximumSetting.absolute)
          : scaleAndFloorAmounts(parentQuota.maximum, maximumSetting.fraction),
      };
    });
  }
  return getQuota;
}
