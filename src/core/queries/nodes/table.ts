import type { Params } from '../../model/link.ts';
import type { ClusterNode } from '../../model/node.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { RowOptions, SortOrder } from '../table/input.ts';
import { omitDisplayParams } from '../table/params.ts';
import { createTableQuery } from '../table/query.ts';
import { createFolding, createSorter } from '../table/row-options.ts';
import type { RowSpec, TableSpec } from '../table/spec.ts';
import type { NodeTableItem } from './column-context.ts';
import { buildNodeColumns } from './columns.ts';
import { getCriteriaKey, type NodeCriteria, parseNodeCriteria } from './input.ts';
import { selectNodes } from './selection.ts';
import { formatTotalsNote } from './text.ts';

/** Groups are expanded by default if the table has at most this many nodes. */
const MAX_EXPANDED_NODE_COUNT = 40;
const DEFAULT_SORT: SortOrder = { columnKey: 'host', isDescending: false };

interface NodeTableInput {
  criteria: NodeCriteria;
  groupField: string | null;
  linkParams: Params;
}

function buildNodeTableSpec(
  snapshot: ClusterSnapshot,
  { criteria, groupField, linkParams }: NodeTableInput,
  options: RowOptions,
): TableSpec<NodeTableItem> {
  const { cluster, formatter } = snapshot;
  const selection = selectNodes(snapshot, criteria);
  const columns = buildNodeColumns({
    cluster,
    formatter,
    criteria,
    selection,
    isGrouped: groupField !== null,
    linkParams,
  });
  const { sort, sortItems } = createSorter(columns, options.sort, DEFAULT_SORT);
  // The selection's nodes and groups are already in the default order.
  const isDefaultSort = sort.columnKey === DEFAULT_SORT.columnKey && !sort.isDescending;
  const sortIfNeeded = <Item extends NodeTableItem>(items: readonly Item[]): readonly Item[] =>
    isDefaultSort ? items : sortItems(items);
  const spec = { columns, sort, total: selection.total, note: formatTotalsNote(formatter.terminology) };
  if (groupField === null || options.isExport) {
    return { ...spec, rows: sortIfNeeded(selection.nodes).map((item) => ({ key: item.id, item })) };
  }
  const folding = createFolding(options, selection.nodes.length <= MAX_EXPANDED_NODE_COUNT);
  const rows = sortIfNeeded(selection.listGroups(groupField)).flatMap((group): RowSpec<NodeTableItem>[] => {
    const key = group.term ?? '';
    const isExpanded = folding.isExpanded(key);
    const members: readonly ClusterNode[] = isExpanded ? sortIfNeeded(group.nodes) : [];
    return [
      { key, kind: 'subtotal', isExpanded, item: group },
      ...members.map((item) => ({ key: item.id, item, depth: 1 })),
    ];
  });
  return { ...spec, rows, folding };
}

export const nodeTable = createTableQuery<NodeTableInput, NodeTableItem>({
  parseSelection: (params, cluster) => ({
    criteria: parseNodeCriteria(params, cluster),
    groupField: params.group || null,
    linkParams: omitDisplayParams(params),
  }),
  getCacheKey: ({ criteria, groupField, linkParams }) =>
    getCriteriaKey(criteria) + JSON.stringify([groupField, linkParams]),
  buildSpec: buildNodeTableSpec,
});
