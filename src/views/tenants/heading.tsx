import type { ReactNode } from 'react';
import { PageHeading } from '../../components/layout.tsx';
import { formatCount, formatCpuAndMemory } from '../../core/messages/format.ts';
import type { Terminology } from '../../core/messages/terminology.ts';
import type { TenantOverview } from '../../core/queries/tenants/overview.ts';
import { useCluster } from '../../data/views.ts';
import { useViewParams, ViewLink } from '../../features/navigation.tsx';

function formatTitle({ basis, tenantCount, ownerCount, owned }: TenantOverview, terminology: Terminology): string {
  const [noun, pluralNoun] = terminology.tenant;
  if (tenantCount === 0) return `${terminology.scheduler} lists no ${pluralNoun}`;
  if (ownerCount === null)
    return tenantCount === null ? `The ${pluralNoun} are unknown` : formatCount(tenantCount, terminology.tenant);
  if (ownerCount === 0) return `No ${noun} has anything allocated`;
  const [ownersText, amountText] = [
    formatCount(ownerCount, terminology.tenant),
    formatCpuAndMemory(owned, terminology),
  ];
  return basis === 'reserved'
    ? `${ownersText} ${ownerCount === 1 ? 'reserves' : 'reserve'} ${amountText}`
    : `${ownersText} ${ownerCount === 1 ? 'has' : 'have'} ${amountText} allocated`;
}

export function TenantsHeading({ overview }: { overview: TenantOverview }): ReactNode {
  const { terminology, features } = useCluster().summary;
  const { where } = useViewParams().params;
  const { basis, total, unreserved, reservedIdle, pendingTenantCount, filteredNodeCount } = overview;
  return (
    <PageHeading title={formatTitle(overview, terminology)}>
      {features.hasReservations && unreserved
        ? `${formatCpuAndMemory(unreserved, terminology)} are unreserved, of ${formatCpuAndMemory(total, terminology)} in all`
        : `The total is ${formatCpuAndMemory(total, terminology)}`}
      {filteredNodeCount !== null && (
        <>
          {' on '}
          <ViewLink view="nodes" params={{ where }} className="link underline">
            {formatCount(filteredNodeCount, terminology.node)}
          </ViewLink>
          {' within the filter'}
        </>
      )}
      .
      {basis === 'reserved' &&
        Boolean(reservedIdle?.cpus || reservedIdle?.mem) &&
        ` Of what is reserved, ${formatCpuAndMemory(reservedIdle, terminology)} stand idle.`}
      {pendingTenantCount !== null && pendingTenantCount > 0 && (
        <>
          {' '}
          <ViewLink view="pending" params={{ where, group: 'tenant' }} className="link underline">
            Demand waits in{' '}
            {pendingTenantCount === 1
              ? `one ${terminology.tenant[0]}`
              : formatCount(pendingTenantCount, terminology.tenant)}
          </ViewLink>
          .
        </>
      )}
    </PageHeading>
  );
}
