import { type ReactNode, useDeferredValue, useMemo } from 'react';
import { SegmentedControl } from '../../components/inputs.tsx';
import { Card } from '../../components/layout.tsx';
import { LoadingSkeleton } from '../../components/states.tsx';
import { useLazyModule } from '../../components/use-lazy-module.ts';
import type { TrendPoint } from '../../core/api/status.ts';
import { formatPartitionName } from '../../core/messages/format.ts';
import { isSnapshot } from '../../data/freshness.ts';
import { useTrend } from '../../data/trend.ts';
import { useCluster } from '../../data/views.ts';
import { useViewParams } from '../navigation.tsx';
import { QueryBoundary } from '../query-boundary.tsx';
import { SeriesLegend } from './legend.tsx';
import { hasSample, SERIES, trimToFirstSample } from './series.ts';

const RANGE_OPTIONS = ['1h', '6h', '24h'].map((value) => ({ value, label: value.replace('h', ' h') }));
const DEFAULT_RANGE = '6h';

function TrendCharts({ points }: { points: readonly TrendPoint[] }): ReactNode {
  const [cpuSingular, cpuPlural] = useCluster().summary.terminology.cpu;
  // Deferred, so that rendering yields to user input.
  const visiblePoints = useDeferredValue(useMemo(() => trimToFirstSample(points), [points]));
  const chartModule = useDeferredValue(useLazyModule('trend-chart', () => import('./trend-chart.tsx')));
  if (!chartModule) return <LoadingSkeleton className="h-57" />;
  return (
    <>
      <div className="grid gap-x-6 gap-y-4 md:grid-cols-2">
        {['cpus', 'mem'].map((resource) => (
          <chartModule.TrendChart
            key={resource}
            points={visiblePoints}
            resource={resource}
            cpuSingular={cpuSingular}
            cpuPlural={cpuPlural}
          />
        ))}
      </div>
      <div className="flex flex-wrap justify-between gap-x-4 text-xs text-faint">
        <SeriesLegend series={SERIES} points={visiblePoints} />
        {!visiblePoints.every(hasSample) && <p>A gap is a time with no answer.</p>}
      </div>
    </>
  );
}

/** The recent history of the cluster, or of one tenant or partition. The `range` URL parameter sets the duration. */
export function TrendPanel({ tenant, partition }: { tenant?: string; partition?: string }): ReactNode {
  const cluster = useCluster();
  const { params, pushParams } = useViewParams();
  const range = params.range || DEFAULT_RANGE;
  const scope = tenant === undefined ? { partition } : { tenant };
  const trend = useTrend(cluster.name, isSnapshot(cluster) ? null : { range, points: '120', ...scope });
  if (isSnapshot(cluster)) return null;
  const subject =
    tenant ?? (partition === undefined ? 'the whole cluster' : `partition ${formatPartitionName(partition)}`);
  return (
    <Card
      title={`Trend of ${subject}`}
      actions={
        <SegmentedControl
          label="Time range"
          value={range}
          options={RANGE_OPTIONS}
          onChange={(value) => pushParams({ range: value })}
        />
      }
    >
      <QueryBoundary view={trend}>
        {({ points }) =>
          points.filter(hasSample).length < 2 ? (
            <p className="text-faint">Not enough history yet. Vacancy samples once a minute, and keeps 24 hours.</p>
          ) : (
            <TrendCharts points={points} />
          )
        }
      </QueryBoundary>
    </Card>
  );
}
