import type { ReactNode } from 'react';
import type { Summary } from '../../core/queries/summary/types.ts';
import { isSnapshot } from '../../data/freshness.ts';
import { useSummary } from '../../data/latest-result.ts';
import { pickParams } from '../../data/params.ts';
import type { DisplayedCluster } from '../../data/store.ts';
import { useTrend } from '../../data/trend.ts';
import { SCOPE_PARAMETERS } from '../../data/wall-link.ts';
import { PANELS, type Panel, type WallTile } from './config.ts';
import { formatScope } from './format-scope.ts';
import { computeTileLayout, GAP_EM, getPanelHeightEm, type RowCounts, type Size } from './layout.ts';
import { PANEL_DEFINITIONS } from './panels.tsx';
import { TileFrame } from './tile-frame.tsx';

export interface TileProps {
  tile: WallTile;
  size: Size;
  /** In px. */
  maxFontSize: number;
}

/** Omits `partitions` for a single partition, whose figures equal the cluster's. */
const listDefaultPanels = (summary: Summary | undefined): Panel[] =>
  PANELS.filter((panel) => panel !== 'nodes' && (panel !== 'partitions' || summary?.partitionCount !== 1));

const MIN_ROWS = 3;
/** The flex classes that distribute a column's remaining height. */
const PANEL_FLEX_CLASSES: Partial<Record<Panel, string>> = { trend: 'grow-4', findings: 'not-first:mt-auto' };

/** Returns the row counts that the layout must keep, even if the font has to shrink. */
function getRequiredRows(panels: Panel[] | null, availableRows: RowCounts, summary: Summary | undefined): RowCounts {
  const watchedRows = summary?.watchedFits.some(({ basis }) => basis === 'watched')
    ? { watched: availableRows.watched }
    : {};
  const getMinRows = (panel: Panel): number => Math.min(availableRows[panel] ?? 0, panel === 'findings' ? 1 : MIN_ROWS);
  // Without its findings panel, a tile with findings would look healthy.
  const defaultPanels: Panel[] = summary?.findings.length ? ['room', 'figures', 'findings'] : ['room', 'figures'];
  return {
    ...Object.fromEntries((panels ?? defaultPanels).map((panel) => [panel, getMinRows(panel)])),
    ...watchedRows,
  };
}

export function SummaryTile({
  tile,
  size,
  maxFontSize,
  cluster,
}: TileProps & { cluster: DisplayedCluster }): ReactNode {
  const queryState = useSummary(cluster, tile.params);
  const summary = queryState.data;
  const panels: string[] = tile.panels
    ? [...tile.panels, ...(tile.params.watch ? ['watched'] : [])]
    : listDefaultPanels(summary);
  // History exists only for a whole cluster, one tenant or one partition.
  const { tenant, partition } = tile.params;
  const scopeKeys = Object.keys(pickParams(tile.params, SCOPE_PARAMETERS)).join();
  const hasTrend = panels.includes('trend') && !isSnapshot(cluster) && ['', 'tenant', 'partition'].includes(scopeKeys);
  const trend = useTrend(
    cluster.name,
    hasTrend && summary ? { range: '6h', points: '60', tenant, partition } : null,
  ).data;

  const panelData = summary && {
    summary,
    staleReason: queryState.staleReason,
    points: hasTrend ? (trend?.points ?? []) : null,
  };
  const availableRows: RowCounts = Object.fromEntries(
    PANELS.map((panel) => [
      panel,
      panelData && panels.includes(panel) ? PANEL_DEFINITIONS[panel].countRows(panelData) : 0,
    ]),
  );
  const layout = computeTileLayout(
    size,
    maxFontSize,
    availableRows,
    getRequiredRows(tile.panels, availableRows, summary),
  );
  return (
    <TileFrame
      tile={tile}
      queryState={queryState}
      fontSize={layout.fontSize}
      scope={formatScope(tile.params)}
      failedEndpoints={summary?.failedEndpoints}
    >
      {panelData &&
        layout.columns.map((column) => (
          <div key={column[0] ?? ''} className="flex min-w-0 flex-1 flex-col" style={{ gap: `${GAP_EM}em` }}>
            {column.map((panel) => {
              const { Component } = PANEL_DEFINITIONS[panel];
              const rowCount = layout.rowCounts[panel] ?? 0;
              const heightEm = getPanelHeightEm(panel, rowCount);
              return (
                <div
                  key={panel}
                  className={`shrink-0 ${PANEL_FLEX_CLASSES[panel] ?? 'grow'}`}
                  style={{ height: `${heightEm}em`, maxHeight: `${heightEm + (panel === 'trend' ? 7 : 1.2)}em` }}
                >
                  <Component {...panelData} rowCount={rowCount} />
                </div>
              );
            })}
          </div>
        ))}
    </TileFrame>
  );
}
