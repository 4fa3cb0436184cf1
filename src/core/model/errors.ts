/** The input is invalid. The message names the cause and the remedy. HTTP 400, exit code 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
  /** The name of the parameter whose value is invalid, if there is one. */
  readonly field: string | undefined;

  constructor(message: string, field?: string) {
    super(message);
    this.field = field;
  }
}

/** The cluster's responses lack what the query needs. HTTP 503, exit code 2. */
export class MissingDataError extends Error {
  override readonly name = 'MissingDataError';
}

/** A response is truncated, is not JSON, or has the wrong structure. */
export class ResponseError extends Error {
  override readonly name = 'ResponseError';
  /** The endpoint's name. */
  readonly endpoint: string;

  constructor(endpoint: string, message: string) {
    super(message);
    this.endpoint = endpoint;
  }
}

/** Returns the result of `compute`, or the InputError or MissingDataError that it throws. */
export function catchExpectedError<Result>(compute: () => Result): Result | InputError | MissingDataError {
  try {
    return compute();
  } catch (error) {
    if (error instanceof InputError || error instanceof MissingDataError) return error;
    throw error;
  }
}
