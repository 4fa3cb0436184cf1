/** The poll interval while no client is active. These polls provide the trend samples. */
const IDLE_INTERVAL_MS = 60_000;
/** The poller becomes idle this long after the last client request. */
const IDLE_AFTER_MS = 30_000;
const MAX_BACKOFF_MS = 5 * 60_000;

export interface PollOutcome {
  hasSucceeded: boolean;
  /** Time spent waiting for optional endpoints, which causes no backoff. */
  optionalEndpointWaitMs: number;
}

/** Schedules a cluster's polls: one at a time, at most one per `refreshMs`, and fewer when it is slow or idle. */
export class Poller {
  readonly #pollCluster: () => Promise<PollOutcome>;
  readonly #refreshMs: number;
  #timer: NodeJS.Timeout | undefined;
  #isPolling = false;
  #isStopped = false;
  #pollStartedAt = Number.NEGATIVE_INFINITY;
  #lastActiveAt = Date.now();
  /** From the start of the last poll to the earliest start of the next. */
  #intervalMs: number;
  #lastSuccessIntervalMs: number;
  /** The running poll, if it is the first one or follows an idle interval. Clients wait for it. */
  #catchUpPoll: Promise<void> | null = null;

  /** `pollCluster` must not reject. */
  constructor(pollCluster: () => Promise<PollOutcome>, refreshMs: number) {
    this.#pollCluster = pollCluster;
    this.#refreshMs = refreshMs;
    this.#intervalMs = refreshMs;
    this.#lastSuccessIntervalMs = refreshMs;
    this.#startPoll(true);
  }

  /** Three refresh intervals, or two backoff intervals. Only a successful poll changes it. */
  get staleAfterMs(): number {
    return Math.max(3 * this.#refreshMs, 2 * this.#lastSuccessIntervalMs);
  }

  /** Records a client request, and starts a poll if the poller was idle and one is due. */
  recordClientRequest(): void {
    const wasActive = this.#isActive();
    this.#lastActiveAt = Date.now();
    if (wasActive || this.#isPolling) return;
    if (Date.now() >= this.#pollStartedAt + this.#intervalMs) this.#startPoll(true);
    else this.#schedulePoll();
  }

  /** Resolves when the catch-up poll ends, if one is running, or after `timeoutMs`. */
  async waitForCatchUpPoll(timeoutMs: number): Promise<void> {
    if (!this.#catchUpPoll) return;
    const timeout = Promise.withResolvers<void>();
    const timer = setTimeout(timeout.resolve, timeoutMs);
    await Promise.race([this.#catchUpPoll, timeout.promise]);
    clearTimeout(timer);
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  #isActive(): boolean {
    return Date.now() - this.#lastActiveAt < Math.max(IDLE_AFTER_MS, 2 * this.#refreshMs);
  }

  #startPoll(isCatchUp: boolean): void {
    if (this.#isStopped) return;
    clearTimeout(this.#timer);
    this.#pollStartedAt = Date.now();
    this.#isPolling = true;
    const poll = this.#pollCluster().then(({ hasSucceeded, optionalEndpointWaitMs }) => {
      // A backoff of twice the duration leaves a slow scheduler two thirds of its time.
      const durationMs = Date.now() - this.#pollStartedAt - optionalEndpointWaitMs;
      const backoffMs = Math.min(2 * durationMs, hasSucceeded ? MAX_BACKOFF_MS : 3 * this.#refreshMs);
      this.#intervalMs = Math.max(this.#refreshMs, durationMs + backoffMs);
      if (hasSucceeded) this.#lastSuccessIntervalMs = this.#intervalMs;
      this.#isPolling = false;
      this.#catchUpPoll = null;
      this.#schedulePoll();
    });
    if (isCatchUp) this.#catchUpPoll = poll;
  }

  #schedulePoll(): void {
    if (this.#isStopped) return;
    clearTimeout(this.#timer);
    const wasActive = this.#isActive();
    const dueAt = this.#pollStartedAt + Math.max(this.#intervalMs, wasActive ? 0 : IDLE_INTERVAL_MS);
    // The upper bound covers a system clock that was set back.
    const delayMs = Math.max(0, Math.min(dueAt - Date.now(), this.#intervalMs + IDLE_INTERVAL_MS));
    this.#timer = setTimeout(
      () => (wasActive && !this.#isActive() ? this.#schedulePoll() : this.#startPoll(!wasActive)),
      delayMs,
    );
  }
}
