import type { ReactNode } from 'react';

/** The vertical layout of every view: controls, heading, chart, table. */
export const Stack = ({ children }: { children: ReactNode }): ReactNode => (
  <div className="flex min-w-0 flex-col gap-4">{children}</div>
);

export const Toolbar = ({ children }: { children: ReactNode }): ReactNode => (
  <div className="flex flex-wrap items-start gap-2">{children}</div>
);

interface PageHeadingProps {
  /** The view's result as a sentence. The "Copy link" action includes it. */
  title: ReactNode;
  /** The explanation and the assumptions. */
  children?: ReactNode;
  aside?: ReactNode;
}

export function PageHeading({ title, children, aside }: PageHeadingProps): ReactNode {
  return (
    <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-2 py-1">
      <div className="min-w-0 flex-1 basis-80">
        <h1 className="text-2xl font-semibold tracking-tight text-balance wrap-anywhere sm:text-[1.75rem]/9">
          {title}
        </h1>
        {children && <div className="mt-1 max-w-4xl text-[0.9375rem]/6 wrap-anywhere text-soft">{children}</div>}
      </div>
      {aside}
    </div>
  );
}

interface CardProps {
  title?: string;
  /** Controls at the right of the title. */
  actions?: ReactNode;
  /** No padding around the content, for a table. */
  isUnpadded?: boolean;
  className?: string;
  children: ReactNode;
}

export function Card({ title, actions, isUnpadded, className = '', children }: CardProps): ReactNode {
  return (
    <section aria-label={title} className={`card flex flex-col ${className}`}>
      {(title || actions) && (
        <div className="flex min-h-13 flex-wrap items-center justify-between gap-x-4 gap-y-2 px-4 py-2.5 sm:px-5">
          {title && <h2 className="font-semibold">{title}</h2>}
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      <div className={`min-w-0 flex-1 ${isUnpadded ? '' : `px-4 pb-4 sm:px-5 ${title || actions ? '' : 'pt-4'}`}`}>
        {children}
      </div>
    </section>
  );
}

export type Tone = 'neutral' | 'info' | 'offerable' | 'withheld' | 'broken';

export const TONE_CLASS_NAMES: Record<Tone, string> = {
  neutral: 'bg-sunken text-soft',
  info: 'bg-link-wash text-link',
  offerable: 'bg-offerable-wash text-offerable-ink',
  withheld: 'bg-withheld-wash text-withheld-ink',
  broken: 'bg-broken-wash text-broken-ink',
};

export const Badge = ({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }): ReactNode => (
  <span
    className={`inline-flex shrink-0 items-center gap-1 rounded-md px-1.5 py-0.5 text-xs font-medium ${TONE_CLASS_NAMES[tone]}`}
  >
    {children}
  </span>
);
