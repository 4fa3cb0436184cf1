import type { Params } from '../model/link.ts';
import type { ClusterSnapshot } from './cluster-snapshot.ts';
import type { Query } from './query.ts';
import * as registry from './registry.ts';

export type QueryName = keyof typeof registry;
type QueryReturn<Name extends QueryName> = ReturnType<(typeof registry)[Name]['run']>;
export type QueryResult<Name extends QueryName> = Awaited<QueryReturn<Name>>;

const QUERIES = { ...registry };

export const QUERY_NAMES = Object.keys(QUERIES) as readonly QueryName[];

export function runQuery<Name extends QueryName>(
  name: Name,
  snapshot: ClusterSnapshot,
  params: Params,
): QueryReturn<Name> {
  const query = QUERIES[name] as Query<unknown, unknown>;
  return query.run(snapshot, query.parseInput(params, snapshot.cluster)) as QueryReturn<Name>;
}
