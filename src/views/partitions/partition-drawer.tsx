import type { ReactNode } from 'react';
import { Section } from '../../components/details.tsx';
import { Banner } from '../../components/states.tsx';
import { capitalizeText, formatCount, formatPartitionName, formatResources } from '../../core/messages/format.ts';
import type { PartitionDetail } from '../../core/queries/partitions/detail.ts';
import { useCluster, useView } from '../../data/views.ts';
import { ViewLink } from '../../features/navigation.tsx';
import { QueryBoundary } from '../../features/query-boundary.tsx';
import { Drawer } from '../../features/query-table/drawer.tsx';
import { ResourceTable } from '../../features/query-table/resource-table.tsx';
import { describeLimitAdvice } from '../../features/summary-text.ts';
import { TrendPanel } from '../../features/trend/trend-panel.tsx';
import { NodeStateList } from './node-state-list.tsx';

function PartitionDetails({ detail }: { detail: PartitionDetail }): ReactNode {
  const { terminology } = useCluster().summary;
  const { name: partition, filterTerm: where, exclusive, nodesToAdd, nodeShape, nodeCount } = detail;
  const limitAdvice = describeLimitAdvice(nodesToAdd, detail.nodesToLiftLimits, terminology);

  return (
    <>
      <p className="text-[0.9375rem]/6 empty:hidden">
        {Boolean(nodesToAdd) &&
          `Add ${formatCount(nodesToAdd ?? 0, terminology.node)} of ${formatResources(nodeShape, terminology)} so that nothing waits for room. `}
        {limitAdvice && `${limitAdvice} `}
        {nodeCount === 0 && `It has no ${terminology.node[0]} in service. `}
        {partition !== '' &&
          exclusive !== null &&
          (exclusive
            ? 'It is exclusive: only work that asks for it runs here.'
            : 'It is not exclusive: work that asks for no partition may borrow what is idle.')}
      </p>
      <div className="flex flex-wrap gap-2">
        <ViewLink view="capacity" params={{ partition }} className="button">
          Capacity
        </ViewLink>
        <ViewLink view="pending" params={{ partition }} className="button">
          Pending
        </ViewLink>
        <ViewLink view="nodes" params={{ where }} className="button">
          {capitalizeText(terminology.node[1])}
        </ViewLink>
      </div>
      <ResourceTable
        label="Figures"
        rows={[
          { label: 'Total', amounts: detail.total },
          { label: 'Allocated', amounts: detail.allocated },
          ...(exclusive === false && partition !== ''
            ? [{ label: '…of which borrowed', amounts: detail.borrowed }]
            : []),
          { label: terminology.reasons.held?.label ?? 'Held', amounts: detail.held },
          { label: 'Available', amounts: detail.idle, rounding: 'down' },
          { label: 'Pending', amounts: detail.pending, rounding: 'up' },
          { label: `…that more ${terminology.node[1]} would satisfy`, amounts: detail.scalable, rounding: 'up' },
          { label: '…that they would not', amounts: detail.blocked, rounding: 'up' },
        ]}
      />
      <Section title={`${capitalizeText(terminology.node[1])} by state`}>
        <NodeStateList groups={detail.nodeStates} where={where} />
      </Section>
      <div className="[&_.grid]:grid-cols-1!">
        <TrendPanel partition={partition} />
      </div>
    </>
  );
}

export function PartitionDrawer({ name }: { name: string }): ReactNode {
  const { terminology, hasTenantList, nodeCount } = useCluster().summary;
  const view = useView('partitionDetail', { partition: name });
  return (
    <Drawer name="partition" kind="Partition" title={formatPartitionName(name)}>
      <QueryBoundary view={view}>
        {(detail) =>
          detail ? (
            <PartitionDetails detail={detail} />
          ) : (
            <Banner tone="neutral">
              {hasTenantList && nodeCount !== null
                ? `This partition is gone: ${terminology.scheduler} lists none of that name now.`
                : `This partition is unknown, since the list of ${(hasTenantList ? terminology.node : terminology.tenant)[1]} could not be read.`}
            </Banner>
          )
        }
      </QueryBoundary>
    </Drawer>
  );
}
