/** Every `error.kind` that the HTTP API sends, with its status. */
export const ERROR_KINDS = {
  input: { status: 400, description: 'A parameter is unknown, repeated or invalid.' },
  access: { status: 401, description: 'The server has an access token, and the request lacks it.' },
  host: { status: 403, description: 'The Host header is not allowed.' },
  'cross-site': { status: 403, description: "Another site's page made the request." },
  'not-found': { status: 404, description: 'There is no such cluster or path.' },
  method: { status: 405, description: 'The method is neither GET nor HEAD.' },
  busy: { status: 429, description: 'The query queue is full, or the query waited in it for too long.' },
  internal: { status: 500, description: "An internal error; the server's log has the cause." },
  stale: { status: 503, description: "The cluster's figures are stale or missing." },
  unknown: { status: 503, description: "The cluster's responses lack what the request needs." },
  timeout: { status: 503, description: 'The query was cancelled at its time limit.' },
} as const;

export type ErrorKind = keyof typeof ERROR_KINDS;

/** Possible on every route. */
export const COMMON_ERROR_KINDS: readonly ErrorKind[] = ['access', 'host', 'cross-site', 'method', 'internal'];
