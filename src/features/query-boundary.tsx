import type { ReactNode } from 'react';
import { PageHeading } from '../components/layout.tsx';
import { Banner, LoadingSkeleton } from '../components/states.tsx';
import type { ViewError, ViewState } from '../data/views.ts';

export const ErrorMessage = ({ error }: { error: ViewError }): ReactNode => (
  <Banner tone={error.kind === 'unknown' ? 'neutral' : 'broken'}>{error.message}</Banner>
);

const ERROR_TITLES: Record<ViewError['kind'], string> = {
  input: 'This question has no answer',
  unknown: 'The cluster does not tell',
  failed: 'This view did not load',
};

interface QueryBoundaryProps<Data> {
  view: ViewState<Data>;
  /** Set if `children` renders the page heading, so that an error gets a heading too. */
  isPage?: boolean;
  children(data: Data): ReactNode;
}

/** Renders a query's loading, error or result state. The previous result stays during the next query, dimmed if slow. */
export function QueryBoundary<Data>({
  view: { data, error, isPending },
  isPage,
  children,
}: QueryBoundaryProps<Data>): ReactNode {
  if (error) {
    return (
      <>
        {isPage && <PageHeading title={ERROR_TITLES[error.kind]} />}
        <ErrorMessage error={error} />
      </>
    );
  }
  if (data === undefined) return isPending && <LoadingSkeleton className={isPage ? 'h-96' : undefined} />;
  return (
    <div
      aria-busy={isPending}
      className={`flex min-w-0 flex-col gap-4 ${isPending ? 'opacity-60 transition-opacity delay-300' : ''}`}
    >
      {children(data)}
    </div>
  );
}
