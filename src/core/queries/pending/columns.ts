import { capitalizeText, formatPartitionName } from '../../messages/format.ts';
import type { Demand } from '../../model/demand.ts';
import { formatList } from '../../model/list.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import {
  createResourceColumns,
  createResourcePredicate,
  isCpuOrMemory,
  matchNoResource,
} from '../table/resource-columns.ts';
import type { ColumnSpec } from '../table/spec.ts';
import type { Cell } from '../table/types.ts';
import { getCauseLabel, getCauseTone } from './causes.ts';
import type { GroupingName } from './grouping.ts';
import type { DemandSum } from './sums.ts';

/** One demand, or the sum of several. */
export interface PendingItem {
  label: string;
  sum: DemandSum;
  /** Undefined in a subtotal or total. */
  demand?: Demand;
}

/** The column that `groupingName` names is hidden by default. `filter` is copied into the links to the fit view. */
export function createPendingColumns(
  { cluster, formatter }: ClusterSnapshot,
  demands: readonly Demand[],
  groupingName: GroupingName | null,
  filter: string,
): ColumnSpec<PendingItem>[] {
  const { features } = cluster;
  const { terminology } = formatter;
  const createTextColumn = (
    key: string,
    label: string,
    getCell: (demand: Demand) => Cell,
    isDefault = true,
  ): ColumnSpec<PendingItem> => ({
    key,
    label,
    kind: 'text',
    getCell: ({ demand }) => (demand ? getCell(demand) : ''),
    isHiddenByDefault: !isDefault || key === groupingName,
  });
  const isRequestedResource = createResourcePredicate(demands, (demand) => demand.amount);
  return [
    {
      key: 'name',
      label: 'Application',
      kind: 'text',
      getCell: (item) => item.label,
      getDecoration: ({ demand }) => (demand ? { selectParams: { application: demand.id } } : null),
    },
    {
      ...createTextColumn('cause', 'Cause', ({ cause }) => getCauseLabel(cause, formatter)),
      kind: 'badge',
      getDecoration: ({ demand }) =>
        demand ? { tone: getCauseTone(demand.cause), title: formatter.formatLabel(demand.explanation) } : null,
    },
    {
      key: 'count',
      label: capitalizeText(terminology.task[1]),
      group: 'Pending',
      kind: 'number',
      getCell: ({ sum }) => sum.taskCount,
    },
    ...createResourceColumns<PendingItem>(cluster, {
      key: 'pending',
      label: 'Pending',
      getAmounts: ({ sum }) => sum.amount,
      rounding: 'up',
      isDefaultResource: (index) => isCpuOrMemory(index) || isRequestedResource(index),
    }),
    {
      key: 'waited',
      label: 'Waited',
      kind: 'duration',
      getCell: ({ sum: { wait } }) => wait && Math.floor(wait.durationMs / 1000),
      getDecoration: ({ sum: { wait } }) =>
        wait?.isLowerBound ? { prefix: '≥', title: 'At least: the scheduler does not date every request' } : null,
    },
    {
      key: 'fit',
      label: 'Fit',
      kind: 'action',
      getCell: ({ demand }) => (demand?.fitParams ? 'See fit' : ''),
      getDecoration: ({ demand }) =>
        demand?.fitParams
          ? { link: { view: 'fit', params: { where: filter || undefined, ...demand.fitParams } } }
          : null,
    },
    createTextColumn('tenant', capitalizeText(terminology.tenant[0]), ({ tenant }) => tenant),
    createTextColumn(
      'partition',
      'Partition',
      ({ partition }) => formatPartitionName(partition),
      features.hasPartitions,
    ),
    createTextColumn('user', 'User', ({ user }) => user, features.hasUsers),
    createTextColumn('shape', 'Each', ({ shape }) => shape && formatter.formatAmounts(shape)),
    ...createResourceColumns<PendingItem>(cluster, {
      key: 'scalable',
      label: `More ${terminology.node[1]} help`,
      getAmounts: ({ sum }) => sum.scalable,
      rounding: 'up',
      isDefaultResource: isCpuOrMemory,
    }),
    ...createResourceColumns<PendingItem>(cluster, {
      key: 'blocked',
      label: `More ${terminology.node[1]} do not help`,
      getAmounts: ({ sum }) => sum.blocked,
      rounding: 'up',
      isDefaultResource: matchNoResource,
    }),
    createTextColumn(
      'place',
      'Asks for',
      ({ locations }) => formatList(locations.map(({ name }) => name)),
      demands.some(({ locations }) => locations.length > 0),
    ),
    createTextColumn('explanation', 'Why', ({ explanation }) => formatter.formatLabel(explanation), false),
    createTextColumn('id', 'ID', ({ id }) => id, false),
  ];
}
