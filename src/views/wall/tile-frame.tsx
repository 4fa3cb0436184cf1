import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LatestResult } from '../../data/latest-result.ts';
import { CaptureAge } from '../../features/capture-age.tsx';
import type { WallTile } from './config.ts';

interface TileFrameProps {
  tile: WallTile;
  queryState?: LatestResult<unknown>;
  /** In px. All content is sized in em. */
  fontSize: number;
  /** Describes the tenant, partition and filter of the figures. */
  scope?: string;
  failedEndpoints?: readonly string[];
  /** Rendered instead of `children`. */
  error?: string | null;
  children?: ReactNode;
}

/** A long name is scaled down before it is truncated. */
const getNameSizeEm = (name: string): number => Math.max(1, Math.min(1.4, 32 / name.length));

export function TileFrame({
  tile,
  queryState,
  fontSize,
  scope,
  failedEndpoints = [],
  error = queryState?.error,
  children,
}: TileFrameProps): ReactNode {
  const isStale = Boolean(queryState?.staleReason);
  return (
    <article
      aria-label={tile.cluster}
      style={{ fontSize }}
      className={`flex size-full flex-col rounded-[0.6em] bg-surface p-[1em] ${isStale || error ? 'inset-ring-[0.14em] inset-ring-broken' : 'inset-ring inset-ring-line'}`}
    >
      <div className="mb-[0.5em] flex h-[1.9em] shrink-0 items-center gap-[0.6em]">
        <h2
          className="min-w-0 truncate font-bold tracking-tight"
          style={{ fontSize: `${getNameSizeEm(tile.cluster)}em` }}
        >
          {tile.cluster}
        </h2>
        {queryState?.resultCluster.origin === 'demo' && (
          <span className="rounded-[0.3em] bg-link-wash px-[0.45em] py-[0.15em] text-[0.7em] font-semibold text-link">
            Demo
          </span>
        )}
        {failedEndpoints.length > 0 && (
          <span className="flex items-center gap-[0.3em] rounded-[0.3em] bg-withheld-wash px-[0.45em] py-[0.15em] text-[0.85em] font-semibold text-withheld-ink">
            <TriangleAlert aria-hidden className="size-[1em]" />
            Incomplete
          </span>
        )}
        <p className={`flex-1 truncate text-[0.85em] text-soft ${scope ? 'min-w-[6em]' : ''}`}>{scope}</p>
        {queryState && (
          <p
            className={`flex ${isStale ? 'rounded-[0.3em] bg-broken px-[0.45em] py-[0.2em] text-[1.15em] *:text-page!' : 'text-[0.8em]'}`}
          >
            <CaptureAge cluster={queryState.resultCluster} isForcedStale={isStale} />
          </p>
        )}
      </div>
      {error || !children ? (
        <div role={error ? 'alert' : 'status'} aria-busy={!error} className="m-auto max-w-[32em] text-center">
          <p className={`text-[2em] font-bold tracking-tight ${error ? 'text-broken-ink' : 'text-faint'}`}>
            {error ? 'No figures' : 'Reading…'}
          </p>{' '}
          <p className="mt-[0.3em] line-clamp-8 wrap-anywhere text-soft">{error}</p>
        </div>
      ) : (
        <div className={`flex min-h-0 flex-1 gap-[2em] ${isStale ? 'dimmed' : ''}`}>{children}</div>
      )}
    </article>
  );
}
