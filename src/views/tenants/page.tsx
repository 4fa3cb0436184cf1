import type { ReactNode } from 'react';
import { SegmentedControl } from '../../components/inputs.tsx';
import { Stack, Toolbar } from '../../components/layout.tsx';
import { Notes } from '../../components/states.tsx';
import { capitalizeText } from '../../core/messages/format.ts';
import { pickParams } from '../../data/params.ts';
import { useCluster, useView } from '../../data/views.ts';
import { FilterInput } from '../../features/filter/filter-input.tsx';
import { useViewParams } from '../../features/navigation.tsx';
import { QueryBoundary } from '../../features/query-boundary.tsx';
import { QueryTable, useTable } from '../../features/query-table/query-table.tsx';
import { SearchField } from '../../features/query-table/search-field.tsx';
import { TenantsHeading } from './heading.tsx';
import { getTenantTableParams } from './loader.ts';
import { OwnershipCard } from './ownership-card.tsx';
import { TenantDrawer } from './tenant-drawer.tsx';

const FIGURE_OPTIONS = [
  { value: 'own', label: 'Own' },
  { value: 'descendants', label: 'With descendants' },
];

export function TenantsPage(): ReactNode {
  const { terminology, notes } = useCluster().summary;
  const { params, pushParams } = useViewParams();
  const overview = useView('tenantOverview', pickParams(params, ['where', 'figures']));
  const table = useTable('tenantTable', getTenantTableParams(params));
  const { data } = overview;
  const [noun, pluralNoun] = terminology.tenant;
  return (
    <Stack>
      <Toolbar>
        <FilterInput />
        <SearchField placeholder={`a ${noun}`} />
      </Toolbar>
      <QueryBoundary view={overview} isPage>
        {(result) => (
          <>
            <TenantsHeading overview={result} />
            {!params.search && <OwnershipCard overview={result} />}
          </>
        )}
      </QueryBoundary>
      {!overview.error && (
        <QueryTable
          title={capitalizeText(pluralNoun)}
          state={table}
          emptyText={`No ${noun} to list`}
          controls={
            data?.hasHierarchy && (
              <SegmentedControl
                label="Figures"
                value={data.includesDescendants ? 'descendants' : 'own'}
                options={FIGURE_OPTIONS}
                onChange={(figures) => pushParams({ figures })}
              />
            )
          }
        />
      )}
      <Notes
        notes={[
          ...(params.where
            ? [
                {
                  message: `Guarantees, limits and demand are for the whole cluster. Open a ${noun} to see what it can be offered within the filter.`,
                },
              ]
            : []),
          ...notes,
        ]}
      />
      {params.tenant && <TenantDrawer name={params.tenant} />}
    </Stack>
  );
}
