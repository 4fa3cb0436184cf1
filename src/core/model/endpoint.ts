import type { Capture, EndpointResponse } from './capture.ts';

/** One read-only GET. An adapter's endpoints are the only requests that reach a cluster. */
export interface Endpoint {
  /** With its query, relative to the service's base address. */
  path: string;
  /** A service beside the scheduler, such as "marathon". It is requested only if it is configured. */
  service?: string;
  /** A poll needs one essential response, and fails if an essential endpoint that last responded now fails. */
  isEssential?: boolean;
  /** Requested when a query needs it, and not in each poll. */
  isOnDemand?: boolean;
  /** For how many ms `previous` may be reused. */
  getReuseMs?(previous: EndpointResponse): number;
  /** Keeps only the allow-listed fields. Must be idempotent. Throws ResponseError. */
  scrub(text: string): string;
}

/** The result of one endpoint in one poll. */
export interface EndpointStatus {
  name: string;
  /** Without its query. */
  path: string;
  service: string | null;
  /** The cause of the failure; null if the endpoint responded. */
  error: string | null;
}

/**
 * Lists the endpoints that the poll requested. An endpoint that the server does not have is no failure, since older
 * releases and gateways lack some, unless it is one of `requiredNames`.
 */
export function listEndpointStatuses(
  { responses, failures }: Capture,
  endpoints: Readonly<Record<string, Endpoint>>,
  requiredNames: readonly string[],
): EndpointStatus[] {
  return Object.entries(endpoints).flatMap(([name, { path, service = null, isOnDemand }]) => {
    const failure = failures[name];
    const hasFailed = failure !== undefined && (failure.kind !== 'absent' || requiredNames.includes(name));
    if (isOnDemand || !(hasFailed || responses[name])) return [];
    return { name, path: path.replace(/\?.*/, ''), service, error: hasFailed ? failure.message : null };
  });
}

export const hasEndpointFailed = (statuses: readonly EndpointStatus[], name: string): boolean =>
  statuses.some((status) => status.name === name && status.error !== null);
