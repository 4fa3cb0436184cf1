import {
  capitalizeText,
  formatAmountParts,
  formatNumber,
  formatResourceName,
  type Rounding,
  UNKNOWN_TEXT,
} from '../../src/core/messages/format.ts';
import type { Terminology } from '../../src/core/messages/terminology.ts';
import type { Resources } from '../../src/core/model/amounts.ts';
import { isSizeResource } from '../../src/core/model/amounts.ts';
import { formatList } from '../../src/core/model/list.ts';
import type { AccountLine } from '../../src/core/queries/shared/account-lines.ts';
import { type Column, formatTable } from './text.ts';

/** Omits the resource's name, which is in the column title. */
function formatAmountCell(
  amounts: Resources | null,
  resource: string,
  terminology: Terminology,
  rounding?: Rounding,
): string {
  const value = amounts ? amounts[resource] : null;
  if (value === null) return UNKNOWN_TEXT;
  const [number, unit] = formatAmountParts(resource, value ?? 0, terminology, rounding);
  return isSizeResource(resource) && value ? `${number} ${unit}` : number;
}

/** Formats each element of `rowAmounts` as "CPUs / memory", with the slashes aligned. */
export function formatCpuMemoryColumn(
  rowAmounts: readonly (Resources | null)[],
  terminology: Terminology,
  rounding?: Rounding,
): string[] {
  const memoryCells = rowAmounts.map((amounts) =>
    amounts ? formatAmountCell(amounts, 'mem', terminology, rounding) : '',
  );
  const width = memoryCells.reduce((maxWidth, { length }) => Math.max(maxWidth, length), 0);
  return rowAmounts.map((amounts, rowIndex) =>
    amounts
      ? `${formatAmountCell(amounts, 'cpus', terminology, rounding)} / ${memoryCells[rowIndex]?.padStart(width)}`
      : UNKNOWN_TEXT,
  );
}

export const formatBoundPrefix = (bound: string | null): string => (bound === 'upTo' ? 'up to ' : '');

export const formatTimestamp = (isoTime: string | null): string =>
  isoTime?.replace('T', ' ').replace(/\.\d+Z$/, ' UTC') ?? UNKNOWN_TEXT;

export const formatOptionalCount = (value: number | null): string =>
  value === null ? UNKNOWN_TEXT : formatNumber(value);

const createRightColumn = (title: string): Column => ({ title, align: 'right' });

export const listResourceNames = (rowAmounts: readonly (Resources | null)[]): string[] => [
  ...new Set(['cpus', 'mem', ...rowAmounts.flatMap((amounts) => Object.keys(amounts ?? {}))]),
];

export interface AmountRow extends Partial<Pick<AccountLine, 'nodes' | 'by'>> {
  label: string;
  amount: Resources | null;
  rounding?: Rounding;
}

/** Keeps the usable line, and the lines with a nonzero or unknown amount of one of `resources`. */
export const listAccountRows = (
  account: readonly AccountLine[],
  resources: readonly string[],
  terminology: Terminology,
): AmountRow[] =>
  account
    .filter(
      ({ reason, amount }) => reason === 'usable' || resources.some((name) => amount[name] || amount[name] === null),
    )
    .map((line) => ({ ...line, label: terminology.reasons[line.reason]?.label ?? line.reason }));

export function formatAmountTable(
  title: string,
  rows: readonly AmountRow[],
  resources: readonly string[],
  terminology: Terminology,
): string[] {
  const amountColumns = resources.map((resource) => createRightColumn(formatResourceName(resource, terminology)));
  const nodesTitle = rows.some(({ nodes }) => nodes) ? capitalizeText(terminology.node[1]) : '';
  return formatTable(
    [
      { title },
      ...amountColumns,
      createRightColumn(nodesTitle),
      { title: rows.some(({ by }) => by?.length) ? 'Because of' : '' },
    ],
    rows.map(({ label, amount, rounding, nodes, by = [] }) => [
      label,
      ...resources.map((resource) => formatAmountCell(amount, resource, terminology, rounding)),
      nodes ? formatNumber(nodes) : '',
      formatList(by),
    ]),
  );
}
