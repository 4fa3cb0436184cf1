/** Diagnoses the requests that wait for resources. */

import {
  type Amounts,
  addAmounts,
  isZero,
  minAmounts,
  NO_AMOUNTS,
  scaleAmounts,
  subtractAmounts,
} from '../../../model/amounts.ts';
import { canFit, listMaximalSizes } from '../../../model/batch.ts';
import { createLazyGetter, getOrCreate } from '../../../model/lazy.ts';
import type { Queue } from '../parsed-state.ts';
import type { PartitionState } from '../partition-state.ts';
import { getQueuePartition } from '../queues.ts';
import { selectCalculatorResources } from '../resource-calculator.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { createDiagnosis, type Diagnosis } from './causes.ts';
import type { PendingRequest } from './requests.ts';

const MAX_NAMED_BORROWERS = 3;

/** Each method returns null if its causes do not apply. */
interface CapacityDiagnoser {
  /** For a request that no node of its partition could run even if it were empty. */
  diagnoseNodeSize(request: PendingRequest): Diagnosis | null;
  /** For a request that the partition's free resources cannot serve. */
  diagnoseShortage(request: PendingRequest): Diagnosis | null;
}

/** Returns, by partition, the leaf queues that exceed their guarantee. */
function groupBorrowers({ leafQueues, settings }: SchedulerState): Map<string, Queue[]> {
  const borrowers = new Map<string, Queue[]>();
  for (const queue of leafQueues) {
    for (const [name, { allocated, guarantee }] of queue.partitions) {
      if (guarantee && !canFit(selectCalculatorResources(settings, allocated), guarantee))
        getOrCreate(borrowers, name, () => []).push(queue);
    }
  }
  return borrowers;
}

export function createCapacityDiagnoser(state: SchedulerState): CapacityDiagnoser {
  const { settings, scheduler } = state;
  const getBorrowers = createLazyGetter(() => groupBorrowers(state));
  const sizesByPartition = new Map<PartitionState, { totals: Amounts[]; idle: Amounts[] }>();
  const getMaximalSizes = (partition: PartitionState) =>
    getOrCreate(sizesByPartition, partition, () => {
      const schedulableNodes = partition.nodes.filter((node) => node.availability === 'schedulable');
      return {
        totals: listMaximalSizes(schedulableNodes.map((node) => selectCalculatorResources(settings, node.total))),
        idle: listMaximalSizes(partition.nodesWithRoom.map((node) => selectCalculatorResources(settings, node.idle))),
      };
    });

  function diagnoseNodeSize({ partition, size }: PendingRequest): Diagnosis | null {
    const { totals } = getMaximalSizes(partition);
    if (state.nodes ? totals.length === 0 : partition.total && isZero(partition.total)) {
      return createDiagnosis('no-node', { code: 'yarn.pending.no-node', partition: partition.name });
    }
    if (!state.nodes || totals.some((total) => canFit(size, total))) return null;
    const largestNode = totals[0] ?? NO_AMOUNTS;
    return createDiagnosis('too-large', {
      code: 'yarn.pending.too-large',
      partition: partition.name,
      requested: size,
      largestNode,
    });
  }

  function diagnoseLentGuarantee({ queue, partition, size, count }: PendingRequest, free: Amounts): Diagnosis | null {
    if (!queue) return null;
    const { guarantee, allocated } = getQueuePartition(queue, partition.name);
    const unused = guarantee && selectCalculatorResources(settings, subtractAmounts(guarantee, allocated));
    if (!unused || !canFit(size, unused)) return null;
    const borrowers = getBorrowers().get(partition.name) ?? [];
    if (borrowers.every((borrower) => borrower === queue)) return null;
    // If the free resources cover the demand within the unused guarantee, the cause is fragmentation.
    if (canFit(minAmounts(scaleAmounts(size, count), unused), free)) return null;
    const isPreemptionEnabled =
      scheduler === 'fair' ? settings.isPreemptionEnabled : borrowers.some((borrower) => borrower.isPreemptable);
    const borrowerPaths =
      borrowers.length > MAX_NAMED_BORROWERS + 1
        ? null
        : borrowers
            .filter((borrower) => borrower !== queue)
            .slice(0, MAX_NAMED_BORROWERS)
            .map(({ path }) => path);
    const diagnosis = createDiagnosis('guarantee-lent', {
      code: 'yarn.pending.guarantee-lent',
      queue: queue.path,
      unused,
      borrowers: borrowerPaths,
      scheduler,
      isPreemptionEnabled,
    });
    return { ...diagnosis, isPreemptionEnabled };
  }

  function diagnoseShortage(request: PendingRequest): Diagnosis | null {
    const { partition, size, app } = request;
    if (!partition.offerable) return null;
    const free = selectCalculatorResources(settings, addAmounts(partition.offerable, partition.held ?? NO_AMOUNTS));
    const hasRoom = state.nodes
      ? getMaximalSizes(partition).idle.some((idle) => canFit(size, idle))
      : canFit(size, free);
    if (hasRoom) {
      const reserved = partition.reserved ?? NO_AMOUNTS;
      if (isZero(subtractAmounts(reserved, app?.reserved ?? NO_AMOUNTS))) return null;
      return createDiagnosis('reserved', {
        code: 'yarn.pending.reserved',
        partition: partition.name,
        reserved: selectCalculatorResources(settings, reserved),
      });
    }
    const figures = { partition: partition.name, free, requested: size };
    return (
      diagnoseLentGuarantee(request, free) ??
      (canFit(size, free)
        ? createDiagnosis('fragmented', { code: 'yarn.pending.fragmented', ...figures })
        : createDiagnosis('partition-full', { code: 'yarn.pending.partition-full', ...figures }))
    );
  }

  return { diagnoseNodeSize, diagnoseShortage };
}
