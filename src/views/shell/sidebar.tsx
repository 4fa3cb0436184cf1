import { useSearch } from '@tanstack/react-router';
import {
  CircleCheck,
  CircleDashed,
  CircleX,
  LayoutGrid,
  type LucideIcon,
  Search,
  TriangleAlert,
  Tv,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Anchor } from '../../components/anchor.tsx';
import type { Params } from '../../core/model/link.ts';
import { usePreferences } from '../../data/preferences.ts';
import { type DisplayedCluster, useStore } from '../../data/store.ts';
import { buildPageHref, buildViewHref } from '../../features/navigation.tsx';
import { ClusterSwitcher } from './cluster-switcher.tsx';
import { ThemeButton } from './theme-button.tsx';
import type { CurrentRoute } from './use-current-route.ts';
import { getPreservedFilter, listViews } from './view-list.ts';

interface NavLinkProps {
  href: string;
  icon: LucideIcon;
  label: string;
  isCurrent?: boolean;
  iconClassName?: string;
}

/** On narrow screens the links are in a horizontally scrolling row. */
function scrollLinkToCenter(link: HTMLAnchorElement | null): void {
  if (link && matchMedia('(width < 64rem)').matches)
    link.parentElement?.scrollTo({ left: link.offsetLeft - (innerWidth - link.offsetWidth) / 2 });
}

const NavLink = ({ href, icon: Icon, label, isCurrent, iconClassName = '' }: NavLinkProps): ReactNode => (
  <Anchor
    href={href}
    ref={isCurrent ? scrollLinkToCenter : undefined}
    aria-current={isCurrent ? 'page' : undefined}
    className="flex h-9 shrink-0 items-center gap-2.5 rounded-lg px-3 font-medium text-soft -outline-offset-2 hover:bg-sunken hover:text-ink aria-[current]:bg-sunken aria-[current]:font-semibold aria-[current]:text-ink"
  >
    <Icon aria-hidden className={`size-4 shrink-0 max-lg:hidden ${iconClassName}`} />
    <span className="truncate">{label}</span>
  </Anchor>
);

/** The icon is decorative: the cluster's card has the same status as text. */
function getHealthIcon({ error, summary }: DisplayedCluster): Pick<NavLinkProps, 'icon' | 'iconClassName'> {
  if (error) return { icon: CircleX, iconClassName: 'text-broken' };
  if (!summary) return { icon: CircleDashed };
  return summary.findings.length > 0 ? { icon: TriangleAlert, iconClassName: 'text-withheld' } : { icon: CircleCheck };
}

interface SidebarProps {
  route: CurrentRoute;
  onSearch(): void;
  /** Moves the focus past the sidebar. */
  onSkip(): void;
}

export function Sidebar({ route, onSearch, onSkip }: SidebarProps): ReactNode {
  const { clusterName, cluster, view } = route;
  const clusters = useStore((state) => state.clusters) ?? [];
  const wall = usePreferences((state) => state.wall);
  const where = useSearch({ strict: false, select: (params: Params) => params.where });
  const filter = getPreservedFilter(route.view, where);
  return (
    <header className="flex shrink-0 flex-wrap items-center gap-2 border-b bg-surface px-3 pt-3 pb-2 lg:sticky lg:top-0 lg:h-dvh lg:w-58 lg:flex-col lg:flex-nowrap lg:items-stretch lg:gap-3 lg:border-r lg:border-b-0 lg:pb-3">
      <button type="button" className="button fixed top-3 left-3 z-10 not-focus:-translate-y-16" onClick={onSkip}>
        Skip to the content
      </button>
      <Anchor
        href={buildPageHref('')}
        aria-label="Vacancy"
        className="flex h-9 shrink-0 items-center gap-2.5 rounded-lg px-2 text-lg font-semibold tracking-tight"
      >
        <img src="favicon.svg" alt="" className="size-5" />
        <span className="max-sm:hidden">Vacancy</span>
      </Anchor>
      <ClusterSwitcher route={route} />
      <nav
        aria-label="Views"
        className="flex gap-0.5 overflow-auto max-lg:order-last max-lg:w-full lg:flex-1 lg:flex-col"
      >
        {cluster
          ? listViews(cluster.summary).map((entry) => (
              <NavLink
                key={entry.view}
                {...entry}
                href={buildViewHref(cluster.name, { view: entry.view, params: filter })}
                isCurrent={entry.view === view}
              />
            ))
          : clusters.map((listedCluster) => (
              <NavLink
                key={listedCluster.name}
                {...getHealthIcon(listedCluster)}
                label={listedCluster.name}
                href={buildViewHref(listedCluster.name, { view: 'overview', params: filter })}
              />
            ))}
        <div className="mx-3 my-2 border-t max-lg:hidden" />
        {clusterName !== undefined && <NavLink icon={LayoutGrid} label="All clusters" href={buildPageHref('')} />}
        <NavLink icon={Tv} label="Wall" href={buildPageHref('wall', wall)} />
      </nav>
      <div className="flex gap-1">
        <button
          type="button"
          aria-keyshortcuts="Control+K Meta+K"
          className="ghost-button lg:flex-1 lg:justify-start lg:gap-2.5 lg:px-3"
          onClick={onSearch}
        >
          <Search aria-hidden className="size-4" />
          <span className="max-lg:sr-only">Search</span>
          <kbd aria-hidden className="ml-auto font-sans text-xs font-normal text-faint max-lg:hidden">
            {navigator.userAgent.includes('Mac') ? 'Cmd' : 'Ctrl'} K
          </kbd>
        </button>
        <ThemeButton />
      </div>
    </header>
  );
}
