import { Outlet } from '@tanstack/react-router';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Banner } from '../../components/states.tsx';
import { useTheme } from '../../components/use-theme.ts';
import { usePreferences } from '../../data/preferences.ts';
import { useStore } from '../../data/store.ts';
import { CommandPalette } from './command-palette.tsx';
import { FileDrop } from './file-drop.tsx';
import { Sidebar } from './sidebar.tsx';
import { TopBar } from './top-bar.tsx';
import { useCurrentRoute } from './use-current-route.ts';
import { useShortcuts } from './use-shortcuts.ts';
import { listViews } from './view-list.ts';

function ServerNotices(): ReactNode {
  const isOutdated = useStore((state) => state.isOutdated);
  const connectionError = useStore(({ clusters, statusPollError }) => (clusters ? null : statusPollError));
  return (
    <>
      {connectionError && <Banner tone="broken">{connectionError} This page keeps trying.</Banner>}
      {isOutdated && (
        <Banner tone="info">
          The server now runs another release of Vacancy.{' '}
          <button type="button" className="font-semibold underline" onClick={() => location.reload()}>
            Reload
          </button>
        </Banner>
      )}
    </>
  );
}

export function Shell(): ReactNode {
  const route = useCurrentRoute();
  const [isPaletteOpen, setIsPaletteOpen] = useState(false);
  const mainRef = useRef<HTMLElement>(null);
  const fileInputRef = useRef<HTMLInputElement>(null);
  const openFilePicker = (): void => fileInputRef.current?.click();
  useTheme(usePreferences((state) => state.theme));
  useShortcuts(route, () => setIsPaletteOpen(!isPaletteOpen));

  const viewLabel = route.cluster && listViews(route.cluster.summary).find(({ view }) => view === route.view)?.label;
  const title = [viewLabel, route.clusterName, 'Vacancy'].filter(Boolean).join(' · ');
  useEffect(() => {
    document.title = title;
  }, [title]);

  return (
    <div className="flex min-h-dvh flex-col lg:flex-row">
      <Sidebar route={route} onSearch={() => setIsPaletteOpen(true)} onSkip={() => mainRef.current?.focus()} />
      <main
        ref={mainRef}
        tabIndex={-1}
        className="mx-auto flex w-full max-w-[110rem] min-w-0 flex-1 flex-col gap-3 px-3 pt-3 pb-8 outline-none sm:px-7"
      >
        <TopBar route={route} onOpenFile={openFilePicker} />
        <ServerNotices />
        <FileDrop inputRef={fileInputRef} />
        <Outlet />
      </main>
      {isPaletteOpen && (
        <CommandPalette route={route} onOpenFile={openFilePicker} onClose={() => setIsPaletteOpen(false)} />
      )}
    </div>
  );
}
