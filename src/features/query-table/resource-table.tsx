import type { ReactNode } from 'react';
import { formatResourceName, type Rounding } from '../../core/messages/format.ts';
import type { Resources } from '../../core/model/amounts.ts';
import { useCluster } from '../../data/views.ts';
import { getResourceAmount } from '../amount.tsx';
import { useViewParams } from '../navigation.tsx';
import { CellValue, hasExactUnits } from './cell.tsx';

export interface ResourceRow {
  label: string;
  amounts: Resources | null;
  /** If set, a missing resource means unlimited instead of zero. */
  isLimit?: boolean;
  rounding?: Rounding;
}

/** A small table with one column per resource. Sizes follow the `units` URL parameter. */
export function ResourceTable({ label, rows }: { label: string; rows: readonly ResourceRow[] }): ReactNode {
  const { terminology } = useCluster().summary;
  const resources = [...new Set(['cpus', 'mem', ...rows.flatMap(({ amounts }) => Object.keys(amounts ?? {}))])];
  const hasExactSizes = hasExactUnits(useViewParams().params);
  const renderCell = ({ amounts, isLimit, rounding }: ResourceRow, resource: string): ReactNode => {
    if (isLimit && amounts && !Object.hasOwn(amounts, resource)) return <span className="text-faint">none</span>;
    const column = { key: resource, label: resource, kind: 'amount', resource, rounding } as const;
    return (
      <CellValue
        column={column}
        cell={getResourceAmount(amounts, resource)}
        decoration={null}
        terminology={terminology}
        hasExactSizes={hasExactSizes}
      />
    );
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div tabIndex={0} className="shrink-0 overflow-x-auto">
      <table aria-label={label} className="w-full text-right text-[0.8125rem] whitespace-nowrap">
        <thead className="text-xs text-faint">
          <tr>
            <td />
            {resources.map((resource) => (
              <th key={resource} scope="col" className="pb-1.5 pl-3 font-medium">
                {formatResourceName(resource, terminology)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: rows are stateless, and have no identifier.
            <tr key={index} className="border-t">
              <th scope="row" className="py-1.5 text-left font-normal text-soft">
                {row.label}
              </th>
              {resources.map((resource) => (
                <td key={resource} className="pl-3 tabular-nums">
                  {renderCell(row, resource)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
