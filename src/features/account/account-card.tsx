import type { ReactNode } from 'react';
import { SegmentedControl, Select } from '../../components/inputs.tsx';
import { Card } from '../../components/layout.tsx';
import { capitalizeText, formatResourceName } from '../../core/messages/format.ts';
import type { AccountLine } from '../../core/queries/shared/account-lines.ts';
import { useCluster } from '../../data/views.ts';
import { getResourceAmount } from '../amount.tsx';
import { useViewParams } from '../navigation.tsx';
import { ExportButtons } from '../query-table/export-buttons.tsx';
import { buildExportTable, createAmountColumns, type ListColumn } from '../query-table/list-columns.ts';
import { type AccountScope, StepRow } from './step-row.tsx';
import { type AccountStep, buildAccountSteps, isZeroAmount } from './steps.ts';

const MAX_SEGMENTED_OPTIONS = 4;

interface AccountCardProps extends AccountScope {
  account: readonly AccountLine[];
  /** The label of the final `usable` row. If null, the account ends at the offerable subtotal. */
  usableLabel: string | null;
  /** The resources to display unless the `show` URL parameter selects another. */
  defaultResources: readonly string[];
  /** Displays every line with its rule. By default, deductions of zero are hidden. */
  isDetailed?: boolean;
}

/** The idle account as a table with a waterfall chart in its cells. */
export function AccountCard({
  account,
  usableLabel,
  defaultResources,
  isDetailed = false,
  ...scope
}: AccountCardProps): ReactNode {
  const { name: clusterName, summary } = useCluster();
  const { terminology } = summary;
  const { params, pushParams } = useViewParams();
  const steps = buildAccountSteps(account, terminology, usableLabel);
  const resources = [...new Set([...summary.resources, ...defaultResources])];
  const combinedResources = defaultResources.length > 1 ? defaultResources : [];
  const resourceSets = [
    ...(defaultResources.length > 1 ? [defaultResources] : []),
    ...resources.flatMap((resource) => (combinedResources.includes(resource) ? [] : [[resource]])),
  ];
  const visibleResources =
    resourceSets.find((resourceSet) => resourceSet.includes(params.show ?? '')) ?? defaultResources;
  const ResourceSelect = resourceSets.length > MAX_SEGMENTED_OPTIONS ? Select : SegmentedControl;
  const exportColumns: ListColumn<AccountStep>[] = [
    { key: 'line', label: 'Line', kind: 'text', getCell: (step) => step.key },
    { key: 'label', label: 'Label', kind: 'text', getCell: (step) => step.label },
    ...createAmountColumns<AccountStep>('amount', '', resources, terminology, (step) => step.amount),
    {
      key: 'nodes',
      label: capitalizeText(terminology.node[1]),
      kind: 'number',
      getCell: (step) => step.line?.nodes ?? '',
    },
    { key: 'by', label: 'By', kind: 'text', getCell: (step) => step.line?.by ?? '' },
  ];
  const isScaledToIdle = visibleResources.some((resource) =>
    getResourceAmount(steps.find(({ key }) => key === 'idle')?.amount, resource),
  );
  return (
    <Card
      title="Where the capacity goes"
      actions={
        resourceSets.length > 1 && (
          <ResourceSelect
            label="Resource"
            value={visibleResources[0] as string}
            options={resourceSets.map((resourceSet) => ({
              value: resourceSet[0] as string,
              label: resourceSet.map((resource) => formatResourceName(resource, terminology)).join(' + '),
            }))}
            onChange={(show) => pushParams({ show })}
          />
        )
      }
    >
      <div className="@container flex h-full flex-col justify-between gap-2">
        <table aria-label="Account" className="w-full table-fixed">
          <thead className="text-xs text-faint [&_th]:pb-1.5 [&_th]:font-normal">
            <tr>
              <th
                scope="col"
                className={`text-left ${visibleResources.length > 1 ? 'w-[44%] @xl:w-64' : 'w-3/5 @lg:w-60'}`}
              >
                Line
              </th>
              {visibleResources.map((resource) => (
                <th key={resource} scope="col" className="pl-2">
                  <div className="truncate text-right @lg:w-28">{formatResourceName(resource, terminology)}</div>
                </th>
              ))}
              <th scope="col" className="w-26 text-right @max-xl:hidden">
                Where
              </th>
            </tr>
          </thead>
          <tbody>
            {steps
              .filter((step) => isDetailed || step.isSubtotal || !isZeroAmount(step))
              .map((step) => (
                <StepRow
                  key={step.key}
                  step={step}
                  resources={visibleResources}
                  scope={scope}
                  isInitiallyExpanded={isDetailed && !isZeroAmount(step)}
                />
              ))}
          </tbody>
        </table>
        <div className="-mr-2 -mb-2 flex flex-wrap items-center justify-between gap-x-4">
          <p className="text-xs text-faint">{isScaledToIdle && 'From Idle down, bars are scaled to what is idle.'}</p>
          <ExportButtons
            fileName={`${clusterName}-account`}
            fetchAll={async () => buildExportTable(exportColumns, steps)}
          />
        </div>
      </div>
    </Card>
  );
}
