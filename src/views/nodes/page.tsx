import type { ReactNode } from 'react';
import { Stack, Toolbar } from '../../components/layout.tsx';
import { capitalizeText, formatPartitionName } from '../../core/messages/format.ts';
import { getListFilterParameter } from '../../core/queries/nodes/links.ts';
import { omitDisplayParams } from '../../core/queries/table/params.ts';
import { useCluster, useView } from '../../data/views.ts';
import { FilterChip } from '../../features/filter/filter-chip.tsx';
import { FilterInput } from '../../features/filter/filter-input.tsx';
import { SHAPE_PARAMETERS } from '../../features/fit-form/form.ts';
import { useViewParams } from '../../features/navigation.tsx';
import { GroupSelect, NodeMap } from '../../features/node-map/node-map.tsx';
import { TenantPicker } from '../../features/pickers.tsx';
import { QueryBoundary } from '../../features/query-boundary.tsx';
import { QueryTable, useTable } from '../../features/query-table/query-table.tsx';
import { NodesHeading } from './heading.tsx';
import { getNodeTableParams } from './loader.ts';
import { ValueCounts } from './value-counts.tsx';

const TASK_PARAMS = [...SHAPE_PARAMETERS, 'count', 'spread'];

export function NodesPage(): ReactNode {
  const { terminology, offerableTo } = useCluster().summary;
  const { params, pushParams } = useViewParams();
  const queryParams = omitDisplayParams(params);
  const overview = useView('nodeOverview', queryParams);
  const table = useTable('nodeTable', getNodeTableParams(params));
  const valueCounts = useView('nodeValues', queryParams);
  const { data } = overview;
  return (
    <Stack>
      <Toolbar>
        {getListFilterParameter(params) === 'where' ? (
          <FilterInput />
        ) : (
          <FilterInput key="among" name="among" label="Among these" />
        )}
        <TenantPicker
          value={params.tenant}
          placeholder={offerableTo ?? 'any'}
          onChange={(tenant) => pushParams({ tenant })}
        />
        <GroupSelect fields={data?.groupingFields} />
        {getListFilterParameter(params) === 'among' && <FilterChip name="where" label="Asked for" />}
        <FilterChip name="partition" label="Partition">
          {formatPartitionName(params.partition ?? '')}
        </FilterChip>
        {data?.task && (
          <FilterChip name="stop" relatedNames={TASK_PARAMS} label={capitalizeText(terminology.task[0])}>
            {data.task.shapeText}
          </FilterChip>
        )}
        <FilterChip name="line" label="Line">
          {data?.accountReason ? terminology.reasons[data.accountReason]?.label : undefined}
        </FilterChip>
        <FilterChip name="stop" label="Stopped by">
          {data ? (data.rejectionText ?? `a reason that no ${terminology.node[0]} has now`) : '…'}
        </FilterChip>
        <FilterChip name="shade" label="On the map">
          {data?.mapClassLabel}
        </FilterChip>
      </Toolbar>
      <QueryBoundary view={overview} isPage>
        {(result) => <NodesHeading overview={result} />}
      </QueryBoundary>
      {!overview.error && (
        <>
          {data?.matchCount !== 0 && (
            <div className="grid gap-4 lg:grid-cols-[3fr_2fr]">
              <NodeMap params={params} isGroupSelectHidden />
              <ValueCounts view={valueCounts} />
            </div>
          )}
          <QueryTable
            title={capitalizeText(terminology.node[1])}
            state={table}
            emptyText={`No ${terminology.node[0]} to list`}
          />
        </>
      )}
    </Stack>
  );
}
