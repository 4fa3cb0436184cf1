import type { ReactNode } from 'react';
import { DetailList, Section } from '../../components/details.tsx';
import { Banner } from '../../components/states.tsx';
import {
  capitalizeText,
  formatCpuAndMemory,
  formatNumber,
  formatPartitionName,
  formatResources,
} from '../../core/messages/format.ts';
import type { TenantDetail } from '../../core/queries/tenants/detail.ts';
import { pickParams } from '../../data/params.ts';
import { useCluster, useView } from '../../data/views.ts';
import { useViewParams, ViewLink } from '../../features/navigation.tsx';
import { QueryBoundary } from '../../features/query-boundary.tsx';
import { Drawer } from '../../features/query-table/drawer.tsx';
import { ResourceTable } from '../../features/query-table/resource-table.tsx';
import { TrendPanel } from '../../features/trend/trend-panel.tsx';

function TenantClients({ tenant: { name, clients, clientCount } }: { tenant: TenantDetail }): ReactNode {
  const { terminology } = useCluster().summary;
  const { where } = useViewParams().params;
  const [clientNoun, pluralClientNoun] = terminology.client;
  if (!clients?.length) {
    return (
      <p className="text-faint">
        {clients
          ? `No ${clientNoun} is in this ${terminology.tenant[0]}.`
          : `Its ${pluralClientNoun} are not reported.`}
      </p>
    );
  }
  return (
    <Section title={capitalizeText(pluralClientNoun)}>
      <ul className="flex flex-col gap-2">
        {clients.map((client) => (
          <li key={client.id} className="rounded-lg border p-3">
            <p className="mb-2 flex items-baseline justify-between gap-3">
              <span className="font-medium wrap-anywhere">{client.name}</span>
              <ViewLink
                view="fit"
                params={{ where, ...client.fitParams, tenant: name }}
                className="link shrink-0 text-[0.8125rem]"
              >
                Fit as this {clientNoun}
              </ViewLink>
            </p>
            <DetailList
              fields={[
                {
                  label: client.tenants.length > 1 ? `Allocated, all ${terminology.tenant[1]}` : 'Allocated',
                  value: formatResources(client.allocated, terminology),
                },
                ...(Object.values(client.held ?? {}).some(Boolean)
                  ? [
                      {
                        label: terminology.reasons.held?.label ?? 'Held',
                        value: formatResources(client.held, terminology),
                      },
                    ]
                  : []),
                ...client.details,
              ]}
            />
          </li>
        ))}
      </ul>
      {clientCount !== null && clientCount > clients.length && (
        <p className="text-xs text-faint">These are the largest of {formatNumber(clientCount)}.</p>
      )}
    </Section>
  );
}

function PartitionUsages({ tenant: { partitions, partitionCount } }: { tenant: TenantDetail }): ReactNode {
  if (partitionCount < 2) return null;
  return (
    <>
      {partitions.map(({ partition, guarantee, limit, allocated, pending }) => (
        <Section key={partition} title={`In partition ${formatPartitionName(partition)}`}>
          <ResourceTable
            label={`Figures in ${formatPartitionName(partition)}`}
            rows={[
              { label: 'Guarantee', amounts: guarantee },
              { label: 'Limit', amounts: limit, isLimit: true },
              { label: 'Allocated', amounts: allocated },
              { label: 'Pending', amounts: pending },
            ]}
          />
        </Section>
      ))}
      {partitionCount > partitions.length && (
        <p className="text-xs text-faint">These are the busiest of its {formatNumber(partitionCount)} partitions.</p>
      )}
    </>
  );
}

function TenantDetails({ tenant }: { tenant: TenantDetail }): ReactNode {
  const { terminology } = useCluster().summary;
  const queryParams = pickParams(useViewParams().params, ['tenant', 'where']);
  const { data: capacity } = useView('capacity', tenant.acceptsTasks ? queryParams : null);
  const usableLine = capacity?.account.find(({ reason }) => reason === 'usable');
  const { usageRows, limit, isUnreservedPool } = tenant;
  const subtreeRows = usageRows.flatMap(({ label, withDescendants }) =>
    withDescendants === undefined ? [] : [{ label, amounts: withDescendants }],
  );
  return (
    <>
      {usableLine && (
        <p className="text-[0.9375rem]/6">
          It can be offered {capacity?.bound === 'upTo' && 'up to '}
          <strong className="font-semibold text-offerable-ink">
            {formatCpuAndMemory(usableLine.amount, terminology, 'down')}
          </strong>{' '}
          now
          {queryParams.where && ' within the filter'}.
        </p>
      )}
      <div className="flex flex-wrap gap-2">
        {tenant.acceptsTasks &&
          (
            [
              ['fit', 'What fits?'],
              ['capacity', 'Why not more?'],
              ['nodes', capitalizeText(terminology.node[1])],
            ] as const
          ).map(([view, label]) => (
            <ViewLink key={view} view={view} params={queryParams} className="button">
              {label}
            </ViewLink>
          ))}
        <ViewLink view="pending" params={queryParams} className="button">
          Pending
        </ViewLink>
      </div>
      <Section title={subtreeRows.length > 0 ? 'Its own' : 'Figures'}>
        <ResourceTable
          label="Own figures"
          rows={[
            ...usageRows.map(({ label, own }) => ({ label, amounts: own })),
            ...(isUnreservedPool ? [] : [{ label: 'Limit', amounts: limit, isLimit: true }]),
          ]}
        />
      </Section>
      {subtreeRows.length > 0 && (
        <Section title="With its descendants">
          <ResourceTable label="Figures with descendants" rows={subtreeRows} />
        </Section>
      )}
      <DetailList fields={tenant.details} />
      <TenantClients tenant={tenant} />
      <PartitionUsages tenant={tenant} />
      {!isUnreservedPool && (
        <div className="[&_.grid]:grid-cols-1!">
          <TrendPanel tenant={tenant.name} />
        </div>
      )}
    </>
  );
}

export function TenantDrawer({ name }: { name: string }): ReactNode {
  const { terminology, hasTenantList } = useCluster().summary;
  const view = useView('tenantDetail', pickParams(useViewParams().params, ['tenant', 'where']));
  const [noun] = terminology.tenant;
  return (
    <Drawer
      name="tenant"
      kind={capitalizeText(noun)}
      title={view.data?.isUnreservedPool ? `Unreserved (${name})` : name}
    >
      <QueryBoundary view={view}>
        {(tenant) =>
          tenant ? (
            <TenantDetails tenant={tenant} />
          ) : (
            <Banner tone="neutral">
              {hasTenantList
                ? `This ${noun} is gone: ${terminology.scheduler} lists no ${noun} named ${name} now.`
                : `This ${noun} is unknown, since the list of ${terminology.tenant[1]} could not be read.`}
            </Banner>
          )
        }
      </QueryBoundary>
    </Drawer>
  );
}
