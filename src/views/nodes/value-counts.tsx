import { useRouter } from '@tanstack/react-router';
import { memo, type ReactNode, useCallback } from 'react';
import { Card } from '../../components/layout.tsx';
import { formatNumber } from '../../core/messages/format.ts';
import type { Params } from '../../core/model/link.ts';
import { buildNarrowingParams } from '../../core/queries/nodes/links.ts';
import type { FieldValues } from '../../core/queries/nodes/values.ts';
import type { ViewState } from '../../data/views.ts';
import { QueryBoundary } from '../../features/query-boundary.tsx';

interface FieldRowProps {
  counts: FieldValues;
  updateParams(getChanges: (params: Params) => Params): void;
}

const FieldRow = memo(function FieldRow({
  counts: { field, values, omittedCount },
  updateParams,
}: FieldRowProps): ReactNode {
  return (
    <div className="grid grid-cols-[5.5rem_1fr] gap-2 py-1.5 [contain-intrinsic-height:auto_3rem] [content-visibility:auto]">
      <dt title={field} className="truncate text-xs/6 text-faint">
        {field}
      </dt>
      <dd className="flex min-w-0 flex-wrap gap-1">
        {values.map(({ label, count, term }) => (
          <button
            key={term}
            type="button"
            title={`Filter by ${term}`}
            onClick={() => updateParams((params) => buildNarrowingParams(params, term))}
            className="flex h-6 max-w-full items-center gap-1.5 rounded-md bg-sunken px-1.5 text-xs hover:bg-link-wash hover:text-link"
          >
            <span className="truncate font-medium">{label}</span>{' '}
            <span className="text-faint tabular-nums">{formatNumber(count)}</span>
          </button>
        ))}
        {omittedCount > 0 && (
          <button
            type="button"
            title={`Group by ${field}`}
            className="link h-6 px-1 text-xs"
            onClick={() => updateParams(() => ({ group: field }))}
          >
            {formatNumber(omittedCount)} more
          </button>
        )}
      </dd>
    </div>
  );
});

/** The list is absolutely positioned, so that the adjacent node map sets the card's height. */
export function ValueCounts({ view }: { view: ViewState<FieldValues[]> }): ReactNode {
  const router = useRouter();
  // The callback reads the URL when it is called, so a URL change does not re-render hundreds of memoized buttons.
  const updateParams = useCallback<FieldRowProps['updateParams']>(
    (getChanges) =>
      void router.navigate({ to: '.', search: (params: Params) => ({ ...params, ...getChanges(params) }) }),
    [router],
  );
  return (
    <Card isUnpadded title="Attributes">
      <div className="relative h-full min-h-52">
        <div className="absolute inset-0 overflow-y-auto px-4 pb-4 mask-b-from-[calc(100%-1.5rem)] sm:px-5">
          <QueryBoundary view={view}>
            {(fields) => (
              <dl className="divide-y">
                {fields.map((counts) => (
                  <FieldRow key={counts.field} counts={counts} updateParams={updateParams} />
                ))}
              </dl>
            )}
          </QueryBoundary>
        </div>
      </div>
    </Card>
  );
}
