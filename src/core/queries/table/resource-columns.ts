/** Column groups that have one column per resource. */
import { formatResourceName } from '../../messages/format.ts';
import { getTerminology } from '../../messages/formatter.ts';
import { type Amounts, fromFixedPoint, GPUS, getAmount, getDominantShare, MEM } from '../../model/amounts.ts';
import type { Cluster } from '../../model/cluster.ts';
import type { ColumnSpec } from './spec.ts';
import type { Cell } from './types.ts';

/** Null is unknown; undefined is not applicable to the row. */
export type CellAmounts = Amounts | null | undefined;

export interface ResourceColumnSpec<Item>
  extends Pick<ColumnSpec<Item>, 'key' | 'label' | 'rounding' | 'tone' | 'tooltip' | 'getDecoration'> {
  getAmounts(item: Item): CellAmounts;
  /** A missing index or Infinity is unlimited, not zero. */
  isLimit?: boolean;
  /** Whether the column of this resource is displayed by default. */
  isDefaultResource(resourceIndex: number): boolean;
}

export const isCpuOrMemory = (resourceIndex: number): boolean => resourceIndex <= MEM;
export const isComputeResource = (resourceIndex: number): boolean =>
  isCpuOrMemory(resourceIndex) || resourceIndex === GPUS;
/** Hides every column of a group by default. */
export const matchNoResource = (): boolean => false;

export function getAmountCell(amounts: CellAmounts, resourceIndex: number, isLimit = false): Cell {
  if (!amounts) return amounts === null ? null : '';
  const amount = isLimit ? (amounts[resourceIndex] ?? Number.POSITIVE_INFINITY) : getAmount(amounts, resourceIndex);
  if (Number.isNaN(amount)) return null;
  return Number.isFinite(amount) ? fromFixedPoint(amount) : '';
}

/** Returns a predicate for the resources that are positive, or limited, in some item. CPUs and memory match together. */
export function createResourcePredicate<Item>(
  items: readonly Item[],
  getAmounts: (item: Item) => CellAmounts,
  isLimit = false,
): (resourceIndex: number) => boolean {
  const hasValue = (resourceIndex: number): boolean =>
    items.some((item) => {
      const cell = getAmountCell(getAmounts(item), resourceIndex, isLimit);
      return typeof cell === 'number' && (isLimit || cell > 0);
    });
  return (resourceIndex) => (isCpuOrMemory(resourceIndex) ? hasValue(0) || hasValue(MEM) : hasValue(resourceIndex));
}

/** Returns CPUs, memory and every other resource with capacity or pending demand. */
export function listClusterResources(cluster: Cluster): [index: number, name: string][] {
  const { total, pending } = cluster.totals;
  return [...cluster.resourceNames.all.entries()].filter(
    ([index]) => isCpuOrMemory(index) || getAmount(total ?? [], index) > 0 || getAmount(pending ?? [], index) > 0,
  );
}

/** The keys have the form of filter fields, such as "allocated.mem". */
export function createResourceColumns<Item>(
  cluster: Cluster,
  { label, getAmounts, isLimit, isDefaultResource, ...column }: ResourceColumnSpec<Item>,
): ColumnSpec<Item>[] {
  const terminology = getTerminology(cluster);
  return listClusterResources(cluster).map(([index, resource]) => ({
    ...column,
    key: `${column.key}.${resource}`,
    label: formatResourceName(resource, terminology),
    group: label,
    kind: 'amount',
    resource,
    isHiddenByDefault: !isDefaultResource(index),
    getCell: (item) => getAmountCell(getAmounts(item), index, isLimit),
  }));
}

export const getHeldLabel = (cluster: Cluster): string => getTerminology(cluster).reasons.held?.label ?? 'Held';

/** The dominant share of CPUs and memory only, since a full disk or GPU does not fill a node. Null if both are unknown. */
export function getCpuOrMemoryShare(amounts: Amounts, total: Amounts): number | null {
  const cpuAndMemory = amounts.slice(0, MEM + 1);
  return cpuAndMemory.length > 0 && cpuAndMemory.every(Number.isNaN) ? null : getDominantShare(cpuAndMemory, total);
}
