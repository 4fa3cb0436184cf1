import { type ReactNode, useDeferredValue } from 'react';
import { Card } from '../../components/layout.tsx';
import { useLazyModule } from '../../components/use-lazy-module.ts';
import { formatNumber } from '../../core/messages/format.ts';
import type { PartitionOverview } from '../../core/queries/partitions/overview.ts';
import { useCluster } from '../../data/views.ts';
import { Legend } from '../../features/capacity-bar.tsx';
import { PRIMARY_RESOURCES } from '../../features/primary-resources.ts';
import { getChartHeight } from './chart-size.ts';

export function PartitionCharts({
  overview: { chartPartitions, partitionCount },
}: {
  overview: PartitionOverview;
}): ReactNode {
  const { terminology } = useCluster().summary;
  // Deferred, so that rendering the charts does not block input.
  const chartModule = useDeferredValue(useLazyModule('partition-chart', () => import('./chart.tsx')));
  const partitions = useDeferredValue(chartPartitions);
  const legend = [
    { fill: 'allocated', label: 'Allocated' },
    { fill: 'withheld', label: terminology.reasons.held?.label ?? 'Held' },
    { fill: 'idle', label: 'Available' },
  ] as const;
  return (
    <Card
      title={
        partitionCount > chartPartitions.length
          ? `The ${chartPartitions.length} of ${formatNumber(partitionCount)} that most need attention`
          : 'Capacity of each partition'
      }
      actions={
        <>
          <Legend items={legend} />
          <span className="ml-1 flex items-center gap-1.5 text-xs text-faint">
            <span aria-hidden className="h-1 w-4 bg-withheld" />
            Pending
          </span>
        </>
      }
    >
      <div aria-busy={!chartModule} className="grid gap-x-8 gap-y-4 lg:grid-cols-2">
        {PRIMARY_RESOURCES.map((resource) =>
          chartModule ? (
            <chartModule.PartitionChart
              key={resource}
              partitions={partitions}
              resource={resource}
              terminology={terminology}
            />
          ) : (
            <div
              key={resource}
              className="rounded-xl bg-sunken"
              style={{ height: getChartHeight(chartPartitions.length) + 16 }}
            />
          ),
        )}
      </div>
    </Card>
  );
}
