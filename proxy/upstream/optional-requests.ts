import { getOrCreate } from '../../src/core/model/lazy.ts';
import { isResponse, type RequestFailure, type RequestResult } from './service.ts';

/** A slow endpoint counts as hanging once a request has taken this many times as long as the previous one. */
const DURATION_TOLERANCE = 1.5;
const MAX_FALLBACK_AGE_MS = 30_000;

/** The result for a request that is still in flight. The message is constant, so that summaries stay equal. */
export const IN_FLIGHT_FAILURE: RequestFailure = {
  kind: 'failed',
  message: "no response had arrived by the end of the poll; check the service's load",
  transportReason: 'timeout',
};

interface CompletedRequest {
  result: RequestResult;
  durationMs: number;
  /** It timed out, or completed after the deadline of the poll that sent it. */
  isLate: boolean;
}

interface EndpointState {
  pending?: { startedAt: number; result: Promise<RequestResult> };
  previous?: CompletedRequest;
}

export const isTimeout = (result: RequestResult): boolean =>
  !isResponse(result) && result.transportReason === 'timeout';

/**
 * Requests to optional endpoints, at most one in flight per key. A request that misses its poll's deadline continues in
 * the background, and a later poll uses its result.
 */
export class OptionalRequests {
  readonly #states = new Map<string, EndpointState>();
  readonly #refreshMs: number;

  constructor(refreshMs: number) {
    this.#refreshMs = refreshMs;
  }

  /** Calls `send` unless a request is in flight. `deadline` resolves when the poll must stop waiting. */
  async getResult(key: string, send: () => Promise<RequestResult>, deadline: Promise<void>): Promise<RequestResult> {
    const state = getOrCreate(this.#states, key, (): EndpointState => ({}));
    if (state.pending) return this.#getFallback(state);
    const { previous } = state;
    const result = this.#startRequest(state, send, deadline);
    if (!previous?.isLate) return Promise.race([result, deadline.then(() => IN_FLIGHT_FAILURE)]);

    const fallback = this.#getFallback(state);
    if (fallback !== IN_FLIGHT_FAILURE) return fallback;
    // The endpoint is slow but responds, and its last response has expired, as happens between idle polls.
    const timeoutMs = Math.min(DURATION_TOLERANCE * previous.durationMs, this.#refreshMs);
    const timeout = new Promise<RequestResult>((resolve) => setTimeout(resolve, timeoutMs, IN_FLIGHT_FAILURE).unref());
    return Promise.race([result, timeout]);
  }

  /** Resolves when every request that is in flight has completed or timed out. */
  async waitForPendingRequests(): Promise<void> {
    await Promise.allSettled([...this.#states.values()].map(({ pending }) => pending?.result));
  }

  /** Makes the next poll wait for `key` again. */
  clearPreviousResult(key: string): void {
    delete this.#states.get(key)?.previous;
  }

  #startRequest(
    state: EndpointState,
    send: () => Promise<RequestResult>,
    deadline: Promise<void>,
  ): Promise<RequestResult> {
    const startedAt = Date.now();
    let isPastDeadline = false;
    void deadline.then(() => {
      isPastDeadline = true;
    });
    const result = send().finally(() => delete state.pending);
    state.pending = { startedAt, result };
    result.then(
      (value) => {
        const isLate = isPastDeadline || isTimeout(value);
        state.previous = { result: value, durationMs: Date.now() - startedAt, isLate };
      },
      // The next poll then waits for its request, and so receives the exception.
      () => delete state.previous,
    );
    return result;
  }

  /** The previous result of a slow endpoint. A response is used only while it is recent and the endpoint is not hanging. */
  #getFallback({ pending, previous }: EndpointState): RequestResult {
    if (!pending || !previous?.isLate) return IN_FLIGHT_FAILURE;
    const { result, durationMs } = previous;
    if (!isResponse(result)) return result;
    const isHanging = Date.now() - pending.startedAt > DURATION_TOLERANCE * durationMs;
    const isExpired = Date.now() - result.fetchedAt > Math.min(3 * this.#refreshMs, MAX_FALLBACK_AGE_MS) + durationMs;
    return isHanging || isExpired ? IN_FLIGHT_FAILURE : result;
  }
}
