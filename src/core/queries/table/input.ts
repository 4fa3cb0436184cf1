/** The input that every table query shares. */
import { InputError } from '../../model/errors.ts';
import type { Params } from '../../model/link.ts';
import { splitList } from './params.ts';

const DEFAULT_WINDOW_ROW_COUNT = 100;
const MAX_WINDOW_ROW_COUNT = 500;

export interface SortOrder {
  columnKey: string;
  isDescending: boolean;
}

/** Determines which rows a table has, and their order. */
export interface RowOptions {
  /** Null selects the table's default order. */
  sort: SortOrder | null;
  /** In lower case. */
  searchWords: readonly string[];
  /** A null `isExpandedByDefault` leaves the choice to the table. The keys are the exceptions. */
  folding: { isExpandedByDefault: boolean | null; expandedKeys: readonly string[]; collapsedKeys: readonly string[] };
  /** An export has every row, regardless of `folding` and the window, and no total or decorations. */
  isExport: boolean;
}

/** The part of a table to return. */
export interface TableWindow {
  /** Empty selects the default columns. */
  columnKeys: readonly string[];
  rowOffset: number;
  rowCount: number;
}

export interface TableInput extends RowOptions {
  window: TableWindow;
}

function parseRowNumber(params: Params, name: string, defaultValue: number): number {
  const text = params[name];
  if (text === undefined) return defaultValue;
  if (!/^\d{1,9}$/.test(text)) throw new InputError(`${name}: write a whole number, such as ${defaultValue}.`, name);
  return Number(text);
}

export const parseSearchWords = ({ search = '' }: Params): string[] =>
  search.toLowerCase().split(/\s+/).filter(Boolean);

export function parseTableInput(params: Params): TableInput {
  const { sort, expand } = params;
  const isExport = params.rows === 'all';
  return {
    sort: sort ? { columnKey: sort.replace(/^-/, ''), isDescending: sort.startsWith('-') } : null,
    searchWords: parseSearchWords(params),
    folding: {
      isExpandedByDefault: expand ? expand === 'all' : null,
      expandedKeys: splitList(params.open),
      collapsedKeys: splitList(params.closed),
    },
    isExport,
    window: {
      columnKeys: splitList(params.columns),
      rowOffset: isExport ? 0 : parseRowNumber(params, 'from', 0),
      rowCount: isExport
        ? Number.POSITIVE_INFINITY
        : Math.min(MAX_WINDOW_ROW_COUNT, parseRowNumber(params, 'rows', DEFAULT_WINDOW_ROW_COUNT)),
    },
  };
}
