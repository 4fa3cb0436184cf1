import { Tv, X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Anchor } from '../../components/anchor.tsx';
import { Popover } from '../../components/popover.tsx';
import type { Params, ViewName } from '../../core/model/link.ts';
import { parseParams } from '../../data/params.ts';
import { usePreferences } from '../../data/preferences.ts';
import { findDisplayedCluster, useStore } from '../../data/store.ts';
import { addTile, parseTiles, removeTile, type Tile } from '../../data/wall-link.ts';
import { buildPageHref, useViewParams } from '../../features/navigation.tsx';
import { useClipboard } from './use-clipboard.ts';
import { listViews } from './view-list.ts';

const setWall = (wall: Params): void => void usePreferences.setState({ wall });

function parseWallUrl(url: string): Params | null {
  const match = /^[^#]*\/wall\/?(\?[^#]*)?(?:#.*)?$/.exec(url.trim());
  if (!match) return null;
  // The result is stored and copied, so it takes neither the fragment nor `token`: both may hold the access token.
  const { token: _token, ...wall } = parseParams(match[1] ?? '');
  if (wall.clusters || parseTiles(wall).length > 0) return wall;
  // A wall with no `clusters` and no tiles shows every cluster. Listing them keeps them once a tile is added.
  const serverClusters = useStore.getState().clusters?.filter(({ file }) => !file) ?? [];
  return { ...wall, clusters: serverClusters.map(({ name }) => name).join(',') };
}

function formatTileTitle({ cluster, view }: Tile): string {
  const entry = listViews(findDisplayedCluster(cluster)?.summary ?? null).find((candidate) => candidate.view === view);
  return `${cluster} · ${entry?.label ?? view}`;
}

interface AddToWallProps {
  cluster: string;
  view: ViewName;
}

function WallDraft({ cluster, view }: AddToWallProps): ReactNode {
  const { params } = useViewParams();
  const wall = usePreferences((state) => state.wall);
  const { statusText, copyText } = useClipboard();
  useEffect(() => setWall(addTile(usePreferences.getState().wall, cluster, { view, params })), [cluster, view, params]);
  const href = buildPageHref('wall', wall);
  return (
    <div className="flex flex-col gap-3">
      <div>
        <p className="font-semibold">Your wall</p>
        <p className="text-xs text-faint">Its link holds the whole set-up. Open it on any screen.</p>
      </div>
      <ul className="flex max-h-64 flex-col overflow-y-auto">
        {parseTiles(wall).map((tile) => (
          <li key={tile.key} className="flex items-center gap-2 border-t py-1.5">
            <div className="min-w-0 flex-1">
              <p className="truncate font-medium">{formatTileTitle(tile)}</p>
              <p className="truncate text-xs text-faint">
                {Object.entries(tile.params)
                  .map((pair) => pair.join(' '))
                  .join(', ')}
              </p>
            </div>
            <button
              type="button"
              aria-label={`Remove ${formatTileTitle(tile)}`}
              className="ghost-button"
              onClick={() => setWall(removeTile(wall, tile.key))}
            >
              <X aria-hidden className="size-4" />
            </button>
          </li>
        ))}
      </ul>
      <input
        aria-label="Add to another wall: paste its link"
        placeholder="Or paste the link of another wall"
        className="control w-full text-[0.8125rem] placeholder:text-faint"
        onChange={({ target }) => {
          const pastedWall = parseWallUrl(target.value);
          if (pastedWall) setWall(addTile(pastedWall, cluster, { view, params }));
        }}
      />
      <div className="flex gap-2">
        <Anchor href={href} className="button flex-1">
          Open the wall
        </Anchor>
        <button type="button" className="button flex-1" onClick={() => copyText(location.origin + href)}>
          {statusText ?? 'Copy its link'}
        </button>
      </div>
    </div>
  );
}

export const AddToWall = (props: AddToWallProps): ReactNode => (
  <Popover
    label="Your wall"
    className="w-88 p-4"
    triggerClassName="ghost-button"
    trigger={
      <>
        <Tv aria-hidden className="size-4" />
        <span className="max-md:sr-only">Add to wall</span>
      </>
    }
  >
    {() => <WallDraft {...props} />}
  </Popover>
);
