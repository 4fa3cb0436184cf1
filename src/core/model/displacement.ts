import { type Amounts, getAmount } from './amounts.ts';
import type { TaskShape } from './request.ts';

/** Tasks of one size that may start before the requested ones. */
export interface CompetingTasks {
  amounts: Amounts;
  ports: number;
  count: number;
}

/**
 * Returns the most tasks of `shape` that `competitors` can displace, wherever they start: on a node and under a limit
 * alike, taking an amount costs at most that amount divided by the task's, rounded up.
 */
export function countMaxDisplacedTasks(shape: TaskShape, competitors: readonly CompetingTasks[]): number {
  const portCount = shape.ports + shape.fixedPorts.length;
  return competitors.reduce((sum, { amounts, ports, count }) => {
    const ratios = shape.amounts.map((amount, index) => (amount > 0 ? getAmount(amounts, index) / amount : 0));
    return sum + count * Math.ceil(Math.max(...ratios, portCount > 0 ? ports / portCount : 0));
  }, 0);
}
