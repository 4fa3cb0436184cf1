import type { ReactNode } from 'react';
import { Card } from '../../components/layout.tsx';
import { capitalizeText, formatResourceName } from '../../core/messages/format.ts';
import { fromFixedPoint, toFixedPoint } from '../../core/model/amounts.ts';
import type { WhatIfResult } from '../../core/queries/what-if/types.ts';
import { useCluster } from '../../data/views.ts';
import { Amount, getResourceAmount } from '../../features/amount.tsx';
import { CapacityBar, Legend } from '../../features/capacity-bar.tsx';
import { ExportButtons } from '../../features/query-table/export-buttons.tsx';
import { buildExportTable, createAmountColumns, type ListColumn } from '../../features/query-table/list-columns.ts';

const FIGURES = ['total', 'allocated', 'idle', 'offerable'] as const;
type Figure = (typeof FIGURES)[number];

const PHASES = [
  ['before', 'Now'],
  ['after', 'After'],
] as const;

function AmountChange({ resource, from, to }: { resource: string; from: number | null; to: number | null }): ReactNode {
  if (from === null || to === null || from === to) return null;
  return (
    <>
      {to > from ? '+' : '−'}
      <Amount
        isUnitOmitted
        resources={{ [resource]: fromFixedPoint(Math.abs(toFixedPoint(to) - toFixedPoint(from))) }}
        resource={resource}
      />
    </>
  );
}

function ResourceComparison({
  result: { totals, offerableBounds, description },
  resource,
}: {
  result: WhatIfResult;
  resource: string;
}): ReactNode {
  const { terminology } = useCluster().summary;
  const phases = PHASES.slice(0, description ? 2 : 1);
  const getAmount = (phase: 'before' | 'after', figure: Figure): number | null =>
    getResourceAmount(totals[phase][figure], resource);
  const maxTotal = Math.max(getAmount('before', 'total') ?? 0, getAmount('after', 'total') ?? 0) || 1;
  const label = formatResourceName(resource, terminology);
  return (
    <div className="min-w-0">
      <h3 className="mb-2 truncate font-medium">{label}</h3>
      <div className="mb-3 grid grid-cols-[2.25rem_1fr] items-center gap-x-2 gap-y-1 text-xs text-faint">
        {phases.map(([phase, name]) => (
          <div key={phase} className="contents">
            {name}
            <div style={{ width: `${((getAmount(phase, 'total') ?? 0) / maxTotal) * 100}%` }}>
              <CapacityBar amounts={totals[phase]} resource={resource} className="h-3.5" />
            </div>
          </div>
        ))}
      </div>
      <table aria-label={label} className="w-full text-right text-[0.8125rem]/5">
        <thead className="text-xs text-faint [&_th]:pb-1 [&_th]:font-normal">
          <tr>
            <td />
            {[...phases.map(([, name]) => name), ...(description ? ['Change'] : [])].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {FIGURES.map((figure) => (
            <tr key={figure} className="border-t *:py-1">
              <th scope="row" className="text-left font-normal text-soft">
                {capitalizeText(figure)}
              </th>
              {phases.map(([phase]) => (
                <td key={phase} className={`pl-2 ${phase === 'after' ? 'font-semibold' : ''}`}>
                  <Amount
                    isUnitOmitted
                    resources={totals[phase][figure]}
                    resource={resource}
                    rounding={figure === 'idle' || figure === 'offerable' ? 'down' : 'nearest'}
                    isUpperBound={figure === 'offerable' && offerableBounds[phase] === 'upTo'}
                  />
                </td>
              ))}
              {description && (
                <td className="pl-2 whitespace-nowrap text-soft">
                  <AmountChange
                    resource={resource}
                    from={getAmount('before', figure)}
                    to={getAmount('after', figure)}
                  />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Cluster totals before and after the change, for CPUs, memory and any other resource whose total changes. */
export function TotalsComparison({ result }: { result: WhatIfResult }): ReactNode {
  const { name, summary } = useCluster();
  const { before, after } = result.totals;
  const resources = summary.resources.filter(
    (resource, index) =>
      index < 2 || getResourceAmount(before.total, resource) !== getResourceAmount(after.total, resource),
  );
  const exportColumns: ListColumn<Figure>[] = [
    { key: 'figure', label: 'Figure', kind: 'text', getCell: (figure) => figure },
    ...PHASES.flatMap(([phase, label]) =>
      createAmountColumns<Figure>(
        phase,
        label,
        summary.resources,
        summary.terminology,
        (figure) => result.totals[phase][figure],
      ),
    ),
  ];
  return (
    <Card
      title={result.description ? 'Before and after' : 'The cluster now'}
      actions={
        <>
          <Legend />
          <ExportButtons fileName={`${name}-what-if`} fetchAll={async () => buildExportTable(exportColumns, FIGURES)} />
        </>
      }
    >
      <div
        className={`grid gap-x-10 gap-y-6 md:grid-cols-2 ${resources.length % 3 === 0 ? 'min-[87rem]:grid-cols-3' : ''}`}
      >
        {resources.map((resource) => (
          <ResourceComparison key={resource} result={result} resource={resource} />
        ))}
      </div>
    </Card>
  );
}
