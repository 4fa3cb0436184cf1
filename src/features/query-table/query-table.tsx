import { type ReactNode, useCallback, useMemo, useState } from 'react';
import { SegmentedControl } from '../../components/inputs.tsx';
import { Card } from '../../components/layout.tsx';
import { EmptyState, LoadingSkeleton } from '../../components/states.tsx';
import { ColumnChooser } from '../../components/table/column-chooser.tsx';
import { Grid } from '../../components/table/grid.tsx';
import type { Params } from '../../core/model/link.ts';
import type { QueryName, QueryResult } from '../../core/queries/run-query.ts';
import { joinList, splitList } from '../../core/queries/table/params.ts';
import type { Cell, CellDecoration, Column, Row, Table } from '../../core/queries/table/types.ts';
import { formatParams, parseParams } from '../../data/params.ts';
import { fetchView, useCluster, useView, type ViewState } from '../../data/views.ts';
import { buildNodeHref, buildViewHref, useViewParams } from '../navigation.tsx';
import { ErrorMessage } from '../query-boundary.tsx';
import { CellValue, hasExactUnits } from './cell.tsx';
import { ExportButtons } from './export-buttons.tsx';
import { buildGridColumns } from './grid-columns.ts';
import { type RowContext, TableRow } from './row.tsx';
import { buildWindowParams } from './window.ts';

/** The row window moves in steps of this many rows, far enough ahead that scrolling rarely waits for a query. */
const WINDOW_STEP_ROWS = 40;

const UNIT_OPTIONS = [
  { value: 'auto', label: 'GiB' },
  { value: 'MiB', label: 'MiB' },
] as const;

type TableQuery = { [Name in QueryName]: QueryResult<Name> extends Table ? Name : never }[QueryName];

export interface TableState {
  query: TableQuery;
  view: ViewState<Table>;
  /** The parameters that select and sort the rows. */
  queryParams: Params;
  /** Returns the URL name of `parameter`, with this table's prefix. */
  getUrlName(parameter: string): string;
  scrollTo(firstRowIndex: number): void;
}

/**
 * Queries a window of rows, with the sort order, columns and expansion state from the URL. Call it next to the view's
 * other queries, so that they run concurrently. A view's second table stores its URL parameters under `prefix`.
 */
export function useTable(query: TableQuery, requestParams: Params | null, prefix = ''): TableState {
  const { params } = useViewParams();
  const [rowOffset, setRowOffset] = useState(0);
  const getUrlName = useCallback((parameter: string) => prefix + parameter, [prefix]);
  const queryParams = { ...requestParams, sort: params[getUrlName('sort')] };
  const view = useView(query, requestParams && buildWindowParams(requestParams, params, rowOffset, prefix));
  const scrollTo = useCallback(
    (firstRowIndex: number) =>
      setRowOffset(Math.max(0, Math.floor(firstRowIndex / WINDOW_STEP_ROWS) - 1) * WINDOW_STEP_ROWS),
    [],
  );
  return { query, view, queryParams, getUrlName, scrollTo };
}

interface QueryTableProps {
  title: string;
  state: TableState;
  /** The view's controls, displayed before the table's. */
  controls?: ReactNode;
  /** The text for a table without rows. */
  emptyText: string;
}

