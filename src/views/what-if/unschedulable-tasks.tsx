import type { ReactNode } from 'react';
import { capitalizeText, formatPartitionName } from '../../core/messages/format.ts';
import type { UnschedulableGroup } from '../../core/queries/what-if/types.ts';
import { useCluster } from '../../data/views.ts';
import { ListCard } from '../../features/query-table/list-card.tsx';
import { createAmountColumns, type ListColumn, listResourceNames } from '../../features/query-table/list-columns.ts';
import { type ResultListProps, useFetchFullResult } from './result-list.ts';

export function UnschedulableTasks({ result: { unschedulable, rowCounts }, queryParams }: ResultListProps): ReactNode {
  const { terminology, partitionCount } = useCluster().summary;
  const fetchFullResult = useFetchFullResult(queryParams);
  if (unschedulable.length === 0) return null;
  const columns: ListColumn<UnschedulableGroup>[] = [
    { key: 'name', label: 'For example', kind: 'text', getCell: (group) => group.name },
    { key: 'client', label: 'Run by', kind: 'text', getCell: (group) => group.client },
    { key: 'tenant', label: capitalizeText(terminology.tenant[0]), kind: 'text', getCell: (group) => group.tenant },
    {
      key: 'partition',
      label: 'Partition',
      kind: 'text',
      isExportOnly: partitionCount < 2,
      getCell: (group) => formatPartitionName(group.partition),
    },
    {
      key: 'tasks',
      label: capitalizeText(terminology.task[1]),
      kind: 'number',
      tone: 'withheld',
      getCell: (group) => group.taskCount,
    },
    ...createAmountColumns<UnschedulableGroup>(
      'each',
      'Each',
      listResourceNames(unschedulable.map(({ shape }) => shape)),
      terminology,
      (group) => group.shape,
    ),
    { key: 'why', label: 'Why', kind: 'text', getCell: (group) => capitalizeText(group.cause) },
  ];
  return (
    <ListCard
      title={`${capitalizeText(terminology.task[1])} that cannot be rescheduled`}
      fileName="nowhere-to-go"
      columns={columns}
      items={unschedulable}
      fullList={{ count: rowCounts.unschedulable, fetch: async () => (await fetchFullResult()).unschedulable }}
    />
  );
}
