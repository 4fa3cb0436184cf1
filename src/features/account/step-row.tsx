import { type ReactNode, useState } from 'react';
import { formatCount, formatNumber } from '../../core/messages/format.ts';
import { isSizeResource } from '../../core/model/amounts.ts';
import type { Params } from '../../core/model/link.ts';
import { formatList } from '../../core/model/list.ts';
import { useCluster } from '../../data/views.ts';
import { Amount, formatShare, getResourceAmount } from '../amount.tsx';
import { FILL_CLASS_NAMES } from '../capacity-bar.tsx';
import { ViewLink } from '../navigation.tsx';
import { type AccountStep, isZeroAmount } from './steps.ts';

export interface AccountScope {
  /** The query parameters of the account, for links to its nodes. Null if the nodes are simulated. */
  queryParams: Params | null;
  tenant: string | null;
  isUpperBound: boolean;
}

interface StepCellProps {
  step: AccountStep;
  scope: AccountScope;
}

const isClusterWide = ({ key }: AccountStep): boolean => key === 'limit' || key === 'headroom';

function AffectedNodes({ step, scope: { queryParams } }: StepCellProps): ReactNode {
  const { terminology, nodeCount: totalNodeCount } = useCluster().summary;
  if (step.key === 'total' && queryParams && totalNodeCount !== null)
    return <ViewLink view="nodes">{formatCount(totalNodeCount, terminology.node)}</ViewLink>;
  if (!step.line || isZeroAmount(step)) return null;
  const { reason, nodes } = step.line;
  if (nodes === null) return isClusterWide(step) ? 'cluster-wide' : 'not named';
  if (!queryParams) return formatCount(nodes, terminology.node);
  return (
    <ViewLink view="nodes" params={{ ...queryParams, line: reason }}>
      {formatCount(nodes, terminology.node)}
    </ViewLink>
  );
}

/** Lists what withholds the amount. A cluster-wide amount belongs to no node, so it links to the tenants view. */
function WithholdingSources({ step, scope: { tenant } }: StepCellProps): ReactNode {
  const { terminology } = useCluster().summary;
  const sourceNames = step.line && !terminology.reasons[step.line.reason]?.isSourceInLabel ? step.line.by : [];
  if (sourceNames.length === 0) return null;
  const isTenantLimit = step.key === 'limit' && tenant !== null && tenant !== '*';
  return (
    <div title={sourceNames.join(', ')} className="pl-3.5 text-xs/4.5 font-normal wrap-anywhere text-faint">
      {isClusterWide(step) ? (
        <ViewLink view="tenants" params={isTenantLimit ? { tenant } : {}} className="link inline-block py-0.75">
          {formatList(sourceNames)}
        </ViewLink>
      ) : (
        formatList(sourceNames)
      )}
    </div>
  );
}

function AmountBar({
  step,
  resource,
  isUpperBound,
}: {
  step: AccountStep;
  resource: string;
  isUpperBound: boolean;
}): ReactNode {
  const value = getResourceAmount(step.amount, resource);
  const scale = getResourceAmount(step.scale, resource) ?? 0;
  const formatWidth = (part: number | null): string => `${((part ?? 0) / scale) * 100}%`;
  const isFree = step.isSubtotal && step.key !== 'total';
  const scaleLabel = step.key === 'allocated' || step.key === 'held' ? 'the total' : 'what is idle';
  const shareText = value && scale > value ? `, ${formatShare(value, scale)} of ${scaleLabel}` : '';
  return (
    <div
      title={value ? `${formatNumber(value)}${isSizeResource(resource) ? ' MiB' : ''}${shareText}` : undefined}
      className="flex flex-col gap-x-3 gap-y-0.5 @lg:flex-row @lg:items-center"
    >
      <span className={`shrink-0 text-right @lg:w-28 ${value === 0 ? 'font-normal text-faint' : ''}`}>
        <Amount
          isUnitOmitted
          resources={step.amount}
          resource={resource}
          rounding={isFree ? 'down' : 'nearest'}
          isUpperBound={isUpperBound}
        />
      </span>
      <span aria-hidden className="flex h-1.5 grow @lg:h-4">
        {value !== null && value > 0 && scale > 0 && (
          <>
            <span style={{ width: formatWidth(getResourceAmount(step.offset, resource)) }} />
            <span
              className={`min-w-0.5 shrink-0 rounded-[3px] ${step.fill === 'total' ? 'bg-edge' : FILL_CLASS_NAMES[step.fill]}`}
              style={{ width: formatWidth(value) }}
            />
          </>
        )}
      </span>
    </div>
  );
}

interface StepRowProps {
  step: AccountStep;
  resources: readonly string[];
  scope: AccountScope;
  /** Whether the rule is displayed before the user toggles it. */
  isInitiallyExpanded: boolean;
}

export function StepRow({ step, resources, scope, isInitiallyExpanded }: StepRowProps): ReactNode {
  const { terminology } = useCluster().summary;
  const [expandedOverride, setExpandedOverride] = useState<boolean>();
  const reason = step.line && step.key !== 'offerable' ? terminology.reasons[step.line.reason] : undefined;
  const isExpanded = expandedOverride ?? isInitiallyExpanded;
  const isUpperBound = scope.isUpperBound && step.fill === 'offerable';
  const affectedNodes = <AffectedNodes step={step} scope={scope} />;
  return (
    <>
      <tr className={`align-top *:py-1.5 ${step.isSubtotal ? 'border-t font-semibold' : ''}`}>
        <th scope="row" className={`pr-3 text-left ${step.isSubtotal ? 'font-semibold' : 'font-normal'}`}>
          {reason ? (
            <button
              type="button"
              aria-expanded={isExpanded}
              title="The rule, and the fields it reads"
              onClick={() => setExpandedOverride(!isExpanded)}
              className={`group -my-0.5 flex py-0.5 text-left ${isZeroAmount(step) && !step.isSubtotal ? 'text-faint' : ''}`}
            >
              {!step.isSubtotal && (
                <span aria-hidden className="w-3.5 shrink-0 text-faint">
                  −
                </span>
              )}
              <span className="underline decoration-faint decoration-dotted decoration-1 underline-offset-4 wrap-anywhere group-hover:decoration-solid group-aria-expanded:no-underline">
                {step.label}
              </span>
            </button>
          ) : (
            <span className="wrap-anywhere">{step.label}</span>
          )}
          <WithholdingSources step={step} scope={scope} />
          <div
            className={`text-xs/6 font-normal text-faint @xl:hidden *:inline-block ${step.isSubtotal ? '' : 'pl-3.5'}`}
          >
            {affectedNodes}
          </div>
        </th>
        {resources.map((resource) => (
          <td key={resource} className="pl-2">
            <AmountBar step={step} resource={resource} isUpperBound={isUpperBound} />
          </td>
        ))}
        <td className="text-right text-[0.8125rem]/5 font-normal whitespace-nowrap text-faint tabular-nums @max-xl:hidden">
          {affectedNodes}
        </td>
      </tr>
      {reason && isExpanded && (
        <tr>
          <td
            colSpan={resources.length + 1}
            className={`pb-2 text-xs/4.5 text-faint ${step.isSubtotal ? '' : 'pl-3.5'}`}
          >
            {reason.rule} <span className="sr-only">From</span>
            <code className="rounded bg-sunken box-decoration-clone px-1 py-px text-[0.6875rem] wrap-anywhere">
              {reason.fields}
            </code>
          </td>
        </tr>
      )}
    </>
  );
}
