import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../../components/layout.tsx';
import { formatCount, formatNumber } from '../../core/messages/format.ts';
import type { Params } from '../../core/model/link.ts';
import type { FitRemedy, FitResult } from '../../core/queries/fit/types.ts';
import { useCluster } from '../../data/views.ts';
import { useViewParams } from '../../features/navigation.tsx';

const CARD_CLASSES = 'card flex min-h-24 flex-col gap-0.5 px-4 py-3 wrap-anywhere sm:px-5';

function TryButton({ label, params, children }: { label?: string; params: Params; children: ReactNode }): ReactNode {
  const { pushParams } = useViewParams();
  return (
    <button
      type="button"
      aria-label={label}
      className="button h-7 px-2.5 text-[0.8125rem]"
      onClick={() => pushParams(params)}
    >
      {children}
      <ArrowRight aria-hidden className="size-3.5 text-faint" />
    </button>
  );
}

/** Rendered instead of the remedy list, so that the layout is stable when the typed count crosses `fits`. */
function NoRemedyCard({ result: { outlook, fits, asked } }: { result: FitResult }): ReactNode {
  const { terminology } = useCluster().summary;
  const doubledCount = fits * 2;
  return (
    <div className={`${CARD_CLASSES} items-start justify-center gap-2`}>
      {outlook === 'fits' ? (
        <>
          <p>
            <span className="font-semibold">Nothing needs to change</span> for {formatCount(asked, terminology.task)}.
            Ask for more than fit to see what would make room.
          </p>
          <TryButton params={{ count: String(doubledCount) }}>Ask for {formatNumber(doubledCount)}</TryButton>
        </>
      ) : (
        <>
          <p className="font-semibold">No single change that was tried makes room</p>
          <p className="text-faint">
            The grid below shows the sizes that fit, and the account what withholds the rest.
          </p>
        </>
      )}
    </div>
  );
}

/** A remedy is identified by its kind and by its position among the remedies of that kind. */
function getRemedyKey(remedies: readonly FitRemedy[], index: number): string {
  const kind = remedies[index]?.kind;
  return `${kind}:${remedies.slice(0, index).filter((remedy) => remedy.kind === kind).length}`;
}

export function Remedies({ result }: { result: FitResult }): ReactNode {
  const { terminology } = useCluster().summary;
  const { remedies, fits, asked } = result;
  // Neither message of `NoRemedyCard` applies if `outlook` is 'uncertain' or the removal is not known to be safe.
  const isRoomMissing = result.outlook === 'later' || result.outlook === 'never';
  if (!isRoomMissing && result.decision !== 'yes') return null;
  if (remedies.length === 0) return <NoRemedyCard result={result} />;
  return (
    <ul
      aria-label="What would make room"
      className="grid grid-cols-[repeat(auto-fit,minmax(min(100%,20rem),1fr))] gap-4"
    >
      {remedies.map(({ message, detail, gain, bound, params }, index) => (
        <li key={getRemedyKey(remedies, index)} className={CARD_CLASSES}>
          <div className="flex min-h-7 flex-wrap items-center justify-between gap-x-2.5">
            <span className="text-xl font-semibold tracking-tight text-offerable-ink tabular-nums">
              {bound === 'upTo' && <span className="text-[0.8125rem] font-normal tracking-normal">up to </span>}+
              {formatCount(gain, terminology.task)}
            </span>
            {params && (
              <TryButton label={`Try it: ${message}`} params={params}>
                Try it
              </TryButton>
            )}
          </div>
          <p className="font-medium">
            <span className="mr-1">{message}</span>{' '}
            {fits + gain >= asked && (
              <Badge tone={bound === 'upTo' ? 'neutral' : 'offerable'}>
                {bound === 'upTo' ? 'May be enough' : 'Enough'}
              </Badge>
            )}
          </p>
          <p className="text-[0.8125rem]/5 text-faint">{detail}</p>
        </li>
      ))}
    </ul>
  );
}
