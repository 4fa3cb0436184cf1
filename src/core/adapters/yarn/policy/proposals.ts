import {
  type Amounts,
  addAmounts,
  clampAmounts,
  getDominantShare,
  isZero,
  maxAmounts,
  NO_AMOUNTS,
  scaleAmounts,
} from '../../../model/amounts.ts';
import { canFit } from '../../../model/batch.ts';
import type { QueueMaximumChange, UserLimitChange } from '../../../model/codes/yarn.ts';
import type { RemedyProposal } from '../../../model/policy.ts';
import type { Queue } from '../parsed-state.ts';
import type { PartitionState } from '../partition-state.ts';
import { canAccessPartition, getQueuePartition, listQueueAndAncestors } from '../queues.ts';
import { scaleAndFloorAmounts, selectCalculatorResources } from '../resource-calculator.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { listQueueMaximums } from './quotas.ts';
import type { ResolvedRequester } from './requester.ts';
import { createUserLimitCalculator } from './user-limit.ts';

interface ConfigurationChange extends Omit<RemedyProposal<never>, 'cluster'> {
  /** Returns the fields of `queue` that the change replaces. */
  getOverrides(queue: Queue): Partial<Queue>;
}

/** Works from root downwards, since a maximum in percent is a fraction of the parent's and rises with it. */
function proposeMaximumChange(
  state: SchedulerState,
  leaf: Queue,
  partition: PartitionState,
  requested: Amounts,
): ConfigurationChange | null {
  const { settings, scheduler } = state;
  const total = partition.total ?? NO_AMOUNTS;
  const usageByQueue = new Map(listQueueMaximums(state, leaf, partition).map(({ queue, used }) => [queue, used]));
  const newMaximums = new Map<Queue, Amounts>();
  /** The deepest queue first. */
  const changes: QueueMaximumChange[] = [];
  let parentMaximum = total;
  let deepestRaisedMaximum = total;
  for (const queue of listQueueAndAncestors(leaf).reverse()) {
    const { maximum, maximumSetting } = getQueuePartition(queue, partition.name);
    const { absolute, fraction } = maximumSetting;
    const current =
      !absolute && changes.length > 0
        ? scaleAndFloorAmounts(parentMaximum, fraction)
        : clampAmounts(parentMaximum, absolute ?? maximum ?? total);
    const used = usageByQueue.get(queue);
    const required = clampAmounts(
      selectCalculatorResources(settings, used ? addAmounts(used, requested) : NO_AMOUNTS),
      parentMaximum,
    );
    let newMaximum = current;
    if (!canFit(required, current)) {
      if (absolute) {
        changes.unshift({ queue: queue.path, amounts: maxAmounts(clampAmounts(total, absolute), required) });
        newMaximum = maxAmounts(current, required);
      } else {
        const percent = Math.min(100, Math.ceil(getDominantShare(required, parentMaximum) * 100 - 1e-9));
        changes.unshift({ queue: queue.path, percent });
        newMaximum = scaleAndFloorAmounts(parentMaximum, percent / 100);
      }
      deepestRaisedMaximum = newMaximum;
    }
    if (changes.length > 0) newMaximums.set(queue, newMaximum);
    parentMaximum = newMaximum;
  }
  const [deepestPath, ...ancestors] = changes.map(({ queue }) => queue);
  if (deepestPath === undefined) return null;
  return {
    kind: 'raise-maximum',
    message: {
      code: 'yarn.remedy.raise-maximum',
      queue: deepestPath,
      maximum: selectCalculatorResources(settings, deepestRaisedMaximum),
      ancestors,
    },
    detail: { code: 'yarn.remedy.raise-maximum.detail', scheduler, partition: partition.name, changes },
    getOverrides(queue) {
      const maximum = newMaximums.get(queue);
      if (!maximum) return {};
      const updated = { ...getQueuePartition(queue, partition.name), maximum };
      return { partitions: new Map(queue.partitions).set(partition.name, updated) };
    },
  };
}

