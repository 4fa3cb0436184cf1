/** The query queue is full, or a query waited in it for too long. HTTP 429. */
export class BusyError extends Error {
  override readonly name = 'BusyError';
}

/** A query ran past its time limit and was cancelled. HTTP 503. */
export class QueryTimeoutError extends Error {
  override readonly name = 'QueryTimeoutError';
}
