import { InputError, MissingDataError } from '../core/model/errors.ts';

/** Long enough for the largest response on a slow connection. Without it, one hanging request would freeze a page. */
const DEFAULT_TIMEOUT_MS = 60_000;

export const getClusterApiPath = (clusterName: string, path: string): string =>
  `api/clusters/${encodeURIComponent(clusterName)}/${path}`;

function createApiError({ kind, message, field }: { kind?: string; message: string; field?: string }): Error {
  if (kind === 'input') return new InputError(message, field);
  return kind === 'unknown' ? new MissingDataError(message) : new Error(message);
}

interface RequestOptions {
  timeoutMs?: number;
  headers?: HeadersInit;
  signal?: AbortSignal;
}

/** `path` is relative to the page's base URL. Throws unless the status is 2xx. */
export async function fetchResponse(
  path: string,
  { timeoutMs = DEFAULT_TIMEOUT_MS, headers, signal }: RequestOptions = {},
): Promise<Response> {
  // AbortSignal.any needs Firefox 124, and the page supports 119.
  const controller = new AbortController();
  for (const source of [AbortSignal.timeout(timeoutMs), signal]) {
    if (source?.aborted) controller.abort(source.reason);
    source?.addEventListener('abort', () => controller.abort(source.reason));
  }
  const response = await fetch(path, { headers, signal: controller.signal }).catch((cause: Error) => {
    signal?.throwIfAborted();
    throw new Error(
      cause.name === 'TimeoutError'
        ? 'The request to the Vacancy server timed out.'
        : 'Cannot reach the Vacancy server.',
    );
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw createApiError(error ?? { message: `The Vacancy server responded with HTTP ${response.status}.` });
}

export async function fetchJson<Body>(path: string, options?: RequestOptions): Promise<Body> {
  const response = await fetchResponse(path, options);
  const body = await response.json().catch(() => {
    throw new Error('The response of the Vacancy server is truncated or not JSON; you may need to sign in again.');
  });
  // A query's input and unknown errors come with status 200.
  if (body.error) throw createApiError(body.error);
  return body;
}
