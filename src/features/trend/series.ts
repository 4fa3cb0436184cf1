import type { TrendPoint } from '../../core/api/status.ts';

export const SERIES = [
  { key: 'total', color: 'var(--color-faint)', dash: '1 4' },
  { key: 'allocated', color: 'var(--color-allocated)', dash: undefined },
  { key: 'offerable', color: 'var(--color-offerable)', dash: undefined },
  { key: 'pending', color: 'var(--color-withheld)', dash: '6 4' },
] as const;

/** Formats epoch milliseconds as "14:05" in the local time zone. */
export const formatTimeOfDay = (epochMs: number): string => new Date(epochMs).toTimeString().slice(0, 5);

export const hasSample = (point: TrendPoint): boolean => SERIES.some(({ key }) => point[key]);

/** Drops the points before the first sample, which would otherwise look like an outage. */
export function trimToFirstSample(points: readonly TrendPoint[]): TrendPoint[] {
  const firstIndex = points.findIndex(hasSample);
  return firstIndex < 0 ? [] : points.slice(firstIndex);
}
