import type { ReactNode } from 'react';
import { PageHeading, Stack } from '../../components/layout.tsx';
import { Notes } from '../../components/states.tsx';
import { capitalizeText } from '../../core/messages/format.ts';
import type { Params } from '../../core/model/link.ts';
import type { CapacityResult } from '../../core/queries/capacity/index.ts';
import { omitDisplayParams } from '../../core/queries/table/params.ts';
import { pickParams } from '../../data/params.ts';
import { useCluster } from '../../data/views.ts';
import { AccountCard } from '../../features/account/account-card.tsx';
import { FilterInput } from '../../features/filter/filter-input.tsx';
import { RequesterPickers } from '../../features/fit-form/fields.tsx';
import type { QueryForm } from '../../features/fit-form/form.ts';
import { FormToolbar } from '../../features/fit-form/form-toolbar.tsx';
import { LastValidResult } from '../../features/fit-form/last-valid-result.tsx';
import { useLastValidView } from '../../features/fit-form/use-last-valid-view.ts';
import { useViewParams, ViewLink } from '../../features/navigation.tsx';
import { NodeMap } from '../../features/node-map/node-map.tsx';
import { PRIMARY_RESOURCES } from '../../features/primary-resources.ts';

const REQUESTER_PARAMS = ['tenant', 'role', 'queue', 'partition', 'user', 'where'];

function CapacityContent({ result, queryParams }: { result: CapacityResult; queryParams: Params }): ReactNode {
  const { terminology } = useCluster().summary;
  const { params } = useViewParams();
  const isConstrained = result.account.some(
    ({ reason, amount }) => reason === 'constraint' && Object.values(amount).some(Boolean),
  );
  return (
    <>
      <PageHeading
        title={result.headline}
        aside={
          <ViewLink view="fit" params={queryParams} className="button">
            How many {terminology.task[1]} is that?
          </ViewLink>
        }
      >
        {result.explanation}
      </PageHeading>
      <Notes notes={result.notes} />
      <AccountCard
        isDetailed
        account={result.account}
        usableLabel={isConstrained ? 'Within the constraints' : null}
        defaultResources={PRIMARY_RESOURCES}
        queryParams={queryParams}
        tenant={result.tenant}
        isUpperBound={result.bound === 'upTo'}
      />
      <NodeMap
        title={capitalizeText(terminology.node[1])}
        params={{ ...queryParams, group: params.group, colour: params.colour ?? 'withheld' }}
      />
    </>
  );
}

export function CapacityPage(): ReactNode {
  const { features } = useCluster().summary;
  const { params, pushParams, replaceParams } = useViewParams();
  const view = useLastValidView('capacity', omitDisplayParams(params));
  const form: QueryForm = { values: params, pushParams, replaceParams, inputError: view.inputError };
  // The account ignores task resources in the URL, so they must not reach the links to node lists.
  const queryParams = pickParams(view.resultParams, [...REQUESTER_PARAMS, ...features.options.map(({ key }) => key)]);
  return (
    <Stack>
      <FormToolbar form={form}>
        <RequesterPickers form={form} resolved={view.data} />
        <FilterInput />
      </FormToolbar>
      <LastValidResult view={view}>
        {(result) => <CapacityContent result={result} queryParams={queryParams} />}
      </LastValidResult>
    </Stack>
  );
}