function proposeUserLimitChange(
  state: SchedulerState,
  { queue, partition, user }: { queue: Queue; partition: PartitionState; user: string | null },
  shape: Amounts,
  count: number,
): ConfigurationChange | null {
  const { settings } = state;
  const current = queue.userLimitSettings;
  if (!current) return null;
  const projectWithFactor = (factor: number) => {
    const changedQueue = { ...queue, userLimitSettings: { ...current, factor } };
    return createUserLimitCalculator(state, changedQueue, partition, false)?.projectStatus(user, shape);
  };
  const projection = projectWithFactor(current.factor);
  if (!projection || projection.containerCount >= count) return null;
  const total = selectCalculatorResources(settings, partition.total ?? NO_AMOUNTS);
  const guarantee = selectCalculatorResources(
    settings,
    getQueuePartition(queue, partition.name).guarantee ?? NO_AMOUNTS,
  );
  const isFactorIgnored = current.factor < 0 || (isZero(guarantee) && current.allowsMaximumWithoutGuarantee);
  if (isFactorIgnored && !projection.isShared) return null;

  const requiredShare = Math.min(1, getDominantShare(addAmounts(projection.used, scaleAmounts(shape, count)), total));
  const guaranteedShare = getDominantShare(maxAmounts(guarantee, settings.minimum), total);
  const requiredFactor = Math.ceil((requiredShare / guaranteedShare) * 10) / 10;
  const factor = current.factor < 0 ? current.factor : Math.max(current.factor, requiredFactor);
  // With a higher factor, the share among the active users may become the binding limit.
  const raised = projectWithFactor(factor);
  const isShareBinding = !!raised?.isShared && raised.containerCount < count && current.minimumPercent < 100;
  const changes: UserLimitChange[] = [];
  if (factor > current.factor) changes.push({ property: 'user-limit-factor', value: factor });
  if (isShareBinding) changes.push({ property: 'minimum-user-limit-percent', value: 100 });
  if (changes.length === 0) return null;
  const userLimitSettings = { ...current, factor, minimumPercent: isShareBinding ? 100 : current.minimumPercent };
  return {
    kind: 'raise-user-limit',
    message: { code: 'yarn.remedy.raise-user-limit', queue: queue.path, changes },
    detail: { code: 'yarn.remedy.raise-user-limit.detail', queue: queue.path, changes, limit: projection.limit },
    getOverrides: (other) => (other === queue ? { userLimitSettings } : {}),
  };
}

function proposeSubmissionChange(leaf: Queue): ConfigurationChange {
  const changedQueues = new Set(listQueueAndAncestors(leaf));
  if (leaf.isStopped) {
    return {
      kind: 'start-queue',
      message: { code: 'yarn.remedy.start-queue', queue: leaf.path },
      detail: { code: 'yarn.remedy.start-queue.detail', queue: leaf.path },
      getOverrides: (queue) => (changedQueues.has(queue) ? { isStopped: false } : {}),
    };
  }
  const noLimits = { maxApps: Number.POSITIVE_INFINITY, maxRunningApps: Number.POSITIVE_INFINITY };
  return {
    kind: 'raise-application-count',
    message: { code: 'yarn.remedy.raise-application-count', queue: leaf.path },
    detail: { code: 'yarn.remedy.raise-application-count.detail' },
    getOverrides: (queue) => (changedQueues.has(queue) ? noLimits : {}),
  };
}

const combineChanges = (first: ConfigurationChange, second: ConfigurationChange): ConfigurationChange => ({
  kind: 'raise-limits',
  message: { code: 'yarn.remedy.combined', first: { message: first.message }, second: { message: second.message } },
  detail: { code: 'yarn.remedy.combined.detail', first: { message: first.detail }, second: { message: second.detail } },
  getOverrides: (queue) => ({ ...first.getOverrides(queue), ...second.getOverrides(queue) }),
});

/** Returns the changes of queue settings that might admit `count` containers of `roundedShape`. */
export function listConfigurationChanges(
  state: SchedulerState,
  { queue, partition, user, submissionBlock }: ResolvedRequester,
  roundedShape: Amounts,
  count: number,
): ConfigurationChange[] {
  if (!queue || !partition || !canAccessPartition(queue, partition.name)) return [];
  if (submissionBlock) return [proposeSubmissionChange(queue)];
  const shape = selectCalculatorResources(state.settings, roundedShape);
  const maximumChange = proposeMaximumChange(state, queue, partition, scaleAmounts(shape, count));
  const userLimitChange = proposeUserLimitChange(state, { queue, partition, user }, shape, count);
  const combinedChange = maximumChange && userLimitChange && combineChanges(maximumChange, userLimitChange);
  return [maximumChange, userLimitChange, combinedChange].filter((change) => change !== null);
}
