import type { Params } from '../../model/link.ts';

/** The parameters that control how rows are displayed, not which rows are selected. */
const DISPLAY_PARAMETERS = new Set([
  'sort',
  'columns',
  'from',
  'rows',
  'units',
  'group',
  'expand',
  'open',
  'closed',
  'colour',
  'show',
]);

export const omitDisplayParams = (params: Params): Params =>
  Object.fromEntries(
    Object.entries(params).filter(([key, value]) => value !== undefined && !DISPLAY_PARAMETERS.has(key)),
  );

/** Serializes `items` as one comma-separated parameter value, escaping the commas inside an item. */
export const joinList = (items: readonly string[]): string =>
  items.map((item) => item.replaceAll('%', '%25').replaceAll(',', '%2C')).join(',');

export const splitList = (text: string | undefined): string[] =>
  text ? text.split(',').map((item) => item.replaceAll('%2C', ',').replaceAll('%25', '%')) : [];
