import type { ReactNode } from 'react';
import { PageHeading } from '../../components/layout.tsx';
import { formatCount, formatCpuAndMemory, formatNumber } from '../../core/messages/format.ts';
import type { PluralForms } from '../../core/messages/terminology.ts';
import type { PartitionOverview } from '../../core/queries/partitions/overview.ts';
import { useCluster } from '../../data/views.ts';
import { useViewParams, ViewLink } from '../../features/navigation.tsx';

const PARTITION_NOUN: PluralForms = ['partition', 'partitions'];

export function PartitionsHeading({
  overview: { partitionCount, pendingPartitionCount, total, idle, pending, nodesToAdd, isNodesToAddLowerBound },
}: {
  overview: PartitionOverview;
}): ReactNode {
  const { terminology } = useCluster().summary;
  const { where } = useViewParams().params;
  if (partitionCount === 0)
    return (
      <PageHeading
        title={
          where ? `No partition has such a ${terminology.node[0]}` : `${terminology.scheduler} lists no partitions`
        }
      />
    );
  return (
    <PageHeading
      title={`${formatCount(partitionCount, PARTITION_NOUN)} ${partitionCount === 1 ? 'holds' : 'hold'} ${formatCpuAndMemory(total, terminology)}${where ? ' within the filter' : ''}`}
    >
      {formatCpuAndMemory(idle, terminology, 'down')} are available{partitionCount > 1 && ' between them'}.{' '}
      {pendingPartitionCount ? (
        <>
          <ViewLink view="pending" params={{ where, group: 'partition' }} className="link underline">
            Demand waits in {formatCount(pendingPartitionCount, PARTITION_NOUN)}
          </ViewLink>
          {nodesToAdd
            ? `, and needs ${isNodesToAddLowerBound ? 'at least ' : ''}${formatNumber(nodesToAdd)} more ${terminology.node[nodesToAdd === 1 ? 0 : 1]}.`
            : '.'}
        </>
      ) : pendingPartitionCount === null ? (
        'Pending demand is not reported.'
      ) : (
        !Object.values(pending ?? {}).some(Boolean) && 'Nothing waits.'
      )}
    </PageHeading>
  );
}
