import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { useViewParams } from '../navigation.tsx';

export const CLEARED_SIMULATION_PARAMS = { without: undefined, add: undefined, like: undefined };

/** Marks a result as simulated. `children` are additional links. */
export function SimulationBanner({ description, children }: { description: string; children?: ReactNode }): ReactNode {
  const { pushParams } = useViewParams();
  return (
    <div
      role="note"
      aria-label="Hypothetical"
      className="flex flex-wrap items-center gap-x-5 gap-y-1 rounded-xl border border-dashed border-link bg-link-wash px-4 py-2"
    >
      <p className="flex min-w-0 flex-1 basis-72 gap-2.5 wrap-anywhere">
        <FlaskConical aria-hidden className="mt-0.5 size-4 shrink-0 text-link" />
        <span>
          <strong className="font-semibold">Hypothetical:</strong> the cluster {description}. Nothing has been changed.
        </span>
      </p>
      {children}
      <button type="button" className="link min-h-6 font-medium" onClick={() => pushParams(CLEARED_SIMULATION_PARAMS)}>
        Back to the real cluster
      </button>
    </div>
  );
}
