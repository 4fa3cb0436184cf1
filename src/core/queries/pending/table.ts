import type { Demand } from '../../model/demand.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { RowOptions } from '../table/input.ts';
import { createTableQuery } from '../table/query.ts';
import { createFolding, createSorter } from '../table/row-options.ts';
import type { RowSpec, TableSpec } from '../table/spec.ts';
import { createPendingColumns, type PendingItem } from './columns.ts';
import { type GroupingName, groupDemands, parseGroupingName, splitByLocation } from './grouping.ts';
import { type DemandSelection, parseDemandSelection, selectDemands } from './selection.ts';
import { sumDemands } from './sums.ts';
import { formatLocationOverlapNote, UNKNOWN_DEMAND_TEXT } from './text.ts';

/** With more demands than this, groups are initially collapsed. */
const MAX_EXPANDED_DEMANDS = 60;

interface PendingTableSelection extends DemandSelection {
  groupingName: GroupingName | null;
}

function buildSpec(
  snapshot: ClusterSnapshot,
  selection: PendingTableSelection,
  options: RowOptions,
): TableSpec<PendingItem> {
  const { capture, formatter } = snapshot;
  const selectedDemands = selectDemands(snapshot, selection);
  const isByLocation = selection.groupingName === 'place';
  const demands = (isByLocation ? selectedDemands?.flatMap(splitByLocation) : selectedDemands) ?? [];
  const groupingName = options.isExport ? null : selection.groupingName;
  const columns = createPendingColumns(snapshot, demands, groupingName, selection.filter);
  const { sort, sortItems } = createSorter(columns, options.sort, { columnKey: 'pending.mem', isDescending: true });
  if (!selectedDemands) return { columns, sort, rows: [], emptyText: UNKNOWN_DEMAND_TEXT };

  const buildDemandRows = (members: readonly Demand[], depth: number, groupKey: string): RowSpec<PendingItem>[] =>
    sortItems(
      members.map((demand, index) => ({
        key: `${groupKey} ${demand.id} ${index}`,
        label: formatter.formatLabel(demand.name),
        sum: sumDemands([demand], capture.fetchedAt),
        demand,
      })),
    ).map((item) => ({ key: item.key, item, depth }));
  const total = { label: 'Total', sum: sumDemands(selectedDemands, capture.fetchedAt) };
  if (groupingName === null) return { columns, sort, total, rows: buildDemandRows(demands, 0, '') };

  const folding = createFolding(options, demands.length <= MAX_EXPANDED_DEMANDS);
  const groups = groupDemands(demands, groupingName, formatter).map((group) => ({
    ...group,
    sum: sumDemands(group.members, capture.fetchedAt),
  }));
  const rows = sortItems(groups).flatMap((group): RowSpec<PendingItem>[] => {
    const { key, members } = group;
    const isExpanded = folding.isExpanded(key);
    return [
      { key, kind: 'subtotal', isExpanded, item: group },
      ...(isExpanded ? buildDemandRows(members, 1, key) : []),
    ];
  });
  const note = isByLocation ? formatLocationOverlapNote(formatter.terminology) : undefined;
  return { columns, sort, total, rows, folding, note };
}

export const pendingTable = createTableQuery({
  parseSelection: (params): PendingTableSelection => ({
    ...parseDemandSelection(params),
    groupingName: parseGroupingName(params.group),
  }),
  getCacheKey: JSON.stringify,
  buildSpec,
});
