import type { ReactNode } from 'react';
import { Card } from '../../components/layout.tsx';
import {
  formatCount,
  formatCpuAndMemory,
  formatNumber,
  formatPartitionName,
  formatResources,
} from '../../core/messages/format.ts';
import type { Resources } from '../../core/model/amounts.ts';
import type { PendingOverview } from '../../core/queries/pending/overview.ts';
import { useCluster } from '../../data/views.ts';
import { Swatch } from '../../features/capacity-bar.tsx';
import { ViewLink } from '../../features/navigation.tsx';
import { describeLimitAdvice } from '../../features/summary-text.ts';
import { listDemandParts } from './demand-parts.ts';

const hasAnyAmount = (amount: Resources | null): boolean => Object.values(amount ?? {}).some(Boolean);

export function ScalingAdvice({ overview }: { overview: PendingOverview }): ReactNode {
  const { terminology, features } = useCluster().summary;
  const { scalable, advice, omittedAdviceCount, isSettled } = overview;
  const nodesNoun = terminology.node[1];
  return (
    <Card title={`Would more ${nodesNoun} help?`}>
      {scalable === null || !isSettled ? (
        <p className="text-faint">
          {isSettled
            ? 'That cannot be told from what the scheduler reports.'
            : `No advice while ${nodesNoun} are still returning after a failover.`}
        </p>
      ) : (
        <dl className="flex flex-col gap-3">
          {listDemandParts(overview, terminology).map(({ fill, label, amount }) => (
            <div key={fill}>
              <dt className="flex items-center gap-1.5 text-xs text-faint">
                <Swatch fill={fill} />
                {label}
              </dt>
              <dd className="text-lg font-semibold tracking-tight">
                {hasAnyAmount(amount) ? formatCpuAndMemory(amount, terminology, 'up') : 'Nothing'}
              </dd>
            </div>
          ))}
        </dl>
      )}
      {advice.length > 0 && (
        <ul className="mt-4 flex flex-col gap-2 border-t pt-3">
          {advice.map(({ partition, nodesToAdd, nodesToLiftLimits, nodeShape }) => (
            <li key={partition} className="wrap-anywhere">
              <span className={`font-semibold ${nodesToAdd ? 'text-offerable-ink' : ''}`}>
                {nodesToAdd === null
                  ? `An unknown number of ${nodesNoun} to add`
                  : `Add ${nodesToAdd === 0 ? `no ${nodesNoun}` : formatCount(nodesToAdd, terminology.node)}`}
              </span>
              {features.hasPartitions && (
                <>
                  {' to '}
                  <ViewLink view="partitions" params={{ partition }} className="link underline">
                    {formatPartitionName(partition)}
                  </ViewLink>
                </>
              )}
              <p className="text-xs text-faint">
                {nodeShape === null && `How many depends on their size; it has no ${terminology.node[0]} to go by.`}
                {nodeShape && nodesToAdd === null && `The size of the waiting ${terminology.task[1]} is not shown.`}
                {nodeShape && Boolean(nodesToAdd) && `${formatResources(nodeShape, terminology)} each. `}
                {describeLimitAdvice(nodesToAdd, nodesToLiftLimits, terminology)}
              </p>
            </li>
          ))}
          {omittedAdviceCount > 0 && (
            <li>
              <ViewLink view="partitions" params={{ sort: '-add' }}>
                All {formatNumber(advice.length + omittedAdviceCount)} partitions with such demand
              </ViewLink>
            </li>
          )}
        </ul>
      )}
    </Card>
  );
}
