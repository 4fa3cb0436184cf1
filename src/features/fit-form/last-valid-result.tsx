import type { ReactNode } from 'react';
import { Banner } from '../../components/states.tsx';
import { QueryBoundary } from '../query-boundary.tsx';
import { isFieldError } from './form.ts';
import type { LastValidView } from './use-last-valid-view.ts';

interface LastValidResultProps<Data> {
  view: LastValidView<Data>;
  children(data: Data): ReactNode;
}

/** Renders a page's last valid result, dimmed while the form has an input error. */
export function LastValidResult<Data>({ view, children }: LastValidResultProps<Data>): ReactNode {
  const { inputError } = view;
  return (
    <>
      {inputError && !isFieldError(inputError) && <Banner tone="broken">{inputError.message}</Banner>}
      <fieldset
        aria-label={inputError ? 'The last result' : 'The result'}
        aria-disabled={inputError !== null}
        className="flex min-w-0 flex-col gap-4 transition-opacity aria-disabled:opacity-40 aria-disabled:grayscale"
      >
        <QueryBoundary view={view} isPage>
          {children}
        </QueryBoundary>
      </fieldset>
    </>
  );
}
