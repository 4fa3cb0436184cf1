import type { ReactNode } from 'react';
import { Card } from '../../components/layout.tsx';
import { formatNumber } from '../../core/messages/format.ts';
import type { PendingOverview } from '../../core/queries/pending/overview.ts';
import { useCluster } from '../../data/views.ts';
import { Amount, getResourceAmount } from '../../features/amount.tsx';
import { StackedBar } from '../../features/capacity-bar.tsx';
import { useViewParams, ViewLink } from '../../features/navigation.tsx';
import { listDemandParts } from './demand-parts.ts';
import { formatWait } from './format-wait.ts';

export function PendingCauses({ overview: { causes, amount } }: { overview: PendingOverview }): ReactNode {
  const { terminology } = useCluster().summary;
  const { params } = useViewParams();
  const resource = amount?.mem ? 'mem' : 'cpus';
  return (
    <Card
      title="Why it waits"
      actions={
        <span className="text-xs text-faint">
          Share of the pending {resource === 'mem' ? 'memory' : terminology.cpu[1]}
        </span>
      }
    >
      <ul className="divide-y">
        {causes.map((cause) => (
          <li
            key={cause.code}
            className="grid grid-cols-[1fr_auto] items-center gap-x-4 py-2 first:pt-0 last:pb-0 sm:grid-cols-[1fr_auto_8rem]"
          >
            <ViewLink
              view="pending"
              params={{ ...params, cause: cause.code }}
              className="link justify-self-start font-medium"
            >
              {cause.label}
            </ViewLink>
            <span className="flex gap-3 text-[0.8125rem] font-medium">
              <Amount resources={cause.amount} resource="cpus" rounding="up" />
              <Amount resources={cause.amount} resource="mem" rounding="up" />
            </span>
            <StackedBar
              segments={
                cause.scalable
                  ? listDemandParts(cause, terminology).map((part) => ({
                      ...part,
                      value: getResourceAmount(part.amount, resource) ?? 0,
                    }))
                  : [{ fill: 'allocated', label: cause.label, value: getResourceAmount(cause.amount, resource) ?? 0 }]
              }
              total={getResourceAmount(amount, resource) ?? 0}
              className="h-2.5 max-sm:hidden"
            />
            <p className="col-span-full text-xs/5 wrap-anywhere text-faint">
              <span className="font-medium text-soft">
                {cause.largestDemand.name}
                {(cause.applicationCount ?? 0) > 1 && ` and ${formatNumber((cause.applicationCount ?? 0) - 1)} more`}
                {cause.wait && `, for ${formatWait(cause.wait)}`}.
              </span>{' '}
              {cause.largestDemand.explanation}
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
