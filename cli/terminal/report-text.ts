import type { ClusterReport } from '../../src/core/api/schemas.ts';
import { capitalizeText, formatNumber, formatPartitionName } from '../../src/core/messages/format.ts';
import { getTerminology } from '../../src/core/messages/formatter.ts';
import type { Terminology } from '../../src/core/messages/terminology.ts';
import type { Resources } from '../../src/core/model/amounts.ts';
import type { Cluster } from '../../src/core/model/cluster.ts';
import {
  formatAmountTable,
  formatBoundPrefix,
  formatCpuMemoryColumn,
  formatOptionalCount,
  formatTimestamp,
  listAccountRows,
  listResourceNames,
} from './amount-tables.ts';
import { formatBulletList, formatColumns, joinBlocks, listMessages } from './text.ts';

export function formatReport(report: ClusterReport, cluster: Cluster): string {
  const { features } = cluster;
  const terminology = getTerminology(cluster);
  const states = Object.entries(report.nodeStates ?? {}).map(
    ([state, nodeCount]) => `${formatNumber(nodeCount)} ${state}`,
  );
  const scheduler = [terminology.scheduler, report.version].filter(Boolean).join(' ');
  return joinBlocks([
    [
      `${report.name}: ${scheduler}${report.demo ? ' (demo)' : ''}, as of ${formatTimestamp(report.fetchedAt)}`,
      ...(states.length > 0 ? [`${capitalizeText(terminology.node[1])}: ${states.join(', ')}`] : []),
    ],
    formatTotalsTable(report, terminology, features.hasReservations),
    formatTenantTable(report, terminology, features.hasReservations),
    features.hasPartitions ? formatPartitionTable(report, terminology) : [],
    formatBulletList(
      'Room for',
      report.shapes.map(
        ({ name, fits, bound, error }) => `${name}: ${error ?? formatBoundPrefix(bound) + formatOptionalCount(fits)}`,
      ),
    ),
    formatBulletList('Needs attention', listMessages(report.findings)),
    formatBulletList('Notes', listMessages(report.notes)),
  ]);
}

/** The account lines that have their own rows, which need no node list. */
const TOTAL_ROW_REASONS = ['allocated', 'held', 'usable'];

/** Indented rows add up to the row above them. */
function formatTotalsTable(report: ClusterReport, terminology: Terminology, hasReservations: boolean): string[] {
  const resources = listResourceNames([report.total, report.pending]);
  const withheldLines = report.account?.filter(({ reason }) => !TOTAL_ROW_REASONS.includes(reason)) ?? [];
  const offerableLabel = `Offerable${hasReservations ? ' to *' : ''}${report.offerableBound === 'upTo' ? ', up to' : ''}`;
  return formatAmountTable(
    'Capacity',
    [
      { label: 'Total', amount: report.total },
      { label: '  Allocated', amount: report.allocated },
      { label: `  ${terminology.reasons.held?.label ?? 'Held'}`, amount: report.held },
      { label: '  Idle', amount: report.idle, rounding: 'down' },
      ...listAccountRows(withheldLines, resources, terminology).map((row) => ({ ...row, label: `    ${row.label}` })),
      { label: `    ${offerableLabel}`, amount: report.offerable, rounding: 'down' },
      ...(hasReservations ? [{ label: 'Unreserved', amount: report.unreserved }] : []),
      { label: 'Pending', amount: report.pending, rounding: 'up' },
    ],
    resources,
    terminology,
  );
}

const formatUnits = (terminology: Terminology): string => `(${terminology.cpu[1]} / memory)`;
const hasAnyAmount = (amounts: Resources | null): boolean => Object.values(amounts ?? {}).some(Boolean);

function formatTenantTable({ tenants }: ClusterReport, terminology: Terminology, hasReservations: boolean): string[] {
  if (tenants.length === 0) return [];
  let hasParents = false;
  const rows = tenants.flatMap((tenant) => {
    const ownAmounts = [tenant.reserved, tenant.allocated, tenant.pending];
    const { reserved, allocated, pending } = tenant.withDescendants;
    if (JSON.stringify(ownAmounts) === JSON.stringify([reserved, allocated, pending])) return tenant;
    hasParents = true;
    const subtree = { ...tenant, ...tenant.withDescendants, name: `${tenant.name} +` };
    return ownAmounts.some(hasAnyAmount) || tenant.reservedPorts
      ? [{ ...subtree, reservedPorts: null }, tenant]
      : subtree;
  });
  const listColumnAmounts = (key: 'reserved' | 'allocated' | 'offerable' | 'pending'): (Resources | null)[] =>
    rows.map((row) => row[key]);
  const ports = rows.map(({ reservedPorts }) => (reservedPorts ? formatNumber(reservedPorts) : ''));
  return [
    ...formatColumns([
      [`${capitalizeText(terminology.tenant[0])} ${formatUnits(terminology)}`, rows.map(({ name }) => name)],
      ['Reserved', hasReservations ? formatCpuMemoryColumn(listColumnAmounts('reserved'), terminology) : null],
      ['Reserved ports', ports.some(Boolean) ? ports : null],
      ['Allocated', formatCpuMemoryColumn(listColumnAmounts('allocated'), terminology)],
      ['Offerable', formatCpuMemoryColumn(listColumnAmounts('offerable'), terminology, 'down')],
      [
        'Pending',
        listColumnAmounts('pending').some(Boolean)
          ? formatCpuMemoryColumn(listColumnAmounts('pending'), terminology, 'up')
          : null,
      ],
    ]),
    `${hasParents ? `+ includes the ${terminology.tenant[1]} under it. ` : ''}Offerable amounts overlap, so do not add them.`,
  ];
}

function formatPartitionTable({ partitions }: ClusterReport, terminology: Terminology): string[] {
  if (partitions.length === 0) return [];
  const nodesTitle = capitalizeText(terminology.node[1]);
  const listColumnAmounts = (key: 'total' | 'allocated' | 'offerable' | 'pending'): (Resources | null)[] =>
    partitions.map((partition) => partition[key]);
  return formatColumns([
    [`Partition ${formatUnits(terminology)}`, partitions.map(({ name }) => formatPartitionName(name))],
    [nodesTitle, partitions.map((partition) => formatOptionalCount(partition.nodes))],
    ['Total', formatCpuMemoryColumn(listColumnAmounts('total'), terminology)],
    ['Allocated', formatCpuMemoryColumn(listColumnAmounts('allocated'), terminology)],
    ['Offerable', formatCpuMemoryColumn(listColumnAmounts('offerable'), terminology, 'down')],
    ['Pending', formatCpuMemoryColumn(listColumnAmounts('pending'), terminology, 'up')],
    [`${nodesTitle} to add`, partitions.map(({ nodesToAdd }) => formatOptionalCount(nodesToAdd))],
    ['To lift limits too', partitions.map(({ nodesToLiftLimits }) => formatOptionalCount(nodesToLiftLimits))],
  ]);
}
