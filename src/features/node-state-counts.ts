import type { Summary } from '../core/queries/summary/types.ts';

/** Returns each node state with its count, in descending order of count. */
export const listNodeStateCounts = ({ nodeStates }: Summary): [state: string, count: number][] =>
  Object.entries(nodeStates ?? {}).sort(([, a], [, b]) => b - a);
