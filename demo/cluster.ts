import type { NamedShape } from '../src/core/model/capture.ts';

export interface DemoOptions {
  /** The node count of each cluster. At least 100 are needed to produce every finding. */
  nodes?: number;
  seed?: number;
  /** Mesos: the minimum number of roles. */
  roles?: number;
  /** Mesos: the minimum number of attributes per agent. */
  attributes?: number;
  /** YARN: the minimum number of partitions. Generated partitions share the nodes after the first 100. */
  partitions?: number;
  /** YARN: the minimum number of queues. */
  queues?: number;
  /** YARN: the number of additional pending applications. */
  waitingApps?: number;
}

export type ResolvedOptions = DemoOptions & { nodes: number; seed: number };

export interface DemoCluster {
  name: string;
  kind: string;
  shapes: NamedShape[];
  services: string[];
  /** Returns the response body of a GET request at epoch milliseconds `now`, or null for status 404. */
  getResponse(pathWithQuery: string, service: string | undefined, now: number): string | null;
}

/** Handlers by path. The key of an auxiliary service's path has the prefix "SERVICE:". */
export type Routes<State> = Record<string, (state: State, query: URLSearchParams) => string | null>;

/** Time advances in steps of this length, so that the requests of one poll read the same state. */
const STEP_MS = 5000;

export function createResponder<State>(
  routes: Routes<State>,
  computeState: (now: number) => State,
): DemoCluster['getResponse'] {
  let cached: { stepStartMs: number; state: State } | undefined;
  return (pathWithQuery, service, now) => {
    const [path = '', query] = pathWithQuery.split('?');
    const key = service ? `${service}:${path}` : path;
    if (!Object.hasOwn(routes, key)) return null;
    const stepStartMs = now - (now % STEP_MS);
    if (cached?.stepStartMs !== stepStartMs) cached = { stepStartMs, state: computeState(stepStartMs) };
    return routes[key]?.(cached.state, new URLSearchParams(query)) ?? null;
  };
}