/** A sortable, virtualized table with a column chooser and exports. All its state is in the URL. */
export function QueryTable({ title, state, controls, emptyText }: QueryTableProps): ReactNode {
  const { query, view, queryParams, getUrlName, scrollTo } = state;
  const { data: table, error, isPending } = view;
  const cluster = useCluster();
  const { params: urlParams, pushParams } = useViewParams();
  // The rows keep the previous URL parameters until the next result arrives, which avoids rendering them twice.
  const [settledUrlParams, setSettledUrlParams] = useState(urlParams);
  if (!isPending && settledUrlParams !== urlParams) setSettledUrlParams(urlParams);
  const params = isPending ? settledUrlParams : urlParams;
  const {
    name: clusterName,
    summary: { terminology },
  } = cluster;
  const hasExactSizes = hasExactUnits(params);
  const isExpandedByDefault = table?.isExpandedByDefault ?? null;

  const tableColumns = table?.columns;
  const maxDepth = table && isExpandedByDefault !== null ? table.maxDepth : null;
  const gridColumns = useMemo(
    () => (tableColumns ? buildGridColumns(tableColumns, { hasExactSizes, maxDepth }) : []),
    [tableColumns, hasExactSizes, maxDepth],
  );
  const rowContext = useMemo(
    (): RowContext => ({
      columns: tableColumns ?? [],
      isTree: isExpandedByDefault !== null,
      renderCell: (column: Column, cell: Cell, decoration: CellDecoration | null): ReactNode => (
        <CellValue
          column={column}
          cell={cell}
          decoration={decoration}
          terminology={terminology}
          hasExactSizes={hasExactSizes}
        />
      ),
      getHref: ({ link, selectParams }: CellDecoration): string | undefined => {
        if (selectParams) return location.pathname + formatParams({ ...params, ...selectParams });
        return (
          link &&
          (link.node === undefined
            ? buildViewHref(clusterName, link)
            : buildNodeHref(clusterName, link.node, link.params))
        );
      },
      isSelected: ({ selectParams }: CellDecoration): boolean =>
        selectParams !== undefined && Object.entries(selectParams).every(([key, value]) => params[key] === value),
      toggleRow: ({ key }: Row): void => {
        const parameterName = getUrlName(isExpandedByDefault ? 'closed' : 'open');
        const keys = splitList(parseParams(location.search)[parameterName]);
        pushParams({
          [parameterName]:
            joinList(keys.includes(key) ? keys.filter((otherKey) => otherKey !== key) : [...keys, key]) || undefined,
        });
      },
    }),
    [tableColumns, terminology, hasExactSizes, clusterName, params, pushParams, getUrlName, isExpandedByDefault],
  );
  const handleSort = useCallback(
    (sort: string) => pushParams({ [getUrlName('sort')]: sort }),
    [pushParams, getUrlName],
  );
  const toggleAllRows = (): void =>
    pushParams({
      [getUrlName('expand')]: isExpandedByDefault ? 'none' : 'all',
      [getUrlName('open')]: undefined,
      [getUrlName('closed')]: undefined,
    });

  return (
    <Card
      isUnpadded
      title={title}
      actions={
        table?.rowCount === 0 ? (
          controls
        ) : (
          <>
            {controls}
            {isExpandedByDefault !== null && (
              <button type="button" className="ghost-button" onClick={toggleAllRows}>
                {isExpandedByDefault ? 'Collapse all' : 'Expand all'}
              </button>
            )}
            <SegmentedControl
              label="Sizes"
              value={hasExactSizes ? 'MiB' : 'auto'}
              options={UNIT_OPTIONS}
              onChange={(units) => pushParams({ units: units === 'MiB' ? units : undefined })}
            />
            {table && (
              <ColumnChooser
                choices={table.availableColumns}
                selectedKeys={table.columns.map(({ key }) => key)}
                onChange={(keys) => pushParams({ [getUrlName('columns')]: keys && joinList(keys) })}
              />
            )}
            <ExportButtons
              fileName={`${clusterName}-${title}`.toLowerCase().replaceAll(' ', '-')}
              fetchAll={() =>
                fetchView(cluster, query, { ...queryParams, columns: urlParams[getUrlName('columns')], rows: 'all' })
              }
            />
          </>
        )
      }
    >
      <div aria-busy={isPending}>
        {!table && (
          <div className="px-4 pb-4 sm:px-5">{error ? <ErrorMessage error={error} /> : <LoadingSkeleton />}</div>
        )}
        {table?.rowCount === 0 && <EmptyState title={table.emptyText ?? emptyText} />}
        {table && table.rowCount > 0 && (
          <Grid
            label={title}
            columns={gridColumns}
            rowCount={table.rowCount}
            rowOffset={table.rowOffset}
            rows={table.rows}
            footerRow={table.total}
            renderRow={(row, layout) => <TableRow key={row.key} row={row} context={rowContext} {...layout} />}
            sort={table.sort}
            scrollResetKey={formatParams(queryParams)}
            onSort={handleSort}
            onScroll={scrollTo}
          />
        )}
        {table?.note && table.rowCount > 0 && <p className="px-4 py-2.5 text-xs text-faint sm:px-5">{table.note}</p>}
      </div>
    </Card>
  );
}
