import type { ReactNode } from 'react';
import { Card } from '../../components/layout.tsx';
import { formatNumber, formatResourceName } from '../../core/messages/format.ts';
import type { Resources } from '../../core/model/amounts.ts';
import type { TenantOverview } from '../../core/queries/tenants/overview.ts';
import { useCluster } from '../../data/views.ts';
import { Amount, formatShare, getResourceAmount } from '../../features/amount.tsx';
import { type Fill, StackedBar } from '../../features/capacity-bar.tsx';
import { useViewParams, ViewLink } from '../../features/navigation.tsx';
import { PRIMARY_RESOURCES } from '../../features/primary-resources.ts';

interface OwnerRowProps {
  label: ReactNode;
  amount: Resources | null;
  total: Resources | null;
  fill: Fill;
  barLabel: string;
}

function OwnerRow({ label, amount, total, fill, barLabel }: OwnerRowProps): ReactNode {
  return (
    <li className="col-span-full grid grid-cols-subgrid items-center">
      <span className="truncate">{label}</span>
      {PRIMARY_RESOURCES.map((resource) => {
        const [value, totalValue] = [getResourceAmount(amount, resource), getResourceAmount(total, resource)];
        return (
          <div key={resource} className="flex items-center justify-end gap-3">
            <StackedBar
              segments={[{ fill, label: barLabel, value: value ?? 0 }]}
              total={totalValue ?? 0}
              className="h-2.5 grow max-md:hidden"
            />
            <span className="text-right font-medium md:w-20">
              <Amount resources={amount} resource={resource} isUnitOmitted />
            </span>
            <span className="w-9 text-right text-xs text-faint tabular-nums max-sm:hidden">
              {value !== null && totalValue !== null && formatShare(value, totalValue)}
            </span>
          </div>
        );
      })}
    </li>
  );
}

/** Each tenant's reserved or allocated share of the cluster total. */
export function OwnershipCard({
  overview: { basis, owners, otherOwnerCount, total, unreserved },
}: {
  overview: TenantOverview;
}): ReactNode {
  const { terminology } = useCluster().summary;
  const { params } = useViewParams();
  if (owners.length === 0) return null;
  return (
    <Card title={basis === 'reserved' ? 'Who owns the capacity' : 'Who has the most allocated'}>
      <ul className="grid grid-cols-[1fr_auto_auto] gap-x-4 sm:grid-cols-[fit-content(14rem)_1fr_1fr] gap-y-1.5 text-[0.8125rem] md:gap-x-8">
        <li aria-hidden className="col-span-full -mt-1 grid grid-cols-subgrid text-xs text-faint max-md:text-right">
          <span />
          {PRIMARY_RESOURCES.map((resource) => (
            <span key={resource}>{formatResourceName(resource, terminology)}</span>
          ))}
        </li>
        {basis === 'reserved' && (
          <OwnerRow label="Unreserved" amount={unreserved} total={total} fill="idle" barLabel="unreserved" />
        )}
        {owners.map(({ name, amount }) => (
          <OwnerRow
            key={name ?? ''}
            label={
              name === null ? (
                <span className="text-soft">{formatNumber(otherOwnerCount)} others</span>
              ) : (
                <ViewLink view="tenants" params={{ ...params, tenant: name }}>
                  {name}
                </ViewLink>
              )
            }
            amount={amount}
            total={total}
            fill="allocated"
            barLabel={basis}
          />
        ))}
      </ul>
    </Card>
  );
}
