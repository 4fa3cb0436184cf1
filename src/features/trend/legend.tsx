import type { ReactNode } from 'react';
import type { TrendPoint } from '../../core/api/status.ts';
import type { SERIES } from './series.ts';

interface SeriesLegendProps {
  series: readonly (typeof SERIES)[number][];
  /** A series without a value in any of these points is omitted. */
  points: readonly TrendPoint[];
}

/** Inherits the font size. */
export const SeriesLegend = ({ series, points }: SeriesLegendProps): ReactNode => (
  <ul aria-label="Legend" className="flex flex-wrap gap-x-[1.3em]">
    {series
      .filter(({ key }) => points.some((point) => point[key]))
      .map(({ key, color, dash }) => (
        <li key={key} className="flex items-center gap-[0.5em]">
          <svg aria-hidden="true" viewBox="0 0 18 4" className="w-[1.5em]">
            <path d="M1 2H17" stroke={color} strokeWidth="2" strokeDasharray={dash} strokeLinecap="round" />
          </svg>
          {key}
        </li>
      ))}
  </ul>
);
