import type { ReactNode } from 'react';
import { PageHeading, Stack, Toolbar } from '../../components/layout.tsx';
import { Notes } from '../../components/states.tsx';
import { formatCount, formatNumber } from '../../core/messages/format.ts';
import type { Params } from '../../core/model/link.ts';
import { omitDisplayParams } from '../../core/queries/table/params.ts';
import type { WhatIfResult } from '../../core/queries/what-if/types.ts';
import { useCluster } from '../../data/views.ts';
import { type BarSegment, Legend, StackedBar } from '../../features/capacity-bar.tsx';
import { FilterChip } from '../../features/filter/filter-chip.tsx';
import { FilterInput } from '../../features/filter/filter-input.tsx';
import { Field } from '../../features/fit-form/fields.tsx';
import type { QueryForm } from '../../features/fit-form/form.ts';
import { LastValidResult } from '../../features/fit-form/last-valid-result.tsx';
import { SimulationBanner } from '../../features/fit-form/simulation-banner.tsx';
import { useLastValidView } from '../../features/fit-form/use-last-valid-view.ts';
import { useViewParams, ViewLink } from '../../features/navigation.tsx';
import { FitComparison } from './fit-comparison.tsx';
import { LostReservations } from './lost-reservations.tsx';
import { OutagePicker } from './outage-picker.tsx';
import { TenantImpact } from './tenant-impact.tsx';
import { TotalsComparison } from './totals-comparison.tsx';
import { UnschedulableTasks } from './unschedulable-tasks.tsx';

function ReschedulingBar({
  result: { displacedCount, unschedulableCount, verdict },
}: {
  result: WhatIfResult;
}): ReactNode {
  if (displacedCount === 0 || verdict === 'unknown') return null;
  const rescheduledCount = displacedCount - unschedulableCount;
  const parts: BarSegment[] = [
    { fill: 'withheld', label: 'cannot be rescheduled', value: unschedulableCount },
    { fill: 'offerable', label: 'rescheduled', value: rescheduledCount },
  ];
  return (
    <div className="flex w-full flex-col gap-1.5 pb-1 sm:w-72">
      <StackedBar segments={parts} total={displacedCount} className="h-3.5" />
      <Legend items={parts.map(({ fill, label, value }) => ({ fill, label: `${formatNumber(value)} ${label}` }))} />
    </div>
  );
}

function WhatIfContent({
  result,
  queryParams,
  form,
}: {
  result: WhatIfResult;
  queryParams: Params;
  form: QueryForm;
}): ReactNode {
  const { terminology } = useCluster().summary;
  const { description, removedCount, fit } = result;
  return (
    <>
      {description && (
        <SimulationBanner description={description}>
          {removedCount > 0 && (
            <ViewLink
              view="nodes"
              params={{ where: queryParams.without }}
              className="link min-h-6 leading-6 font-medium"
            >
              List the {formatCount(removedCount, terminology.node)}
            </ViewLink>
          )}
        </SimulationBanner>
      )}
      <PageHeading title={result.headline} aside={<ReschedulingBar result={result} />}>
        {result.explanation}
      </PageHeading>
      <Notes notes={result.notes} />
      <UnschedulableTasks result={result} queryParams={queryParams} />
      <LostReservations result={result} queryParams={queryParams} />
      {fit && <FitComparison fit={fit} hasChanges={description !== null} form={form} />}
      <TotalsComparison result={result} />
      {description && <TenantImpact result={result} queryParams={queryParams} />}
    </>
  );
}

export function WhatIfPage(): ReactNode {
  const { terminology } = useCluster().summary;
  const { params, pushParams, replaceParams } = useViewParams();
  const view = useLastValidView('whatIf', omitDisplayParams(params));
  const form: QueryForm = { values: params, pushParams, replaceParams, inputError: view.inputError };
  return (
    <Stack>
      <Toolbar>
        <FilterInput
          name="without"
          label="Take out"
          placeholder={`no ${terminology.node[0]}; try rack=r1 or a host name`}
        />
        <Field
          form={form}
          name="add"
          label={`Add ${terminology.node[1]}`}
          placeholder="0"
          inputMode="numeric"
          className="w-12"
        />
        {(params.add ?? params.like) !== undefined && (
          <FilterInput name="like" label="Like" placeholder="the commonest kind; try a host name" />
        )}
        <FilterChip name="where" label="Room only where" />
      </Toolbar>
      <OutagePicker />
      <LastValidResult view={view}>
        {(result) => <WhatIfContent result={result} queryParams={view.resultParams} form={form} />}
      </LastValidResult>
    </Stack>
  );
}
