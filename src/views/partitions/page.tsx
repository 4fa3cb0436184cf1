import type { ReactNode } from 'react';
import { Select } from '../../components/inputs.tsx';
import { Card, PageHeading, Stack, Toolbar } from '../../components/layout.tsx';
import { Notes } from '../../components/states.tsx';
import { capitalizeText, formatResourceName } from '../../core/messages/format.ts';
import { pickParams } from '../../data/params.ts';
import { useCluster, useView } from '../../data/views.ts';
import { FilterInput } from '../../features/filter/filter-input.tsx';
import { useViewParams, ViewLink } from '../../features/navigation.tsx';
import { QueryBoundary } from '../../features/query-boundary.tsx';
import { QueryTable, useTable } from '../../features/query-table/query-table.tsx';
import { SearchField } from '../../features/query-table/search-field.tsx';
import { PartitionCharts } from './charts-card.tsx';
import { ClusterTotals } from './cluster-totals.tsx';
import { PartitionsHeading } from './heading.tsx';
import { getPartitionTableParams } from './loader.ts';
import { NodeStateList } from './node-state-list.tsx';
import { PartitionDrawer } from './partition-drawer.tsx';

export function PartitionsPage(): ReactNode {
  const { terminology, features, resources, notes } = useCluster().summary;
  const { params, pushParams } = useViewParams();
  const overview = useView('partitionOverview', pickParams(params, ['where']));
  const table = useTable('partitionTable', getPartitionTableParams(params));
  const matrix = useTable('partitionMatrix', pickParams(params, ['where', 'search', 'resource']), 'matrix-');
  const { data } = overview;
  if (!features.hasPartitions) {
    return (
      <PageHeading title={`${terminology.scheduler} has no partitions`}>
        <ViewLink view="nodes">Group its {terminology.node[1]} by an attribute instead.</ViewLink>
      </PageHeading>
    );
  }
  return (
    <Stack>
      <Toolbar>
        <FilterInput />
        <SearchField placeholder="a partition" />
      </Toolbar>
      <QueryBoundary view={overview} isPage>
        {(result) => (
          <>
            <PartitionsHeading overview={result} />
            {result.partitionCount > 0 && !params.search && <PartitionCharts overview={result} />}
          </>
        )}
      </QueryBoundary>
      {!overview.error && (
        <>
          <QueryTable title="Partitions" state={table} emptyText="No partition to list" />
          {data && (
            <div className="grid gap-4 lg:grid-cols-2">
              <ClusterTotals overview={data} />
              <Card title={`${capitalizeText(terminology.node[1])} by state`}>
                <NodeStateList groups={data.nodeStates} where={params.where} />
              </Card>
            </div>
          )}
          <QueryTable
            title={`${capitalizeText(terminology.tenant[1])} by partition`}
            state={matrix}
            emptyText={`No ${terminology.tenant[0]} is known to have a share in these`}
            controls={
              <Select
                label="Resource"
                value={params.resource ?? 'mem'}
                options={resources.map((value) => ({ value, label: formatResourceName(value, terminology) }))}
                onChange={(resource) => pushParams({ resource })}
              />
            }
          />
        </>
      )}
      <Notes notes={notes} />
      {params.partition !== undefined && <PartitionDrawer name={params.partition} />}
    </Stack>
  );
}
