import { capitalizeText } from '../../messages/format.ts';
import type { Tenant, TenantUsage } from '../../model/tenant.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import {
  type CellAmounts,
  createResourceColumns,
  createResourcePredicate,
  getHeldLabel,
  isComputeResource,
  isCpuOrMemory,
  type ResourceColumnSpec,
} from '../table/resource-columns.ts';
import type { ColumnSpec } from '../table/spec.ts';

/** A tenant or the unreserved pool. The fields that do not apply to the pool are undefined. */
export interface TenantItem extends Partial<TenantUsage>, Partial<Pick<Tenant, 'guarantee' | 'limit' | 'weight'>> {
  name: string;
  label: string;
  parent: string | null;
  isUnreservedPool: boolean;
  /** A function, because it evaluates every node. */
  getOfferable(): CellAmounts;
  clientCount: number | null;
}

type AmountField = Exclude<keyof TenantUsage, 'reservedPorts'> | 'guarantee' | 'limit';

export function createTenantColumns(
  { cluster, formatter: { terminology } }: ClusterSnapshot,
  items: readonly TenantItem[],
  isFiltered: boolean,
): ColumnSpec<TenantItem>[] {
  const { hasReservations } = cluster.features;

  /** By default, displays the resources for which some row has a value. */
  const createAmountColumns = (
    key: string,
    label: string,
    field: AmountField,
    options: Partial<ResourceColumnSpec<TenantItem>> = {},
  ): ColumnSpec<TenantItem>[] => {
    const getAmounts = (item: TenantItem): CellAmounts => item[field];
    const isDefaultResource = createResourcePredicate(items, getAmounts, options.isLimit);
    return createResourceColumns(cluster, { key, label, getAmounts, isDefaultResource, ...options });
  };
  const getWithheldOptions = (field: AmountField): Partial<ResourceColumnSpec<TenantItem>> => {
    const hasValue = createResourcePredicate(items, (item) => item[field]);
    return { tone: 'withheld', isDefaultResource: (index) => isComputeResource(index) && hasValue(index) };
  };
  const createNumberColumn = (
    key: string,
    label: string,
    field: 'reservedPorts' | 'weight' | 'clientCount',
  ): ColumnSpec<TenantItem> => ({
    key,
    label,
    kind: 'number',
    getCell: ({ [field]: value = '' }) => value,
    isHiddenByDefault: !items.some((item) => item[field]),
  });
  const isReservedByTenant = createResourcePredicate(items, (item) => (item.isUnreservedPool ? null : item.reserved));

  return [
    {
      key: 'name',
      label: capitalizeText(terminology.tenant[0]),
      kind: 'text',
      getCell: (item) => item.label,
      getDecoration: (item) => ({ selectParams: { tenant: item.name } }),
    },
    ...(hasReservations
      ? [
          ...createAmountColumns('reserved', 'Reserved', 'reserved', {
            isDefaultResource: (index) => isCpuOrMemory(index) || isReservedByTenant(index),
          }),
          { ...createNumberColumn('reserved.ports', 'Ports', 'reservedPorts'), group: 'Reserved' },
          ...createAmountColumns(
            'reserved-idle',
            'Reserved and idle',
            'reservedIdle',
            getWithheldOptions('reservedIdle'),
          ),
        ]
      : []),
    ...createAmountColumns('allocated', 'Allocated', 'allocated', { isDefaultResource: isComputeResource }),
    ...(isFiltered
      ? []
      : createResourceColumns<TenantItem>(cluster, {
          key: 'offerable',
          label: 'Offerable',
          getAmounts: (item) => item.getOfferable(),
          tooltip: `What each could get if it asked first. ${capitalizeText(terminology.tenant[1])} share this room, so the rows do not add up`,
          tone: 'offerable',
          rounding: 'down',
          isDefaultResource: isCpuOrMemory,
          getDecoration: (item) => ({ link: { view: 'capacity', params: { tenant: item.name } } }),
        })),
    ...createAmountColumns('pending', 'Pending', 'pending', {
      ...getWithheldOptions('pending'),
      rounding: 'up',
      getDecoration: (item) => ({ link: { view: 'pending', params: { tenant: item.name } } }),
    }),
    ...createAmountColumns('guarantee', 'Guarantee', 'guarantee'),
    ...createAmountColumns('limit', 'Limit', 'limit', { isLimit: true }),
    ...createAmountColumns('held', getHeldLabel(cluster), 'held', getWithheldOptions('held')),
    createNumberColumn('weight', 'Weight', 'weight'),
    createNumberColumn('clients', capitalizeText(terminology.client[1]), 'clientCount'),
    ...(hasReservations
      ? [
          ...createAmountColumns('static', 'Reserved statically', 'reservedStatic'),
          ...createAmountColumns('dynamic', 'Reserved dynamically', 'reservedDynamic'),
        ]
      : []),
  ];
}
