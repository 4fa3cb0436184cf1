import { type Amounts, scaleAmounts } from '../../../model/amounts.ts';
import { listQueueAndAncestors } from '../queues.ts';
import { countFitsInLimit } from '../resource-calculator.ts';
import type { SchedulerState } from '../scheduler-state.ts';
import { createAdmissionContext } from './admission-context.ts';
import { createAppActivator } from './am-admission.ts';
import type { Backlog } from './backlog.ts';
import { createUserLimitCounter } from './user-admission.ts';

/**
 * Admits the backlog's requests in order, as the limits would if the partition grew by `growth` and every container had
 * room. Returns how many of `maxCounts[i]` containers of each request are admitted. Percentage limits grow too.
 */
export function listAdmittedCounts(
  state: SchedulerState,
  backlog: Backlog,
  growth: Amounts,
  maxCounts: readonly number[],
): number[] {
  const context = createAdmissionContext(state, backlog, growth);
  const activateApp = createAppActivator(context);
  const countUnderUserLimit = createUserLimitCounter(context);
  return backlog.requests.map((request, index) => {
    const { queue, size, user, admissionLimit } = request;
    const maxCount = maxCounts[index] as number;
    if (!queue || maxCount === 0) return maxCount;
    if (admissionLimit === 'application-count' || (admissionLimit && !activateApp(request, queue))) return 0;
    const countUnderMaximums = Math.min(maxCount, countFitsInLimit(context.getHeadroom(queue), size));
    const count = countUnderUserLimit(request, queue, countUnderMaximums);
    const amounts = scaleAmounts(size, count);
    for (const owner of listQueueAndAncestors(queue)) context.admitted.add(amounts, owner);
    if (user !== null) context.admitted.add(amounts, queue, user);
    return count;
  });
}
