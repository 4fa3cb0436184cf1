import type { CacheSlot } from '../../evaluation/result-cache.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { Query } from '../query.ts';
import { buildTable } from './build.ts';
import { parseTableInput, type RowOptions, type TableInput } from './input.ts';
import type { ColumnSpec, TableSpec } from './spec.ts';
import type { Table } from './types.ts';

/** `Selection` is the input that is specific to one table, such as its filter and grouping. */
interface TableDefinition<Selection, Item> {
  parseSelection: Query<Selection, Table>['parseInput'];
  /** Must differ for selections whose specs differ. `JSON.stringify` suffices only for plain data without a Set or Map. */
  getCacheKey(selection: Selection): string;
  buildSpec(snapshot: ClusterSnapshot, selection: Selection, options: RowOptions): TableSpec<Item>;
}

/** Returns a query that builds a spec once and reuses it for every window. */
export function createTableQuery<Selection, Item>({
  parseSelection,
  getCacheKey,
  buildSpec,
}: TableDefinition<Selection, Item>): Query<{ selection: Selection; table: TableInput }, Table> {
  const slot: CacheSlot<{ spec: TableSpec<Item>; textWidths: Map<ColumnSpec<Item>, number> }> = { maxEntries: 3 };
  return {
    parseInput: (params, cluster) => ({ selection: parseSelection(params, cluster), table: parseTableInput(params) }),
    run(snapshot, { selection, table }) {
      const { window: _, ...options } = table;
      const key = JSON.stringify([getCacheKey(selection), options]);
      const { spec, textWidths } = snapshot.context.cache.memoize(slot, key, () => ({
        spec: buildSpec(snapshot, selection, options),
        textWidths: new Map(),
      }));
      return buildTable(spec, table, textWidths);
    },
  };
}
