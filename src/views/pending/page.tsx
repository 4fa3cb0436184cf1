import type { ReactNode } from 'react';
import { Select } from '../../components/inputs.tsx';
import { Stack, Toolbar } from '../../components/layout.tsx';
import { Notes } from '../../components/states.tsx';
import { pickParams } from '../../data/params.ts';
import { useCluster, useView } from '../../data/views.ts';
import { FilterChip } from '../../features/filter/filter-chip.tsx';
import { FilterInput } from '../../features/filter/filter-input.tsx';
import { useViewParams } from '../../features/navigation.tsx';
import { PartitionPicker, TenantPicker } from '../../features/pickers.tsx';
import { QueryBoundary } from '../../features/query-boundary.tsx';
import { QueryTable, useTable } from '../../features/query-table/query-table.tsx';
import { SearchField } from '../../features/query-table/search-field.tsx';
import { ApplicationDrawer } from './application-drawer.tsx';
import { PendingCauses } from './causes.tsx';
import { PendingHeading } from './heading.tsx';
import { ScalingAdvice } from './scaling-advice.tsx';

const FILTER_PARAMS = ['where', 'tenant', 'partition', 'cause', 'search'];

function GroupSelect(): ReactNode {
  const { terminology, features } = useCluster().summary;
  const { params, pushParams } = useViewParams();
  const options = [
    { value: 'cause', label: 'cause' },
    { value: 'tenant', label: terminology.tenant[0] },
    ...(features.hasPartitions ? [{ value: 'partition', label: 'partition' }] : []),
    ...(features.hasUsers ? [{ value: 'user', label: 'user' }] : []),
    { value: 'application', label: 'application' },
    { value: 'place', label: `named ${terminology.node[0]} or rack` },
    { value: 'none', label: 'none' },
  ];
  return (
    <Select
      label="Group by"
      value={params.group ?? 'cause'}
      options={options}
      onChange={(group) => pushParams({ group, open: undefined, closed: undefined })}
    />
  );
}

export function PendingPage(): ReactNode {
  const { terminology, features, notes } = useCluster().summary;
  const { params, pushParams } = useViewParams();
  const queryParams = pickParams(params, FILTER_PARAMS);
  const overview = useView('pendingOverview', queryParams);
  const table = useTable('pendingTable', { ...queryParams, group: params.group });
  const { data } = overview;
  const filterMessage = features.hasPartitions
    ? `The filter picks the partitions that have such a ${terminology.node[0]}, and goes along to fit. Causes are for whole partitions.`
    : 'The filter goes along to fit. Causes are for the whole cluster.';
  return (
    <Stack>
      <Toolbar>
        <FilterInput />
        <TenantPicker value={params.tenant} onChange={(tenant) => pushParams({ tenant })} />
        <PartitionPicker value={params.partition} onChange={(partition) => pushParams({ partition })} />
        <SearchField placeholder="an application" />
        <FilterChip name="cause" label="Cause">
          {data?.causes[0]?.label}
        </FilterChip>
      </Toolbar>
      <QueryBoundary view={overview} isPage>
        {(result) => (
          <>
            <PendingHeading overview={result} isFiltered={Object.keys(queryParams).length > 0} />
            {result.causes.length > 0 && (
              <div className="grid gap-4 lg:grid-cols-[2fr_1fr]">
                <PendingCauses overview={result} />
                <ScalingAdvice overview={result} />
              </div>
            )}
          </>
        )}
      </QueryBoundary>
      {Boolean(data?.applicationCount) && (
        <QueryTable title="Requests" state={table} emptyText="Nothing is waiting" controls={<GroupSelect />} />
      )}
      <Notes notes={[...(params.where ? [{ message: filterMessage }] : []), ...notes]} />
      {params.application && <ApplicationDrawer id={params.application} />}
    </Stack>
  );
}
