import type { ReactNode } from 'react';
import { PRIMARY_RESOURCES } from '../../features/primary-resources.ts';
import { SeriesLegend } from '../../features/trend/legend.tsx';
import { formatTimeOfDay, trimToFirstSample } from '../../features/trend/series.ts';
import { TWO_COLUMN_CLASSES } from './big-number.tsx';
import type { PanelProps } from './panel-props.ts';
import { SPARKLINE_SERIES, Sparkline } from './sparkline.tsx';

export function TrendPanel({ points }: PanelProps): ReactNode {
  const visiblePoints = trimToFirstSample(points ?? []);
  return (
    <div className={`${TWO_COLUMN_CLASSES} h-full grid-rows-[1fr_auto] pt-[0.2em]`}>
      {PRIMARY_RESOURCES.map((resource) => (
        <Sparkline key={resource} points={visiblePoints} resource={resource} />
      ))}
      <div className="col-span-2 flex justify-between pt-[0.3em] text-[0.7em] text-faint">
        <p>Since {formatTimeOfDay(visiblePoints[0]?.at ?? 0)}</p>
        <SeriesLegend series={SPARKLINE_SERIES} points={visiblePoints} />
      </div>
    </div>
  );
}
