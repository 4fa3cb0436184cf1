import { Download, ExternalLink, FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { getClusterApiPath } from '../../data/http.ts';
import { CaptureAge, OriginBadge } from '../../features/capture-age.tsx';
import { AddToWall } from './add-to-wall.tsx';
import { CopyLink } from './copy-link.tsx';
import type { CurrentRoute } from './use-current-route.ts';

export function TopBar({
  route: { clusterName, cluster, view },
  onOpenFile,
}: {
  route: CurrentRoute;
  onOpenFile(): void;
}): ReactNode {
  const hasServerCapture = cluster?.summary && cluster.origin !== 'file';
  return (
    <div className="flex min-h-9 flex-wrap items-center gap-x-0.5 text-[0.8125rem]">
      <div className="mr-auto flex min-w-0 items-center gap-2.5">
        {cluster && <OriginBadge cluster={cluster} />}
        {cluster?.file && <span className="truncate font-medium">{cluster.file.name}</span>}
        {cluster && <CaptureAge cluster={cluster} />}
      </div>
      {cluster?.nativeUiUrl && (
        <a href={cluster.nativeUiUrl} target="_blank" rel="noreferrer" className="ghost-button">
          <ExternalLink aria-hidden className="size-4" />
          <span className="max-md:sr-only">Native UI</span>
        </a>
      )}
      {hasServerCapture && (
        <a
          href={getClusterApiPath(cluster.name, 'snapshot')}
          download
          title="Save the cluster's responses, without secrets"
          className="ghost-button"
        >
          <Download aria-hidden className="size-4" />
          <span className="max-md:sr-only">Save snapshot</span>
        </a>
      )}
      {clusterName === undefined && (
        <button type="button" className="ghost-button" onClick={onOpenFile}>
          <FileUp aria-hidden className="size-4" />
          Open a snapshot
        </button>
      )}
      {hasServerCapture && <AddToWall cluster={cluster.name} view={view} />}
      {cluster?.origin !== 'file' && <CopyLink cluster={cluster} />}
    </div>
  );
}
