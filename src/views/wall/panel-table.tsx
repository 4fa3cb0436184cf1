import type { ReactNode } from 'react';
import { formatNumber, formatResourceName } from '../../core/messages/format.ts';
import type { Resources } from '../../core/model/amounts.ts';
import type { Summary, SummaryRow } from '../../core/queries/summary/types.ts';
import { CapacityBar } from '../../features/capacity-bar.tsx';
import { PRIMARY_RESOURCES } from '../../features/primary-resources.ts';
import { formatCompactAmount } from './format-amount.ts';
import { PANEL_HEIGHTS_EM } from './layout.ts';

interface PanelTableRow {
  key: string;
  label: string;
  bar?: ReactNode;
  cells: string[];
}

export function PanelTable({
  title,
  columns,
  rows,
}: {
  title: string;
  columns: string[];
  rows: PanelTableRow[];
}): ReactNode {
  const [headingHeightEm, rowHeightEm] = PANEL_HEIGHTS_EM.tenants;
  const cellClasses = 'w-[5.3em] shrink-0 text-right whitespace-nowrap tabular-nums';
  return (
    <>
      <div className="flex gap-[0.5em] text-faint" style={{ height: `${headingHeightEm}em` }}>
        <h3 className="min-w-0 flex-1 truncate text-[0.8em]">{title}</h3>
        {columns.map((column) => (
          <p key={column} className={cellClasses}>
            <span className="align-top text-[0.8em]">{column}</span>
          </p>
        ))}
      </div>
      {rows.map(({ key, label, bar, cells }) => (
        <div
          key={key}
          className="flex items-center gap-[0.5em] border-t-[0.05em]"
          style={{ height: `${rowHeightEm}em` }}
        >
          <p className="min-w-0 flex-1 truncate">{label}</p>
          {bar && <div className="w-[28%]">{bar}</div>}
          {columns.map((column, index) => (
            <p key={column} className={cellClasses}>
              {cells[index]}
            </p>
          ))}
        </div>
      ))}
    </>
  );
}

export const listResourceLabels = ({ terminology }: Summary): string[] =>
  PRIMARY_RESOURCES.map((resource) => formatResourceName(resource, terminology));

export const formatResourceCells = (amounts: Resources | null, summary: Summary): string[] =>
  PRIMARY_RESOURCES.map((resource) => formatCompactAmount(amounts, resource, summary));

export function OfferableTable({
  summary,
  noun,
  rows,
  totalCount,
}: {
  summary: Summary;
  noun: string;
  rows: SummaryRow[];
  totalCount: number;
}): ReactNode {
  const title = `Offerable by ${noun}${summary.offerableBound === 'upTo' ? ', at most' : ''}`;
  return (
    <PanelTable
      title={totalCount > rows.length ? `${title} (${rows.length} of ${formatNumber(totalCount)})` : title}
      columns={listResourceLabels(summary)}
      rows={rows.map((row) => ({
        key: row.name,
        label: row.label,
        bar: row.total && <CapacityBar amounts={row} resource="mem" className="h-[0.7em]" />,
        cells: formatResourceCells(row.offerable, summary),
      }))}
    />
  );
}
