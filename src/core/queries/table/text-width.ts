import type { Cell } from './types.ts';

/** Returns the width of `cell` in average characters of a proportional font. */
export function estimateTextWidth(cell: NonNullable<Cell>): number {
  // The factor allows for thousands separators.
  if (typeof cell === 'number') return String(cell).length * 1.15;
  const text = typeof cell === 'string' ? cell : cell.join(', ');
  const wideCount = text.match(/[mwA-Z@%]/g)?.length ?? 0;
  const narrowCount = text.match(/[ijlftr .,:/]/g)?.length ?? 0;
  return text.length + 0.5 * wideCount - 0.45 * narrowCount;
}
