import type { TrendPoint } from '../../core/api/status.ts';
import type { Summary } from '../../core/queries/summary/types.ts';

export interface PanelData {
  summary: Summary;
  /** Null if no history is kept for the tile's scope. */
  points: readonly TrendPoint[] | null;
  /** Null while the figures are current. */
  staleReason: string | null;
}

export type PanelProps = PanelData & { rowCount: number };
