import { formatCount, formatResourceName } from '../../messages/format.ts';
import type { Terminology } from '../../messages/terminology.ts';

/** The matrix has columns for the first `displayedCount` of `partitionCount` partitions. */
export function formatMatrixNote(
  resource: string,
  displayedCount: number,
  partitionCount: number,
  terminology: Terminology,
): string {
  const legend = `${formatResourceName(resource, terminology)}. A dash: the ${terminology.tenant[0]} has no share there, or no maximum.`;
  if (displayedCount === partitionCount) return legend;
  return `${legend} These are the first ${displayedCount} of ${formatCount(partitionCount, ['partition', 'partitions'])}; search for others.`;
}
