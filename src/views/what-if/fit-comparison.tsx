import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Toolbar } from '../../components/layout.tsx';
import { formatNumber, UNKNOWN_TEXT } from '../../core/messages/format.ts';
import type { Params } from '../../core/model/link.ts';
import type { FitChange } from '../../core/queries/what-if/types.ts';
import { pickParams } from '../../data/params.ts';
import { useCluster } from '../../data/views.ts';
import { RequesterPickers, SizeFields } from '../../features/fit-form/fields.tsx';
import { hasShape, preserveShapeParam, type QueryForm } from '../../features/fit-form/form.ts';
import { CLEARED_SIMULATION_PARAMS } from '../../features/fit-form/simulation-banner.tsx';
import { ViewLink } from '../../features/navigation.tsx';

function FitCount({ label, count, params }: { label: string; count: FitChange['after']; params: Params }): ReactNode {
  return (
    <div>
      <p className="text-xs text-faint">{label}</p>
      <ViewLink view="fit" params={params} className="quiet-link text-2xl font-semibold tracking-tight tabular-nums">
        {count?.bound === 'upTo' && <span className="text-sm font-normal tracking-normal text-faint">up to </span>}
        {count ? formatNumber(count.fits) : UNKNOWN_TEXT}
      </ViewLink>
    </div>
  );
}

/** The fit count of one task shape before and after the change. The shape defaults to the overview's. */
export function FitComparison({
  fit,
  hasChanges,
  form: urlForm,
}: {
  fit: FitChange;
  hasChanges: boolean;
  form: QueryForm;
}): ReactNode {
  const { terminology } = useCluster().summary;
  const defaultParams = hasShape(urlForm.values) ? {} : fit.params;
  const values = { ...urlForm.values, ...defaultParams };
  const form: QueryForm = {
    values,
    inputError: urlForm.inputError,
    pushParams: (change) => urlForm.pushParams({ ...defaultParams, ...change }),
    replaceParams: (change) => urlForm.replaceParams({ ...defaultParams, ...preserveShapeParam(values, change) }),
  };
  const title = `Room for new ${terminology.task[1]}`;
  const realClusterParams = { ...fit.params, ...CLEARED_SIMULATION_PARAMS };
  return (
    <section
      aria-label={title}
      className="card flex flex-wrap items-center justify-between gap-x-10 gap-y-3 px-4 py-3 sm:px-5"
    >
      <div className="flex flex-wrap items-center gap-x-10 gap-y-2">
        <div className="max-w-64">
          <h2 className="font-semibold">{title}</h2>
          <p className="text-[0.8125rem]/5 wrap-anywhere text-faint">of {fit.shape}</p>
        </div>
        <div className="flex items-end gap-4">
          <FitCount label="Now" count={fit.before} params={realClusterParams} />
          {hasChanges && (
            <>
              <ArrowRight aria-hidden className="mb-1.5 size-5 text-faint" />
              <FitCount
                label="After"
                count={fit.after}
                params={{ ...realClusterParams, ...pickParams(values, Object.keys(CLEARED_SIMULATION_PARAMS)) }}
              />
            </>
          )}
        </div>
      </div>
      <Toolbar>
        <RequesterPickers form={form} resolved={fit} />
        <SizeFields form={form} />
      </Toolbar>
    </section>
  );
}
