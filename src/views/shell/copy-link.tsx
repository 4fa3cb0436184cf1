import { Check, Link2, TextQuote } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DisplayedCluster } from '../../data/store.ts';
import { formatUtcTimestamp } from '../../features/capture-age.tsx';
import { useClipboard } from './use-clipboard.ts';

/** A link opens current data, so the text also records the headline and capture time that the sender saw. */
function formatLinkWithHeadline(cluster: DisplayedCluster | undefined): string {
  const headline = document.querySelector('h1')?.textContent;
  const source = cluster ? `${cluster.name}${cluster.origin === 'demo' ? ' (demo)' : ''}, ` : '';
  return `${headline} (${source}${formatUtcTimestamp(cluster?.capturedAt ?? Date.now())})\n${location.href}`;
}

export function CopyLink({ cluster }: { cluster: DisplayedCluster | undefined }): ReactNode {
  const { isCopied, statusText, copyText } = useClipboard();
  const Icon = isCopied ? Check : Link2;
  const quoteLabel = 'Copy with the headline and time';
  return (
    <div className="ml-1 flex">
      <button
        type="button"
        aria-label="Copy link"
        className="button h-8 rounded-r-none px-2.5 sm:w-28"
        onClick={() => copyText(location.href)}
      >
        <Icon aria-hidden className="size-4 shrink-0" />
        <span className="max-sm:hidden">{statusText ?? 'Copy link'}</span>
      </button>
      <button
        type="button"
        aria-label={quoteLabel}
        title={quoteLabel}
        className="button h-8 rounded-l-none border-l-0 px-2"
        onClick={() => copyText(formatLinkWithHeadline(cluster))}
      >
        <TextQuote aria-hidden className="size-4" />
      </button>
      <span role="status" className="sr-only">
        {statusText}
      </span>
    </div>
  );
}
