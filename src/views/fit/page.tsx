import type { ReactNode } from 'react';
import { Stack } from '../../components/layout.tsx';
import { capitalizeText, formatCount } from '../../core/messages/format.ts';
import type { Params } from '../../core/model/link.ts';
import type { FitResult } from '../../core/queries/fit/types.ts';
import { useCluster } from '../../data/views.ts';
import { AccountCard } from '../../features/account/account-card.tsx';
import { getResourceAmount } from '../../features/amount.tsx';
import { preserveShapeParam, type QueryForm } from '../../features/fit-form/form.ts';
import { LastValidResult } from '../../features/fit-form/last-valid-result.tsx';
import { SimulationBanner } from '../../features/fit-form/simulation-banner.tsx';
import { useLastValidView } from '../../features/fit-form/use-last-valid-view.ts';
import { useViewParams, ViewLink } from '../../features/navigation.tsx';
import { NodeMap } from '../../features/node-map/node-map.tsx';
import { Blockers } from './blockers.tsx';
import { FitControls } from './controls.tsx';
import { FitHeading } from './heading.tsx';
import { Rejections } from './rejections.tsx';
import { Remedies } from './remedies.tsx';
import { SizeGrid } from './size-grid.tsx';
import { useDebouncedParams } from './use-debounced-params.ts';
import { useFitParams } from './use-fit-params.ts';

/** Returns the resource with the lowest ratio of `offerable` to `shape`. */
function findScarcestResource({ shape, offerable }: FitResult): string {
  const countTasksByResource = (name: string): number =>
    (getResourceAmount(offerable, name) ?? Number.MAX_VALUE) / (shape[name] ?? 1);
  const requestedResources = Object.keys(shape).filter((name) => shape[name]);
  return requestedResources.sort((a, b) => countTasksByResource(a) - countTasksByResource(b))[0] ?? 'mem';
}

function FitContent({ result, queryParams }: { result: FitResult; queryParams: Params }): ReactNode {
  const { terminology } = useCluster().summary;
  const { group, colour } = useViewParams().params;
  const debouncedParams = useDebouncedParams(queryParams);
  const { hypothetical, tenant } = result;
  // A limit applies to no particular node, so the usable line links to every node where a task fits.
  const account = result.account.map((line) =>
    line.reason === 'usable' ? { ...line, nodes: result.nodesWithRoom } : line,
  );
  const realClusterParams = hypothetical ? null : queryParams;
  return (
    <>
      {hypothetical && (
        <SimulationBanner description={hypothetical}>
          <ViewLink view="what-if" params={queryParams} className="link min-h-6 leading-6 font-medium">
            Before and after
          </ViewLink>
        </SimulationBanner>
      )}
      <FitHeading result={result} />
      <Remedies result={result} />
      <div className="grid gap-4 xl:grid-cols-[minmax(0,8fr)_minmax(0,5fr)]">
        <AccountCard
          account={account}
          usableLabel={`Usable: ${result.bound === 'upTo' ? 'up to ' : ''}${formatCount(result.fits, terminology.task)}`}
          defaultResources={[findScarcestResource(result)]}
          queryParams={realClusterParams}
          tenant={tenant}
          isUpperBound={result.bound === 'upTo'}
        />
        <div aria-busy={debouncedParams !== queryParams} className="flex min-w-0 flex-col gap-4">
          <SizeGrid queryParams={debouncedParams} requestedCount={result.asked} />
          <Rejections result={result} queryParams={realClusterParams} />
        </div>
      </div>
      {realClusterParams && (
        <>
          <NodeMap title={capitalizeText(terminology.node[1])} params={{ ...debouncedParams, group, colour }} />
          <Blockers queryParams={debouncedParams} />
        </>
      )}
    </>
  );
}

export function FitPage(): ReactNode {
  const { params, pushParams, replaceParams } = useViewParams();
  const queryParams = useFitParams();
  const view = useLastValidView('fit', queryParams);
  const values = queryParams ?? params;
  const form: QueryForm = {
    values,
    pushParams,
    replaceParams: (change) => replaceParams(preserveShapeParam(values, change)),
    inputError: view.inputError,
  };
  return (
    <Stack>
      <FitControls form={form} result={view.data} />
      <LastValidResult view={view}>
        {(result) => <FitContent result={result} queryParams={view.resultParams} />}
      </LastValidResult>
    </Stack>
  );
}
