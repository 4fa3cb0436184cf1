import type { ReactNode } from 'react';
import { Card } from '../../components/layout.tsx';
import type { PartitionOverview } from '../../core/queries/partitions/overview.ts';
import { useCluster } from '../../data/views.ts';
import { Amount } from '../../features/amount.tsx';
import { PRIMARY_RESOURCES } from '../../features/primary-resources.ts';

export function ClusterTotals({ overview }: { overview: PartitionOverview }): ReactNode {
  const { terminology } = useCluster().summary;
  const { reportedTotals } = overview;
  const sources = [
    { label: 'All partitions', figures: overview },
    ...(reportedTotals ? [{ label: `${terminology.scheduler}'s own metrics`, figures: reportedTotals }] : []),
  ];
  return (
    <Card title="The true total">
      <table className="w-full text-right text-[0.8125rem]">
        <thead className="text-xs text-faint">
          <tr>
            <td />
            {sources.map(({ label }) => (
              <th key={label} scope="col" className="pb-1.5 pl-3 font-medium">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(
            [
              ['Total', 'total'],
              ['Available', 'idle'],
              ['Pending', 'pending'],
            ] as const
          ).map(([label, figure]) => (
            <tr key={figure} className="border-t">
              <th scope="row" className="py-2 text-left font-normal text-soft">
                {label}
              </th>
              {sources.map(({ label: source, figures }, index) => (
                <td key={source} className={`py-1 pl-3 ${index === 0 ? 'font-semibold' : 'text-soft'}`}>
                  <span className="flex flex-wrap justify-end gap-x-3">
                    {(figures[figure] ? PRIMARY_RESOURCES : ['mem']).map((resource) => (
                      <Amount
                        key={resource}
                        resources={figures[figure]}
                        resource={resource}
                        unknownText="not reported"
                        rounding={figure === 'idle' ? 'down' : figure === 'pending' ? 'up' : 'nearest'}
                      />
                    ))}
                  </span>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
