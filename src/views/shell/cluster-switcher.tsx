import { ChevronsUpDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePushHistory } from '../../components/anchor.tsx';
import { formatCount } from '../../core/messages/format.ts';
import { useStore } from '../../data/store.ts';
import { buildPageHref, buildViewHref } from '../../features/navigation.tsx';
import { describeCluster } from '../../features/summary-text.ts';
import type { CurrentRoute } from './use-current-route.ts';
import { listViews } from './view-list.ts';

/** A transparent native select covers the card, for standard keyboard, touch and screen reader support. */
export function ClusterSwitcher({ route: { cluster, view } }: { route: CurrentRoute }): ReactNode {
  const clusters = useStore((state) => state.clusters) ?? [];
  const navigate = usePushHistory();
  const selectCluster = (name: string): void => {
    const selectedCluster = clusters.find((candidate) => candidate.name === name);
    const hasView = listViews(selectedCluster?.summary ?? null).some((entry) => entry.view === view);
    navigate(
      selectedCluster ? buildViewHref(name, { view: hasView ? view : 'overview', params: {} }) : buildPageHref(''),
    );
  };
  return (
    <div className="relative flex min-w-0 flex-1 items-center gap-2 rounded-lg border border-edge px-3 py-1.5 outline-link hover:bg-sunken has-focus-visible:outline-2 lg:flex-none lg:py-2">
      <div aria-hidden className="min-w-0 flex-1">
        <div className="truncate font-semibold">{cluster?.name ?? 'All clusters'}</div>
        <div className="truncate text-xs text-faint max-lg:hidden">
          {cluster ? describeCluster(cluster.summary) : formatCount(clusters.length, ['cluster', 'clusters'])}
        </div>
      </div>
      <ChevronsUpDown aria-hidden className="size-4 shrink-0 text-faint" />
      <select
        aria-label="Cluster"
        value={cluster?.name ?? ''}
        onChange={(event) => selectCluster(event.target.value)}
        className="absolute inset-0 w-full opacity-0"
      >
        <option value="">All clusters</option>
        {clusters.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </div>
  );
}
