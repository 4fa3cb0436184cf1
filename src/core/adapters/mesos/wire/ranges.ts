/** Inclusive ranges, sorted and disjoint. */
export type Ranges = readonly (readonly [first: number, last: number])[];

export const NO_RANGES: Ranges = Object.freeze([]);

export function mergeRanges(ranges: Ranges): Ranges {
  const result: [number, number][] = [];
  for (const [first, last] of ranges.length > 1 ? ranges.toSorted((a, b) => a[0] - b[0]) : ranges) {
    const previous = result.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else if (first <= last) result.push([first, last]);
  }
  return result;
}

/** Parses "[31000-31005, 31007-31007]". Old masters list ranges unsorted and with duplicates. */
export function parseRanges(text: unknown): Ranges {
  if (typeof text !== 'string') return NO_RANGES;
  const ranges: [number, number][] = [];
  for (const part of text.slice(1, -1).split(',')) {
    const dashIndex = part.indexOf('-');
    const range: [number, number] = [Number(part.slice(0, dashIndex)), Number(part.slice(dashIndex + 1))];
    if (dashIndex > 0 && range[0] <= range[1]) ranges.push(range);
  }
  return mergeRanges(ranges);
}

export function subtractRanges(ranges: Ranges, excluded: Ranges): Ranges {
  if (excluded.length === 0) return ranges;
  const remaining: [number, number][] = [];
  let excludedIndex = 0;
  for (const [first, last] of ranges) {
    let start = first;
    for (
      let excludedRange = excluded[excludedIndex];
      excludedRange && excludedRange[0] <= last;
      excludedRange = excluded[++excludedIndex]
    ) {
      if (excludedRange[0] > start) remaining.push([start, excludedRange[0] - 1]);
      start = Math.max(start, excludedRange[1] + 1);
      if (excludedRange[1] > last) break;
    }
    if (start <= last) remaining.push([start, last]);
  }
  return remaining;
}

export const countRangeValues = (ranges: Ranges): number =>
  ranges.reduce((size, [first, last]) => size + last - first + 1, 0);

export const hasRangeValue = (ranges: Ranges, value: number): boolean =>
  ranges.some(([first, last]) => first <= value && value <= last);

export const formatRanges = (ranges: Ranges): string =>
  ranges.map(([first, last]) => (first === last ? String(first) : `${first}-${last}`)).join(', ');
