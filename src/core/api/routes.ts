/** The documented routes under /api. Request validation, the OpenAPI file and the flags of `vacancy fit` derive from them. */
import { InputError } from '../model/errors.ts';
import type { Params } from '../model/link.ts';
import type { Parameter } from '../model/parameter.ts';
import type { QueryName } from '../queries/run-query.ts';
import { FIT_PARAMETERS } from '../queries/shared/parameters.ts';
import type { ErrorKind } from './error-kinds.ts';

export const MAX_TREND_POINTS = 1440;

export interface Route {
  /** `{name}` is a cluster's name. */
  path: string;
  summary: string;
  parameters: readonly Parameter[];
  /** The response with status 200. Without `schemaName`, OpenAPI describes it as any JSON object. */
  response: { description: string; schemaName?: 'Report' | 'Fit' | 'Snapshot' | 'Trend' };
  /** In addition to `input` and `COMMON_ERROR_KINDS`. */
  errorKinds: readonly ErrorKind[];
}

/** The published queries. Each is served at /api/clusters/NAME/QUERY, and only from a capture that is not stale. */
const PUBLISHED_QUERIES = {
  fit: {
    summary: 'How many tasks of one shape can start now, and why not more',
    parameters: FIT_PARAMETERS,
    response: { description: 'Also if fewer tasks fit than were requested, or that is undecided.', schemaName: 'Fit' },
  },
} satisfies Partial<Record<QueryName, Omit<Route, 'path' | 'errorKinds'>>>;

export const QUERY_ROUTES = Object.fromEntries<Route>(
  Object.entries(PUBLISHED_QUERIES).map(([queryName, row]) => [
    queryName,
    { ...row, path: `/clusters/{name}/${queryName}`, errorKinds: ['not-found', 'busy', 'stale', 'unknown', 'timeout'] },
  ]),
) as Record<keyof typeof PUBLISHED_QUERIES, Route>;

/** By OpenAPI operation ID. */
export const ROUTES = {
  report: {
    path: '/report',
    summary: "Every cluster's totals, tenants and partitions",
    parameters: [{ name: 'nodes', valueName: null, description: 'also list every node' }],
    response: { description: 'A cluster whose polls fail keeps its last figures, marked stale.', schemaName: 'Report' },
    errorKinds: [],
  },
  ...QUERY_ROUTES,
  snapshot: {
    path: '/clusters/{name}/snapshot',
    summary: 'A snapshot of the current capture',
    parameters: [],
    response: { description: 'The file that "vacancy capture" writes.', schemaName: 'Snapshot' },
    errorKinds: ['not-found', 'unknown'],
  },
  trend: {
    path: '/clusters/{name}/trend',
    summary: 'Totals over time, for the cluster or for one tenant or partition',
    parameters: [
      { name: 'range', valueName: 'time', description: 'the duration up to now, at most 24h; 6h by default' },
      {
        name: 'points',
        valueName: 'n',
        description: `the approximate number of points, from 1 to ${MAX_TREND_POINTS}; 120 by default`,
      },
      { name: 'tenant', valueName: 'name', description: 'only this role or queue; excludes partition' },
      { name: 'partition', valueName: 'name', description: 'only this node label; excludes tenant' },
    ],
    response: { description: 'An outage is a point with null figures.', schemaName: 'Trend' },
    errorKinds: ['not-found'],
  },
} satisfies Record<string, Route>;

type ValuesByName = Readonly<Record<string, readonly string[] | undefined>>;

/** Joins the values of a repeated parameter with commas. */
export const joinParamValues = (valuesByName: ValuesByName): Params =>
  Object.fromEntries(Object.entries(valuesByName).map(([name, values = []]) => [name, values.join(',')]));

/** Throws InputError for a repeated or unknown parameter, since ignoring a misspelt one would change the result. */
export function parseRouteParams({ parameters }: Route, valuesByName: ValuesByName): Params {
  for (const [name, values = []] of Object.entries(valuesByName)) {
    const parameter = parameters.find((candidate) => candidate.name === name);
    if (!parameter) {
      const names = parameters.map((candidate) => candidate.name).join(', ');
      throw new InputError(
        `There is no parameter "${name.slice(0, 40)}"; ${names ? `use ${names}` : 'this path takes none'}.`,
      );
    }
    if (values.length > 1 && !parameter.isRepeatable) throw new InputError(`${name}: give it only once.`, name);
  }
  return joinParamValues(valuesByName);
}
