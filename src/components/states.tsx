import { CircleAlert, CircleHelp, Info } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { TONE_CLASS_NAMES, type Tone } from './layout.tsx';

export function Banner({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  const Icon = tone === 'broken' || tone === 'withheld' ? CircleAlert : tone === 'neutral' ? CircleHelp : Info;
  return (
    <div
      role={tone === 'broken' ? 'alert' : 'status'}
      className={`flex gap-2.5 rounded-xl px-4 py-3 ${TONE_CLASS_NAMES[tone]}`}
    >
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
      <div className="min-w-0 wrap-anywhere">{children}</div>
    </div>
  );
}

export const LoadingSkeleton = ({ className = 'h-40' }: { className?: string }): ReactNode => (
  <div
    role="status"
    aria-busy
    aria-label="Loading"
    className={`rounded-xl bg-sunken motion-safe:animate-pulse ${className}`}
  />
);

export const EmptyState = ({ title, children }: { title: string; children?: ReactNode }): ReactNode => (
  <div className="flex flex-col items-center justify-center gap-1 px-4 py-10 text-center">
    <p className="font-medium">{title}</p>
    {children && <div className="max-w-md text-faint">{children}</div>}
  </div>
);

/** Lists notes about missing data and assumptions, without duplicates. */
export function Notes({ notes }: { notes: readonly { message: string }[] }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <ul aria-label="Notes" className="flex flex-col gap-1.5 text-[0.8125rem]/5 text-faint">
      {[...new Set(notes.map(({ message }) => message))].map((message) => (
        <li key={message} className="flex gap-2 wrap-anywhere">
          <Info aria-hidden className="mt-0.75 size-3.5 shrink-0" />
          {message}
        </li>
      ))}
    </ul>
  );
}

interface ErrorBoundaryProps {
  /** A change of this value clears the error, so that new data is rendered without user action. */
  resetKey: unknown;
  children: ReactNode;
}

export class ErrorBoundary extends Component<ErrorBoundaryProps, { error: Error | null }> {
  override state: { error: Error | null } = { error: null };

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override componentDidUpdate({ resetKey }: ErrorBoundaryProps): void {
    if (this.state.error && resetKey !== this.props.resetKey) this.setState({ error: null });
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <Banner tone="broken">This part could not be drawn and will try again with new data: {error.message}</Banner>
    );
  }
}
