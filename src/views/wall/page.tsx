import { type ReactNode, useEffect, useRef } from 'react';
import { Anchor } from '../../components/anchor.tsx';
import { useTheme } from '../../components/use-theme.ts';
import { useClock } from '../../data/freshness.ts';
import { useStore } from '../../data/store.ts';
import { Legend } from '../../features/capacity-bar.tsx';
import { buildPageHref, useViewParams } from '../../features/navigation.tsx';
import { parseWallConfig } from './config.ts';
import { ConnectionAlert } from './connection-alert.tsx';
import { TileGrid } from './tile-grid.tsx';
import { useElementSize } from './use-element-size.ts';
import { useReloadOnRelease } from './use-reload-on-release.ts';
import { useScreenIndex } from './use-screen-index.ts';
import { useWakeLock } from './use-wake-lock.ts';

function Clock(): ReactNode {
  const time = useClock((now) => new Date(now).toTimeString().slice(0, 8));
  return <time className="tabular-nums">{time}</time>;
}

export function WallPage(): ReactNode {
  const clusters = useStore((state) => state.clusters);
  const config = parseWallConfig(useViewParams().params, clusters?.map(({ name }) => name) ?? []);
  const screenCount = Math.max(1, Math.ceil(config.tiles.length / config.tilesPerScreen));
  const screenIndex = useScreenIndex(screenCount, config.rotateMs);
  const mainRef = useRef<HTMLElement>(null);
  const area = useElementSize(mainRef);
  useTheme(config.theme);
  useWakeLock();
  useReloadOnRelease();
  useEffect(() => {
    document.title = 'Wall · Vacancy';
  }, []);

  return (
    <div className="fixed inset-0 flex flex-col gap-[1.2vmin] overflow-hidden p-[1.6vmin] text-[max(2vmin,10px)] leading-tight">
      <header className="flex flex-col gap-[1.2vmin]">
        <div className="flex items-center gap-[1.5em] px-[0.3em] whitespace-nowrap text-faint">
          <h1>
            <Anchor href={buildPageHref('')} className="flex items-center gap-[0.5em] font-semibold text-ink">
              <img src="favicon.svg" alt="" className="size-[1.1em]" />
              Vacancy
            </Anchor>
          </h1>
          <Legend className="flex-1" />
          {screenCount > 1 && (
            <span className="tabular-nums">
              {screenIndex + 1} of {screenCount}
            </span>
          )}
          <Clock />
        </div>
        <ConnectionAlert />
        {config.errors.length > 0 && (
          <p role="alert" className="line-clamp-3 rounded-[0.4em] bg-broken-wash px-[0.8em] py-[0.4em] text-broken-ink">
            {config.errors.join(' ')}
          </p>
        )}
      </header>
      <main ref={mainRef} className="relative min-h-0 flex-1">
        {clusters && area && <TileGrid config={config} screenIndex={screenIndex} area={area} />}
      </main>
    </div>
  );
}
