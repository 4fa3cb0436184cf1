import type { Params } from '../../../model/link.ts';
import type { ClusterSnapshot } from '../../cluster-snapshot.ts';
import { runQuery } from '../../run-query.ts';
import type { Cell } from '../types.ts';

type TableQueryName = 'nodeTable' | 'tenantTable' | 'partitionTable' | 'partitionMatrix' | 'pendingTable';

/** Returns the cells in `columnKeys` of every row, including the total, by the row's first cell. */
export function getCells(
  queryName: TableQueryName,
  snapshot: ClusterSnapshot,
  params: Params,
  ...columnKeys: string[]
): Record<string, (Cell | undefined)[]> {
  const { columns, rows, total } = runQuery(queryName, snapshot, { ...params, columns: columnKeys.join() });
  const indexes = columnKeys.map((key) => columns.findIndex((column) => column.key === key));
  return Object.fromEntries(
    [...rows, ...(total ? [total] : [])].map(({ cells }) => [cells[0], indexes.map((index) => cells[index])]),
  );
}
