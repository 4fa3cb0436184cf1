import { type Amounts, getAmount, isZero, toFixedPoint } from '../../model/amounts.ts';
import type { Task, TaskList } from '../../model/node.ts';
import { createUnlistedTask } from '../../model/node.ts';
import type { YarnNode } from './parsed-state.ts';
import type { SchedulerState } from './scheduler-state.ts';

/** Far more than a NodeManager runs; a larger reported count is capped. */
const MAX_CONTAINERS_PER_NODE = 2000;

/** Splits `allocated` into `partCount` parts that add up to it, as evenly as multiples of `increment` allow. */
function splitAmounts(allocated: Amounts, partCount: number, increment: Amounts): Amounts[] {
  return Array.from({ length: partCount }, (_, partIndex) =>
    allocated.map((amount, index) => {
      const step = getAmount(increment, index) || toFixedPoint(1);
      const stepCount = Math.floor(amount / step) || 0;
      const remainder = partIndex === partCount - 1 ? amount - stepCount * step || 0 : 0;
      return (Math.floor(stepCount / partCount) + (partIndex < stepCount % partCount ? 1 : 0)) * step + remainder;
    }),
  );
}

function estimateContainers(node: YarnNode, increment: Amounts): Task[] {
  if (isZero(node.allocated)) return [];
  const containerCount = Math.min(MAX_CONTAINERS_PER_NODE, Math.max(1, Math.floor(node.containerCount)));
  return splitAmounts(node.allocated, containerCount, increment).map((amounts, index) => ({
    ...createUnlistedTask(node, amounts),
    id: `${node.id}/${index + 1}`,
    name: { code: 'yarn.detail.container', ordinal: index + 1, host: node.host },
  }));
}

export const listContainers = ({ nodes, settings }: SchedulerState): TaskList => ({
  tasks: (nodes ?? []).flatMap((node) => estimateContainers(node, settings.increment)),
  assumption: { code: 'yarn.note.even-containers' },
});
