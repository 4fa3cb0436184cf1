/** Column definitions for a short list that is already in memory. */
import type { ReactNode } from 'react';
import { formatResourceName } from '../../core/messages/format.ts';
import type { Terminology } from '../../core/messages/terminology.ts';
import type { Resources } from '../../core/model/amounts.ts';
import type { Cell, Column } from '../../core/queries/table/types.ts';
import { getResourceAmount } from '../amount.tsx';
import type { ExportTable } from './export.ts';

export interface ListColumn<Item> extends Column {
  getCell(item: Item): Cell;
  /** The column is exported but not displayed. */
  isExportOnly?: boolean;
  /** Wraps the rendered value, for example in a link. */
  wrapValue?(value: ReactNode, item: Item): ReactNode;
}

/** Creates one column per resource. `getAmounts` returns null for unknown, and undefined for not applicable. */
export function createAmountColumns<Item>(
  key: string,
  group: string,
  resources: readonly string[],
  terminology: Terminology,
  getAmounts: (item: Item) => Resources | null | undefined,
  displayOptions: Pick<Column, 'tone' | 'rounding'> = {},
): ListColumn<Item>[] {
  return resources.map((resource) => ({
    ...displayOptions,
    key: `${key}.${resource}`,
    label: formatResourceName(resource, terminology),
    group,
    kind: 'amount',
    resource,
    getCell: (item) => (getAmounts(item) === undefined ? '' : getResourceAmount(getAmounts(item), resource)),
  }));
}

/** Returns cpus, mem and every other resource name in `amounts`. */
export const listResourceNames = (amounts: readonly Resources[]): string[] => [
  ...new Set(['cpus', 'mem', ...amounts.flatMap(Object.keys)]),
];

export const buildExportTable = <Item>(columns: readonly ListColumn<Item>[], items: readonly Item[]): ExportTable => ({
  columns,
  rows: items.map((item) => ({ cells: columns.map(({ getCell }) => getCell(item)) })),
});
