import type { ReactNode } from 'react';
import { Card } from '../../components/layout.tsx';
import { capitalizeText, formatCount, formatResourceName } from '../../core/messages/format.ts';
import type { PluralForms } from '../../core/messages/terminology.ts';
import type { ViewName } from '../../core/model/link.ts';
import type { Summary, SummaryRow } from '../../core/queries/summary/types.ts';
import { Amount, getResourceAmount } from '../../features/amount.tsx';
import { CapacityBar, StackedBar } from '../../features/capacity-bar.tsx';
import { ViewLink } from '../../features/navigation.tsx';
import { PRIMARY_RESOURCES } from '../../features/primary-resources.ts';

const MAX_ROWS = 8;
const COLUMNS = [
  { figure: 'allocated', rounding: 'nearest', color: '' },
  { figure: 'offerable', rounding: 'down', color: 'text-offerable-ink' },
  { figure: 'pending', rounding: 'up', color: 'font-medium text-withheld-ink' },
] as const;

const VIEW_BY_FIGURE: Record<string, ViewName> = { offerable: 'capacity', pending: 'pending' };

interface SummaryTableProps {
  summary: Summary;
  rows: readonly SummaryRow[];
  totalCount: number;
  noun: PluralForms;
  view: ViewName;
  /** The header of the `renderBar` column. */
  barTitle: string;
  renderBar(row: SummaryRow): ReactNode;
}

function SummaryTable({ summary, rows, totalCount, noun, view, barTitle, renderBar }: SummaryTableProps): ReactNode {
  if (rows.length === 0) return null;
  const columns = COLUMNS.filter(({ figure }) => rows.some((row) => row[figure]));
  const getResponsiveClass = (figure: string): string =>
    figure === 'allocated' && columns.length > 2 ? 'max-sm:hidden' : '';
  return (
    <Card
      isUnpadded
      title={capitalizeText(noun[1])}
      actions={
        <ViewLink view={view} className="link text-[0.8125rem]/6">
          {totalCount > 1 ? `All ${formatCount(totalCount, noun)}` : 'Details'}
        </ViewLink>
      }
    >
      <div className="overflow-x-auto pb-1">
        <table className="w-full text-right whitespace-nowrap">
          <thead className="text-xs text-faint [&_th]:font-normal">
            <tr>
              <th rowSpan={2} className="pb-2 pl-4 text-left align-bottom sm:pl-5">
                {capitalizeText(noun[0])}
              </th>
              <th rowSpan={2} className="pb-2 pl-4 text-left align-bottom max-sm:hidden">
                {barTitle}
              </th>
              {columns.map(({ figure }) => (
                <th key={figure} colSpan={2} className={`pr-5 pb-1 pl-3 ${getResponsiveClass(figure)}`}>
                  <div className="border-b pb-1 text-center font-medium text-soft">
                    {capitalizeText(figure)}
                    {figure === 'offerable' && summary.offerableBound === 'upTo' && ', at most'}
                  </div>
                </th>
              ))}
            </tr>
            <tr>
              {columns.flatMap(({ figure }) =>
                PRIMARY_RESOURCES.map((resource) => (
                  <th
                    key={figure + resource}
                    className={`w-20 pb-2 pl-3 even:w-28 even:pr-5 ${getResponsiveClass(figure)}`}
                  >
                    {formatResourceName(resource, summary.terminology)}
                  </th>
                )),
              )}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, MAX_ROWS).map((row) => (
              <tr key={row.name} className="h-9 border-t hover:bg-page">
                <th scope="row" className="max-w-56 truncate pl-4 text-left font-medium sm:pl-5">
                  <ViewLink {...row.link} title={row.label}>
                    {row.label}
                  </ViewLink>
                </th>
                <td className="w-1/4 min-w-24 px-4 max-sm:hidden">{renderBar(row)}</td>
                {columns.flatMap(({ figure, rounding, color }) =>
                  PRIMARY_RESOURCES.map((resource) => (
                    <td
                      key={figure + resource}
                      className={`pl-3 even:pr-5 ${getResponsiveClass(figure)} ${getResourceAmount(row[figure], resource) ? color : 'text-faint'}`}
                    >
                      <ViewLink
                        view={VIEW_BY_FIGURE[figure] ?? row.link.view}
                        params={row.link.params}
                        tabIndex={-1}
                        className="quiet-link block leading-8"
                      >
                        <Amount isUnitOmitted resources={row[figure]} resource={resource} rounding={rounding} />
                      </ViewLink>
                    </td>
                  )),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}

export const TopPartitions = ({ summary }: { summary: Summary }): ReactNode =>
  summary.partitionCount > 1 && (
    <SummaryTable
      summary={summary}
      rows={summary.partitions}
      totalCount={summary.partitionCount}
      noun={['partition', 'partitions']}
      view="partitions"
      barTitle="Its memory"
      renderBar={(row) => <CapacityBar amounts={row} resource="mem" />}
    />
  );

/** Offerable amounts overlap between tenants, so the bar shows only allocated memory. */
export const TopTenants = ({ summary }: { summary: Summary }): ReactNode => (
  <SummaryTable
    summary={summary}
    rows={summary.tenants}
    totalCount={summary.tenantCount}
    noun={summary.terminology.tenant}
    view="tenants"
    barTitle="Share of memory"
    renderBar={(row) => (
      <StackedBar
        total={getResourceAmount(summary.total, 'mem') ?? 0}
        segments={[{ fill: 'allocated', label: 'allocated', value: getResourceAmount(row.allocated, 'mem') ?? 0 }]}
      />
    )}
  />
);
