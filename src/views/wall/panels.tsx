import type { ReactNode } from 'react';
import { capitalizeText, formatNumber } from '../../core/messages/format.ts';
import type { Summary } from '../../core/queries/summary/types.ts';
import { listNodeStateCounts } from '../../features/node-state-counts.ts';
import { PRIMARY_RESOURCES } from '../../features/primary-resources.ts';
import { findWithheldLines, type WithheldLine } from '../../features/summary-text.ts';
import { trimToFirstSample } from '../../features/trend/series.ts';
import type { Panel } from './config.ts';
import { FiguresPanel } from './figures-panel.tsx';
import { FindingsPanel } from './findings-panel.tsx';
import type { PanelData, PanelProps } from './panel-props.ts';
import { formatResourceCells, listResourceLabels, OfferableTable, PanelTable } from './panel-table.tsx';
import { RoomPanel, WatchedPanel } from './task-panels.tsx';
import { TrendPanel } from './trend-panel.tsx';

const listWithheldLines = (summary: Summary): WithheldLine[] => findWithheldLines(summary, PRIMARY_RESOURCES);

/** For each panel, the row count that it has data for, and its component. */
export const PANEL_DEFINITIONS: Record<
  Panel,
  { countRows(data: PanelData): number; Component(props: PanelProps): ReactNode }
> = {
  room: { countRows: () => 1, Component: RoomPanel },
  watched: { countRows: ({ summary }) => summary.watchedFits.length, Component: WatchedPanel },
  figures: { countRows: () => 1, Component: FiguresPanel },
  trend: { countRows: ({ points }) => Number(trimToFirstSample(points ?? []).length > 1), Component: TrendPanel },
  account: {
    countRows: ({ summary }) => listWithheldLines(summary).length,
    Component: ({ summary, rowCount }) => (
      <PanelTable
        title="Withheld"
        columns={listResourceLabels(summary)}
        rows={listWithheldLines(summary)
          .slice(0, rowCount)
          .map(({ reason, label, amount }) => ({
            key: reason,
            label,
            cells: formatResourceCells(amount, summary),
          }))}
      />
    ),
  },
  nodes: {
    countRows: ({ summary }) => listNodeStateCounts(summary).length,
    Component: ({ summary, rowCount }) => (
      <PanelTable
        title="State"
        columns={[capitalizeText(summary.terminology.node[1])]}
        rows={listNodeStateCounts(summary)
          .slice(0, rowCount)
          .map(([state, count]) => ({ key: state, label: state, cells: [formatNumber(count)] }))}
      />
    ),
  },
  partitions: {
    countRows: ({ summary }) => summary.partitions.length,
    Component: ({ summary, rowCount }) => (
      <OfferableTable
        summary={summary}
        noun="partition"
        rows={summary.partitions.slice(0, rowCount)}
        totalCount={summary.partitionCount}
      />
    ),
  },
  tenants: {
    countRows: ({ summary }) => summary.tenants.length,
    Component: ({ summary, rowCount }) => (
      <OfferableTable
        summary={summary}
        noun={summary.terminology.tenant[0]}
        rows={summary.tenants.slice(0, rowCount)}
        totalCount={summary.tenantCount}
      />
    ),
  },
  findings: {
    countRows: ({ summary, staleReason }) => (staleReason ? 1 : Math.max(1, summary.findings.length)),
    Component: FindingsPanel,
  },
};
