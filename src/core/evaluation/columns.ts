/** Per-node values as flat arrays, for the loops that read them once for each cell of a size grid. */
import { getAmount } from '../model/amounts.ts';
import type { NodeAvailability } from '../model/policy.ts';
import type { EvaluationContext } from './context.ts';
import type { CacheSlot } from './result-cache.ts';

const PARTITION_COLUMN: CacheSlot<readonly string[]> = { maxEntries: 1 };
const ALLOCATABLE_COLUMNS: CacheSlot<Float64Array> = { maxEntries: 8 };

export const getPartitionColumn = ({ nodes, cache }: EvaluationContext): readonly string[] =>
  cache.memoize(PARTITION_COLUMN, '', () => nodes.map((node) => node.partition));

export function getAllocatableColumn(
  { availabilities, cache }: EvaluationContext,
  resourceIndex: number,
): Float64Array {
  return cache.memoize(ALLOCATABLE_COLUMNS, String(resourceIndex), () => {
    const column = new Float64Array(availabilities.length);
    for (let index = 0; index < column.length; index++) {
      column[index] = getAmount((availabilities[index] as NodeAvailability).allocatable, resourceIndex);
    }
    return column;
  });
}
