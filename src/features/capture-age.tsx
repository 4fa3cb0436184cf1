import { CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../components/layout.tsx';
import { formatDuration } from '../core/messages/format.ts';
import { getAgeMs, isSnapshot, useClock, useStaleReason } from '../data/freshness.ts';
import type { DisplayedCluster } from '../data/store.ts';

export const formatUtcTimestamp = (epochMs: number): string =>
  `${new Date(epochMs).toISOString().slice(0, 19).replace('T', ' ')} UTC`;

/** The age of the displayed capture. Inherits the font size. */
export function CaptureAge({
  cluster,
  isForcedStale,
}: {
  cluster: DisplayedCluster;
  isForcedStale?: boolean;
}): ReactNode {
  const isStale = useStaleReason(cluster) !== null || isForcedStale;
  const ageText = useClock((now) => {
    const ageMs = getAgeMs(cluster, now);
    return ageMs === null ? null : formatDuration(ageMs);
  });
  if (ageText === null || cluster.capturedAt === null) return null;
  const timestampText = formatUtcTimestamp(cluster.capturedAt);
  if (isSnapshot(cluster)) return <span className="whitespace-nowrap text-faint">as of {timestampText}</span>;
  return (
    <span
      title={timestampText}
      className={`inline-flex items-center gap-[0.4em] whitespace-nowrap tabular-nums ${isStale ? 'font-semibold text-broken-ink' : 'text-faint'}`}
    >
      {isStale && <CircleX aria-hidden className="size-[1.1em]" />}
      {isStale ? `stale, ${ageText} old` : `updated ${ageText} ago`}
    </span>
  );
}

export const OriginBadge = ({ cluster }: { cluster: DisplayedCluster }): ReactNode => (
  <>
    {(cluster.origin === 'demo' || cluster.file?.isDemo) && <Badge tone="info">Demo</Badge>}
    {isSnapshot(cluster) && <Badge tone="info">Snapshot</Badge>}
  </>
);
