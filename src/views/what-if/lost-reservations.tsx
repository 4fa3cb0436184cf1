import type { ReactNode } from 'react';
import { capitalizeText } from '../../core/messages/format.ts';
import type { LostResource } from '../../core/queries/what-if/types.ts';
import { useCluster } from '../../data/views.ts';
import { NodeLink } from '../../features/navigation.tsx';
import { ListCard } from '../../features/query-table/list-card.tsx';
import { createAmountColumns, type ListColumn, listResourceNames } from '../../features/query-table/list-columns.ts';
import { type ResultListProps, useFetchFullResult } from './result-list.ts';

export function LostReservations({ result: { lost, rowCounts }, queryParams }: ResultListProps): ReactNode {
  const { terminology } = useCluster().summary;
  const fetchFullResult = useFetchFullResult(queryParams);
  if (lost.length === 0) return null;
  const columns: ListColumn<LostResource>[] = [
    { key: 'kind', label: 'Kind', kind: 'text', getCell: (reservation) => capitalizeText(reservation.kind) },
    {
      key: 'tenant',
      label: capitalizeText(terminology.tenant[0]),
      kind: 'text',
      getCell: (reservation) => reservation.tenant,
    },
    {
      key: 'host',
      label: capitalizeText(terminology.node[0]),
      kind: 'text',
      getCell: (reservation) => reservation.host,
      wrapValue: (host, reservation) => <NodeLink id={reservation.nodeId}>{host}</NodeLink>,
    },
    ...createAmountColumns<LostResource>(
      'total',
      '',
      listResourceNames(lost.map(({ total }) => total)),
      terminology,
      (reservation) => reservation.total,
    ),
    {
      key: 'facts',
      label: 'Details',
      kind: 'text',
      getCell: ({ details }) => details.map(({ label, value }) => `${label}: ${value}`).join('; '),
    },
  ];
  return (
    <ListCard
      title="Volumes and reservations lost"
      fileName="lost"
      columns={columns}
      items={lost}
      fullList={{ count: rowCounts.lost, fetch: async () => (await fetchFullResult()).lost }}
    />
  );
}
