import { createTableQuery } from '../table/query.ts';
import { createSorter } from '../table/row-options.ts';
import { createPartitionColumns } from './columns.ts';
import { listPartitionRows, searchPartitionRows } from './rows.ts';

export const partitionTable = createTableQuery({
  parseSelection: ({ where = '' }) => ({ filter: where }),
  getCacheKey: ({ filter }) => filter,
  buildSpec(snapshot, { filter }, options) {
    const partitions = listPartitionRows(snapshot.context, filter);
    const columns = createPartitionColumns(snapshot, partitions, filter);
    const { sort, sortItems } = createSorter(columns, options.sort, { columnKey: 'status', isDescending: false });
    const matches = sortItems(searchPartitionRows(partitions, options.searchWords));
    return { columns, sort, rows: matches.map((item) => ({ key: item.name, item })) };
  },
});
