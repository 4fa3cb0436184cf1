import { type ReactNode, useState } from 'react';
import { Card } from '../../components/layout.tsx';
import { formatNumber } from '../../core/messages/format.ts';
import { useCluster } from '../../data/views.ts';
import { CellValue } from './cell.tsx';
import { ExportButtons } from './export-buttons.tsx';
import { buildExportTable, type ListColumn } from './list-columns.ts';

const COLLAPSED_ROW_COUNT = 8;

interface ListCardProps<Item> {
  title: string;
  /** A description of the list, or its assumptions. */
  children?: ReactNode;
  fileName: string;
  columns: readonly ListColumn<Item>[];
  items: readonly Item[];
  /** Set if `items` may be truncated: the total count, and a function that fetches all items for an export. */
  fullList?: { count: number; fetch(): Promise<readonly Item[]> };
}

const isText = ({ kind }: { kind: string }): boolean => kind === 'text';

/** A short, expandable table in a card, with export buttons. Columns whose cells are all unknown are hidden. */
export function ListCard<Item>({
  title,
  children,
  fileName,
  columns,
  items,
  fullList,
}: ListCardProps<Item>): ReactNode {
  const { name: clusterName, summary } = useCluster();
  const [isExpanded, setIsExpanded] = useState(false);
  const visibleColumns = columns.filter(
    (column) => !column.isExportOnly && items.some((item) => column.getCell(item) !== null),
  );
  const omittedCount = (fullList?.count ?? 0) - items.length;
  return (
    <Card
      isUnpadded
      title={title}
      actions={
        <ExportButtons
          fileName={`${clusterName}-${fileName}`}
          fetchAll={async () =>
            buildExportTable(columns, fullList && omittedCount > 0 ? await fullList.fetch() : items)
          }
        />
      }
    >
      {children && <p className="-mt-1.5 px-4 pb-3 text-[0.8125rem]/5 text-faint sm:px-5">{children}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div tabIndex={0} className="overflow-x-auto pb-1 -outline-offset-2">
        <table
          aria-label={title}
          className="w-full [&_tr>*]:px-2.5 [&_tr>:first-child]:pl-4 [&_tr>:last-child]:pr-4 sm:[&_tr>:first-child]:pl-5 sm:[&_tr>:last-child]:pr-5"
        >
          <thead className="text-xs whitespace-nowrap text-faint">
            <tr className="align-bottom">
              {visibleColumns.map((column) => (
                <th
                  key={column.key}
                  scope="col"
                  className={`pb-2 font-normal ${isText(column) ? 'text-left not-first:pl-7!' : 'text-right'}`}
                >
                  {column.group && <span className="block font-medium text-soft">{column.group} </span>}
                  {column.label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {items.slice(0, isExpanded ? undefined : COLLAPSED_ROW_COUNT).map((item, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: rows have no identifier.
              <tr key={index} className="border-t align-baseline hover:bg-page">
                {visibleColumns.map((column) => {
                  const value = (
                    <CellValue
                      column={column}
                      cell={column.getCell(item)}
                      decoration={null}
                      terminology={summary.terminology}
                      hasExactSizes={false}
                    />
                  );
                  return (
                    <td
                      key={column.key}
                      className={`py-2 ${isText(column) ? 'not-first:pl-7!' : 'text-right whitespace-nowrap tabular-nums'}`}
                    >
                      <div className={isText(column) ? 'w-max max-w-72 xl:max-w-md wrap-anywhere' : undefined}>
                        {column.wrapValue?.(value, item) ?? value}
                      </div>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {items.length > COLLAPSED_ROW_COUNT && (
        <p className="border-t px-4 py-2 text-[0.8125rem]/6 text-faint sm:px-5">
          <button type="button" aria-expanded={isExpanded} className="link" onClick={() => setIsExpanded(!isExpanded)}>
            {isExpanded ? 'Show fewer' : `Show ${formatNumber(items.length - COLLAPSED_ROW_COUNT)} more`}
          </button>
          {omittedCount > 0 && ` · an export has ${formatNumber(omittedCount)} beyond those`}
        </p>
      )}
    </Card>
  );
}
