import type { ReactNode } from 'react';
import { capitalizeText } from '../../core/messages/format.ts';
import type { Terminology } from '../../core/messages/terminology.ts';
import type { Column } from '../../core/queries/table/types.ts';
import type { TenantCapacity, TenantChange } from '../../core/queries/what-if/types.ts';
import { useCluster } from '../../data/views.ts';
import { Amount, getResourceAmount } from '../../features/amount.tsx';
import { ViewLink } from '../../features/navigation.tsx';
import { PRIMARY_RESOURCES } from '../../features/primary-resources.ts';
import { ListCard } from '../../features/query-table/list-card.tsx';
import { createAmountColumns, type ListColumn } from '../../features/query-table/list-columns.ts';
import { type ResultListProps, useFetchFullResult } from './result-list.ts';

type Figure = Pick<Column, 'label' | 'tone' | 'rounding'> & { key: keyof TenantCapacity };

const FIGURES: Figure[] = [
  { key: 'offerable', label: 'Offerable', tone: 'offerable', rounding: 'down' },
  { key: 'guarantee', label: 'Guarantee' },
  { key: 'unmet', label: 'Short', tone: 'withheld', rounding: 'up' },
];

/** The page shows a changed figure as "before → after" in one column; an export has two columns. */
function buildFigureColumns({ key, label, ...style }: Figure, terminology: Terminology): ListColumn<TenantChange>[] {
  const beforeColumns = createAmountColumns<TenantChange>(
    `before.${key}`,
    `${label} now`,
    PRIMARY_RESOURCES,
    terminology,
    ({ before }) => before[key],
  );
  const afterColumns = createAmountColumns<TenantChange>(
    `after.${key}`,
    label,
    PRIMARY_RESOURCES,
    terminology,
    ({ after }) => after[key],
    style,
  );
  const createChangeRenderer =
    (resource: string) =>
    (value: ReactNode, { before, after }: TenantChange): ReactNode => (
      <>
        {getResourceAmount(before[key], resource) !== getResourceAmount(after[key], resource) && (
          <span className="text-xs text-faint">
            <Amount isUnitOmitted resources={before[key]} resource={resource} rounding={style.rounding} /> →{' '}
          </span>
        )}
        {value}
      </>
    );
  return [
    ...beforeColumns.map((column) => ({ ...column, isExportOnly: true })),
    ...afterColumns.map((column) => ({ ...column, wrapValue: createChangeRenderer(column.resource as string) })),
  ];
}

export function TenantImpact({
  result: { tenants, rowCounts, offerableBounds },
  queryParams,
}: ResultListProps): ReactNode {
  const { terminology } = useCluster().summary;
  const fetchFullResult = useFetchFullResult(queryParams);
  if (tenants.length === 0) return null;
  const figures = FIGURES.filter(
    ({ key }) =>
      key === 'offerable' ||
      tenants.some(({ before, after }) =>
        [before, after].some((amounts) => Object.values(amounts[key] ?? {}).some(Boolean)),
      ),
  );
  const columns: ListColumn<TenantChange>[] = [
    {
      key: 'name',
      label: capitalizeText(terminology.tenant[0]),
      kind: 'text',
      getCell: (tenant) => tenant.name,
      wrapValue: (name, tenant) => (
        <ViewLink view="tenants" params={{ tenant: tenant.name }}>
          {name}
        </ViewLink>
      ),
    },
    ...figures.flatMap((figure) => buildFigureColumns(figure, terminology)),
  ];
  return (
    <ListCard
      title={`${capitalizeText(terminology.tenant[1])} afterwards`}
      fileName={`what-if-${terminology.tenant[1]}`}
      columns={columns}
      items={tenants}
      fullList={{ count: rowCounts.tenants, fetch: async () => (await fetchFullResult()).tenants }}
    >
      Offerable amounts {offerableBounds.after === 'upTo' && 'are upper bounds and '}overlap, so they do not add up.
      {figures.some(({ key }) => key === 'unmet') &&
        ` Short is the part of a guarantee that a ${terminology.tenant[0]} neither has nor could be offered.`}
    </ListCard>
  );
}
