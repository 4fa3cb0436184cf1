import {
  ChartNoAxesGantt,
  FlaskConical,
  Hourglass,
  LayoutDashboard,
  type LucideIcon,
  Puzzle,
  Server,
  SquareSplitHorizontal,
  Users,
} from 'lucide-react';
import { capitalizeText } from '../../core/messages/format.ts';
import type { Params, ViewName } from '../../core/model/link.ts';
import type { Summary } from '../../core/queries/summary/types.ts';

export interface ViewEntry {
  view: ViewName;
  label: string;
  icon: LucideIcon;
  /** The key that opens the view when pressed after G. */
  shortcutKey: string;
}

/** Returns a cluster's views, labelled in its scheduler's terminology. */
export function listViews(summary: Summary | null): ViewEntry[] {
  const overview: ViewEntry = { view: 'overview', label: 'Overview', icon: LayoutDashboard, shortcutKey: 'o' };
  if (!summary) return [overview];
  const views: ViewEntry[] = [
    overview,
    { view: 'capacity', label: 'Capacity', icon: ChartNoAxesGantt, shortcutKey: 'c' },
    { view: 'fit', label: 'Fit', icon: Puzzle, shortcutKey: 'f' },
    { view: 'pending', label: 'Pending', icon: Hourglass, shortcutKey: 'p' },
    { view: 'tenants', label: capitalizeText(summary.terminology.tenant[1]), icon: Users, shortcutKey: 't' },
    { view: 'partitions', label: 'Partitions', icon: SquareSplitHorizontal, shortcutKey: 'l' },
    { view: 'nodes', label: capitalizeText(summary.terminology.node[1]), icon: Server, shortcutKey: 'n' },
    { view: 'what-if', label: 'What if', icon: FlaskConical, shortcutKey: 'w' },
  ];
  return views.filter(({ view }) => view !== 'partitions' || summary.features.hasPartitions);
}

/** Returns the filter to keep when leaving `view`. On Fit, `where` is the task's constraint and is not kept. */
export const getPreservedFilter = (view: ViewName, where: string | undefined): Params =>
  view === 'fit' ? {} : { where };
