import {
  type Amounts,
  addAmounts,
  getAmount,
  maxAmounts,
  minAmounts,
  NO_AMOUNTS,
  scaleAmounts,
} from '../../../model/amounts.ts';
import { canFit } from '../../../model/batch.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import type { Application, Queue } from '../parsed-state.ts';
import { getQueuePartition, listActiveUsers } from '../queues.ts';
import { roundUp, selectCalculatorResources } from '../resource-calculator.ts';
import { type AdmissionContext, UsageIndex } from './admission-context.ts';
import type { PendingRequest } from './requests.ts';

interface AmLimits {
  queueLimit: Amounts;
  userLimit?: Amounts;
}

/** Follows AbstractLeafQueue.activateApplications and FSLeafQueue.computeMaxAMResource. */
function computeAmLimits(context: AdmissionContext, queue: Queue): AmLimits {
  const { state, backlog, partitionTotal, admitted } = context;
  const { partition } = backlog;
  const { amResources, allocated } = getQueuePartition(queue, partition.name);
  if (!amResources?.limitFraction) return { queueLimit: NO_AMOUNTS };
  const { limit, limitFraction } = amResources;
  const { guarantee, maximum } = context.computeQuota(queue);
  const step = state.scheduler === 'fair' ? NO_AMOUNTS : state.settings.minimum;
  const multiplyAndRoundUp = (amounts: Amounts, fraction: number): Amounts =>
    roundUp(roundUp(scaleAmounts(amounts, fraction * (1 - 1e-6)), NO_AMOUNTS), step);

  if (state.scheduler === 'fair') {
    // The limit is a fraction of the fair share, which grows with the cluster up to the queue's maximum.
    const scaledLimit = limit.map(
      (amount, index) =>
        (amount * getAmount(partitionTotal, index)) / (getAmount(partition.total ?? NO_AMOUNTS, index) || 1),
    );
    return { queueLimit: minAmounts(scaledLimit, multiplyAndRoundUp(maximum, limitFraction)) };
  }
  const currentLimit = minAmounts(
    maximum,
    addAmounts(addAmounts(context.getHeadroom(queue), admitted.get(queue)), allocated),
  );
  const { factor = 1, minimumPercent = 100 } = queue.userLimitSettings ?? {};
  const userFraction =
    factor < 0 ? 1 : factor * Math.max(minimumPercent / 100, 1 / Math.max(1, listActiveUsers(queue).length));
  return {
    queueLimit: multiplyAndRoundUp(
      partition.name === '' ? maxAmounts(guarantee, currentLimit) : guarantee,
      limitFraction,
    ),
    userLimit: multiplyAndRoundUp(guarantee, limitFraction * userFraction),
  };
}

/**
 * Returns a function that activates a request's application if the AM resource limits admit its ApplicationMaster, and
 * returns whether the application is then active.
 */
export function createAppActivator(context: AdmissionContext): (request: PendingRequest, queue: Queue) => boolean {
  const { settings } = context.state;
  const partitionName = context.backlog.partition.name;
  const limitsByQueue = new Map<Queue, AmLimits>();
  const addedAmUsage = new UsageIndex();
  /** A request stands for its applications if they are not listed. */
  const activated = new Set<Application | PendingRequest>();

  return (request, queue) => {
    const { app, user, size, count } = request;
    if (activated.has(app ?? request)) return true;
    if (!context.hasGrown || (app?.isUnmanaged && partitionName !== '')) return false;
    const amSize = app
      ? selectCalculatorResources(settings, app.isUnmanaged ? settings.minimum : size)
      : scaleAmounts(size, count);
    const isWithinLimit = (limit: Amounts, added: Amounts, used = NO_AMOUNTS): boolean =>
      canFit(selectCalculatorResources(settings, addAmounts(addAmounts(used, added), amSize)), limit);
    const { queueLimit, userLimit } = getOrCreate(limitsByQueue, queue, () => computeAmLimits(context, queue));
    const queueUsed = getQueuePartition(queue, partitionName).amResources?.used;
    if (!isWithinLimit(queueLimit, addedAmUsage.get(queue), queueUsed)) return false;
    if (user !== null) {
      const userUsed = queue.users.get(user)?.amUsed.get(partitionName);
      if (userLimit && !isWithinLimit(userLimit, addedAmUsage.get(queue, user), userUsed)) return false;
      addedAmUsage.add(amSize, queue, user);
    }
    addedAmUsage.add(amSize, queue);
    activated.add(app ?? request);
    return true;
  };
}
