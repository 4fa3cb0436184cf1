import type { ReactNode } from 'react';
import { DetailList } from '../../components/details.tsx';
import { Badge, Card } from '../../components/layout.tsx';
import { formatPartitionName, formatResourceName, formatResources } from '../../core/messages/format.ts';
import { DEFAULT_PARTITION_ALIAS, formatFilterTerm } from '../../core/model/filter-term.ts';
import type { NodeDetail } from '../../core/queries/nodes/detail.ts';
import { useCluster } from '../../data/views.ts';
import { Amount } from '../../features/amount.tsx';
import { CapacityBar, Legend } from '../../features/capacity-bar.tsx';
import { ViewLink } from '../../features/navigation.tsx';
import { ToneBadge } from '../../features/query-table/cell.tsx';
import { type ResourceRow, ResourceTable } from '../../features/query-table/resource-table.tsx';

export function NodeCapacity({ node }: { node: NodeDetail }): ReactNode {
  const { terminology } = useCluster().summary;
  const rows: ResourceRow[] = [
    { label: 'Total', amounts: node.total },
    { label: 'Allocated', amounts: node.allocated },
    { label: terminology.reasons.held?.label ?? 'Held', amounts: node.held },
    { label: 'Idle', amounts: node.idle, rounding: 'down' },
    { label: 'Offerable', amounts: node.offerable, rounding: 'down' },
  ];
  return (
    <Card title="Capacity" actions={<Legend />}>
      <div className="mb-5 grid grid-cols-[auto_1fr_auto] items-center gap-x-4 gap-y-2.5">
        {Object.keys(node.total).map((resource) => (
          <div key={resource} className="contents">
            <span className="text-soft">{formatResourceName(resource, terminology)}</span>
            <CapacityBar amounts={node} resource={resource} className="h-3.5" />
            <span className="text-right font-medium">
              <Amount resources={node.total} resource={resource} isUnitOmitted />
            </span>
          </div>
        ))}
      </div>
      <ResourceTable label="Figures" rows={rows} />
    </Card>
  );
}

export function NodeAttributes({ node }: { node: NodeDetail }): ReactNode {
  const { features } = useCluster().summary;
  const renderFilterLink = (term: string, text: string | undefined): ReactNode => (
    <ViewLink view="nodes" params={{ where: term }}>
      {text || '(empty)'}
    </ViewLink>
  );
  const partitionTerm = formatFilterTerm('partition', '=', node.partition || DEFAULT_PARTITION_ALIAS);
  return (
    <Card title="Attributes and state">
      <DetailList
        fields={[
          { label: 'State', value: <ToneBadge tone={node.tone}>{node.state}</ToneBadge> },
          ...(features.hasPartitions
            ? [
                {
                  label: 'Partition',
                  value: renderFilterLink(partitionTerm, formatPartitionName(node.partition)),
                },
              ]
            : []),
          ...node.attributes.map(({ name, values: [firstValue, ...otherValues], term }) => ({
            label: name,
            value: (
              <>
                {renderFilterLink(term, firstValue)}
                {otherValues.map((value) => `, ${value}`)}
              </>
            ),
          })),
          { label: 'ID', value: node.id },
          ...node.details,
        ]}
      />
    </Card>
  );
}

export function NodeReservations({ reservedResources }: Pick<NodeDetail, 'reservedResources'>): ReactNode {
  const { terminology } = useCluster().summary;
  if (reservedResources.length === 0) return null;
  return (
    <Card title="Reservations and volumes">
      <ul className="grid gap-3 md:grid-cols-2 xl:grid-cols-3">
        {reservedResources.map(({ kind, tenant, total, idle, details }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: they have no id, and keep their order.
          <li key={index} className="rounded-lg border p-3">
            <p className="mb-2 flex items-center justify-between gap-2 font-medium wrap-anywhere">
              <ViewLink view="tenants" params={{ tenant }}>
                {tenant}
              </ViewLink>
              <Badge>{kind}</Badge>
            </p>
            <DetailList
              fields={[
                ...(Object.values(total).some(Boolean)
                  ? [
                      { label: 'Amount', value: formatResources(total, terminology) },
                      { label: 'Idle', value: formatResources(idle, terminology, 'down') },
                    ]
                  : []),
                ...details,
              ]}
            />
          </li>
        ))}
      </ul>
    </Card>
  );
}
