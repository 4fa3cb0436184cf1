import type { ReactNode } from 'react';
import { DetailList, Section } from '../../components/details.tsx';
import { Banner } from '../../components/states.tsx';
import {
  capitalizeText,
  formatCount,
  formatNumber,
  formatPartitionName,
  formatResources,
} from '../../core/messages/format.ts';
import type { PendingRequestDetail } from '../../core/queries/pending/requests.ts';
import { useCluster, useView } from '../../data/views.ts';
import { useViewParams, ViewLink } from '../../features/navigation.tsx';
import { QueryBoundary } from '../../features/query-boundary.tsx';
import { ToneBadge } from '../../features/query-table/cell.tsx';
import { Drawer } from '../../features/query-table/drawer.tsx';
import { formatWait } from './format-wait.ts';

function RequestDetail({ request }: { request: PendingRequestDetail }): ReactNode {
  const { terminology, features } = useCluster().summary;
  const { where } = useViewParams().params;
  const { taskCount, shape, amount, tenant, partition, user, locations, scalable, evidence, fitParams } = request;
  return (
    <div className="flex flex-col gap-4 border-t pt-5 first:border-0 first:pt-0">
      <div className="flex flex-col items-start gap-2">
        <h3 className="text-[0.9375rem] font-semibold">
          {taskCount !== null && shape
            ? `${formatCount(taskCount, terminology.task)} of ${formatResources(shape, terminology)}`
            : formatResources(amount, terminology, 'up')}
        </h3>
        <ToneBadge tone={request.tone}>{request.cause.label}</ToneBadge>
        <p className="wrap-anywhere">{request.explanation}</p>
        {fitParams && (
          <ViewLink view="fit" params={{ where, ...fitParams }} className="button mt-1">
            See what fits, and what would make room
          </ViewLink>
        )}
      </div>
      <DetailList
        fields={[
          { label: 'Waited', value: formatWait(request.wait) },
          { label: 'Pending', value: formatResources(amount, terminology, 'up') },
          { label: `More ${terminology.node[1]} would satisfy`, value: formatResources(scalable, terminology, 'up') },
          {
            label: capitalizeText(terminology.tenant[0]),
            value: (
              <ViewLink view="tenants" params={{ tenant }}>
                {tenant}
              </ViewLink>
            ),
          },
          ...(features.hasPartitions
            ? [
                {
                  label: 'Partition',
                  value: (
                    <ViewLink view="partitions" params={{ partition }}>
                      {formatPartitionName(partition)}
                    </ViewLink>
                  ),
                },
              ]
            : []),
          ...(features.hasUsers ? [{ label: 'User', value: user ?? 'not reported' }] : []),
          ...(locations.length > 0
            ? [
                {
                  label: 'Asks for',
                  value: locations.map((location) => `${location.name} (${formatNumber(location.count)})`).join(', '),
                },
              ]
            : []),
        ]}
      />
      {evidence.length > 0 && (
        <Section title="What the scheduler says">
          <DetailList fields={evidence} />
        </Section>
      )}
    </div>
  );
}

export function ApplicationDrawer({ id }: { id: string }): ReactNode {
  const view = useView('pendingRequests', { application: id });
  const name = view.data?.[0]?.name ?? id;
  return (
    <Drawer name="application" kind={name === id ? 'Application' : id} title={name}>
      <QueryBoundary view={view}>
        {(requests) =>
          requests === null ? (
            <Banner tone="withheld">
              Vacancy cannot tell whether this application waits: the list of waiting applications is incomplete.
            </Banner>
          ) : requests.length === 0 ? (
            <Banner tone="neutral">This application no longer waits for anything.</Banner>
          ) : (
            // biome-ignore lint/suspicious/noArrayIndexKey: an application's requests have no id, and keep their order.
            requests.map((request, index) => <RequestDetail key={index} request={request} />)
          )
        }
      </QueryBoundary>
    </Drawer>
  );
}
