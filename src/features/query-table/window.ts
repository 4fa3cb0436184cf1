import type { Params } from '../../core/model/link.ts';

const WINDOW_ROW_COUNT = 120;
const TABLE_STATE_PARAMETERS = ['sort', 'columns', 'expand', 'open', 'closed'];

/** Adds to `queryParams` the row window that starts at `rowOffset`, and the table state in `urlParams` under `prefix`. */
export const buildWindowParams = (queryParams: Params, urlParams: Params, rowOffset = 0, prefix = ''): Params => ({
  ...queryParams,
  ...Object.fromEntries(TABLE_STATE_PARAMETERS.map((name) => [name, urlParams[prefix + name]])),
  from: String(rowOffset),
  rows: String(WINDOW_ROW_COUNT),
});
