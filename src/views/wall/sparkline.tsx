import type { ReactNode } from 'react';
import type { TrendPoint } from '../../core/api/status.ts';
import { getResourceAmount } from '../../features/amount.tsx';
import { SERIES } from '../../features/trend/series.ts';

export const SPARKLINE_SERIES = SERIES.filter(({ key }) => key === 'offerable' || key === 'pending');

/** Plain SVG, so that a wall loads no chart library. The y axis starts at zero, and null values are gaps. */
export function Sparkline({ points, resource }: { points: readonly TrendPoint[]; resource: string }): ReactNode {
  const lines = SPARKLINE_SERIES.map((series) => ({
    ...series,
    values: points.map((point) => getResourceAmount(point[series.key], resource)),
  }));
  const maxValue = Math.max(...lines.flatMap(({ values }) => values.map((value) => value ?? 0))) || 1;
  /** If `isFilled`, each contiguous segment is closed to the x axis at both ends. */
  const buildPath = (values: (number | null)[], isFilled = false): string =>
    values
      .map((value, x) => {
        if (value === null) return '';
        const [isSegmentStart, isSegmentEnd] = [x - 1, x + 1].map(
          (neighborIndex) => typeof values[neighborIndex] !== 'number',
        );
        const command = isSegmentStart ? (isFilled ? `M${x} 1L` : 'M') : 'L';
        return `${command}${x} ${(1 - value / maxValue).toFixed(3)}${isSegmentEnd && isFilled ? 'V1' : 'h0'}`;
      })
      .join('');
  return (
    <div className="relative min-w-0 border-b-[0.06em]">
      <svg
        role="img"
        aria-label="Offerable and pending over the last hours"
        viewBox={`0 0 ${Math.max(1, points.length - 1)} 1`}
        preserveAspectRatio="none"
        className="absolute size-full overflow-visible"
      >
        {lines.map(
          ({ key, color, dash, values }) =>
            !dash && <path key={key} d={buildPath(values, true)} fill={color} opacity={0.14} />,
        )}
        {lines.map(({ key, color, dash, values }) => (
          <path
            key={key}
            d={buildPath(values)}
            fill="none"
            stroke={color}
            strokeLinecap="round"
            strokeLinejoin="round"
            vectorEffect="non-scaling-stroke"
            style={{ strokeWidth: '0.1em', strokeDasharray: dash && '0.3em 0.25em' }}
          />
        ))}
      </svg>
    </div>
  );
}
