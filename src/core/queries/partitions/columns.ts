import { capitalizeText } from '../../messages/format.ts';
import { joinFilters } from '../../model/filter-term.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import {
  type CellAmounts,
  createResourceColumns,
  createResourcePredicate,
  getHeldLabel,
  isComputeResource,
  isCpuOrMemory,
  matchNoResource,
  type ResourceColumnSpec,
} from '../table/resource-columns.ts';
import type { ColumnSpec } from '../table/spec.ts';
import type { CellDecoration, Tone } from '../table/types.ts';
import { formatPartitionTerm, type PartitionRow } from './rows.ts';
import type { PartitionStatus } from './status.ts';

const STATUS_BADGES: Record<PartitionStatus, { label: string; tone?: Tone }> = {
  'pending-without-nodes': { label: 'no node', tone: 'broken' },
  pending: { label: 'waiting', tone: 'withheld' },
  'nodes-down': { label: 'nodes down', tone: 'withheld' },
  'no-nodes': { label: 'no node' },
  unknown: { label: '' },
  empty: { label: 'empty' },
  full: { label: 'full' },
  'has-room': { label: 'has room' },
};

const PENDING_OPTIONS: Partial<ResourceColumnSpec<PartitionRow>> = {
  tone: 'withheld',
  rounding: 'up',
  getDecoration: (row) => ({ link: { view: 'pending', params: { partition: row.name } } }),
};

function createNodeCountColumns(
  { cluster, formatter }: ClusterSnapshot,
  rows: readonly PartitionRow[],
  filter: string,
): ColumnSpec<PartitionRow>[] {
  const baseColumn = { group: capitalizeText(formatter.terminology.node[1]), kind: 'number' } as const;
  const buildNodesLink = (row: PartitionRow, group?: string): CellDecoration => ({
    link: { view: 'nodes', params: { where: joinFilters(filter, formatPartitionTerm(row.name)), group } },
  });
  return [
    {
      ...baseColumn,
      key: 'nodes',
      label: 'Counted',
      tooltip: 'Those that count in the totals',
      getCell: (row) => row.nodeCount,
      getDecoration: (row) => buildNodesLink(row),
    },
    {
      ...baseColumn,
      key: 'down',
      label: 'Down',
      tone: 'withheld',
      tooltip: 'Those that are unschedulable',
      getCell: (row) => cluster.nodes && row.downNodeCount,
      getDecoration: (row) => buildNodesLink(row, 'state'),
      isHiddenByDefault: !rows.some((row) => row.downNodeCount),
    },
    {
      ...baseColumn,
      key: 'add',
      label: 'To add',
      tone: 'withheld',
      tooltip: 'The fewest more after which nothing waits for room',
      getCell: (row) => row.scaling?.nodesToAdd ?? null,
    },
  ];
}

export function createPartitionColumns(
  snapshot: ClusterSnapshot,
  rows: readonly PartitionRow[],
  filter: string,
): ColumnSpec<PartitionRow>[] {
  const { cluster, formatter } = snapshot;
  /** By default, displays the resources for which some row has a value. */
  const createAmountColumns = (
    key: string,
    label: string,
    getAmounts: (row: PartitionRow) => CellAmounts,
    options: Partial<ResourceColumnSpec<PartitionRow>>,
  ): ColumnSpec<PartitionRow>[] => {
    const isDefaultResource = createResourcePredicate(rows, getAmounts);
    return createResourceColumns(cluster, { key, label, getAmounts, isDefaultResource, ...options });
  };
  const isPendingResource = createResourcePredicate(rows, (row) => row.pending);
  return [
    {
      key: 'name',
      label: 'Partition',
      kind: 'text',
      getCell: (row) => row.label,
      getDecoration: (row) => ({ selectParams: { partition: row.name } }),
    },
    {
      key: 'status',
      label: 'Status',
      kind: 'badge',
      getCell: (row) => STATUS_BADGES[row.status].label,
      getSortValue: (row) => -row.priority,
      getDecoration: (row) => ({ tone: STATUS_BADGES[row.status].tone }),
    },
    ...createNodeCountColumns(snapshot, rows, filter),
    ...createAmountColumns('total', 'Total', (row) => row.total, { isDefaultResource: isComputeResource }),
    ...createAmountColumns('allocated', 'Allocated', (row) => row.allocated, { isDefaultResource: isCpuOrMemory }),
    ...createAmountColumns('idle', 'Available', (row) => row.idle, {
      rounding: 'down',
      isDefaultResource: isCpuOrMemory,
    }),
    ...createAmountColumns('pending', 'Pending', (row) => row.pending, {
      ...PENDING_OPTIONS,
      isDefaultResource: (index) => isCpuOrMemory(index) || isPendingResource(index),
    }),
    ...createAmountColumns('held', getHeldLabel(cluster), (row) => row.held, {
      tone: 'withheld',
      isDefaultResource: isCpuOrMemory,
    }),
    ...createAmountColumns('offerable', 'Offerable', (row) => row.offerable, {
      tone: 'offerable',
      rounding: 'down',
      isDefaultResource: matchNoResource,
      getDecoration: (row) => ({ link: { view: 'capacity', params: { partition: row.name } } }),
    }),
    ...createAmountColumns(
      'scalable',
      `Pending, more ${formatter.terminology.node[1]} help`,
      (row) => row.scaling?.scalable ?? null,
      { ...PENDING_OPTIONS, isDefaultResource: matchNoResource },
    ),
    ...createAmountColumns('blocked', 'Pending, blocked', (row) => row.scaling?.blocked ?? null, {
      ...PENDING_OPTIONS,
      isDefaultResource: matchNoResource,
    }),
    ...createAmountColumns('borrowed', 'Borrowed', (row) => row.borrowed, {
      tooltip: 'Used here by work that asked for another partition',
    }),
    ...createAmountColumns('lost', 'Out of service', (row) => cluster.nodes && row.downCapacity, { tone: 'withheld' }),
    {
      key: 'exclusive',
      label: 'Exclusive',
      kind: 'text',
      getCell: ({ name, exclusive }) => {
        if (name === '') return '';
        if (exclusive === null) return null;
        return exclusive ? 'yes' : 'no';
      },
    },
  ];
}
