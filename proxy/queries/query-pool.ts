import { Piscina } from 'piscina';
import { WORKER_RESOURCE_LIMITS } from '../worker-options.ts';
import { BusyError, QueryTimeoutError } from './errors.ts';
import type { QueryOutcome, QueryStartedMessage, QueryTask } from './query-task.ts';

export interface QueryLimits {
  /** For running one query. It excludes the time in the queue and the parsing of the capture. */
  timeoutMs: number;
  queueTimeoutMs: number;
  maxQueueLength: number;
  /** A query that has run this long is slow: the next one starts on another thread, and it can be aborted. */
  slowAfterMs: number;
}

export const QUERY_LIMITS: QueryLimits = {
  timeoutMs: 10_000,
  queueTimeoutMs: 30_000,
  maxQueueLength: 256,
  slowAfterMs: 500,
};

const MAX_THREAD_COUNT = 3;
/** For one query name on one cluster, so that a burst of such queries leaves a thread to all the others. */
const MAX_THREADS_PER_GROUP = MAX_THREAD_COUNT - 1;
const THREAD_IDLE_TIMEOUT_MS = 15_000;

interface Job extends PromiseWithResolvers<QueryOutcome> {
  id: number;
  task: QueryTask;
  group: string;
  callerSignal: AbortSignal;
  /** Aborting it terminates the job's thread. */
  threadController: AbortController;
  isSlow: boolean;
  timers: NodeJS.Timeout[];
}

/**
 * Runs queries on worker threads. Each thread must parse a capture for itself, which costs more time and memory than
 * most queries do. So jobs wait here for one thread, and more threads are used only while all running jobs are slow.
 */
export class QueryPool {
  readonly #threads: Piscina<{ task: QueryTask; taskId: number }, QueryOutcome>;
  readonly #limits: QueryLimits;
  /** In order of arrival. */
  readonly #queuedJobs = new Set<Job>();
  readonly #runningJobs = new Map<number, Job>();
  #nextJobId = 0;

  /** `onThreadError` receives the errors of threads that have no job. */
  constructor(workerUrl: URL, onThreadError: (error: Error) => void, limits = QUERY_LIMITS) {
    this.#limits = limits;
    this.#threads = new Piscina({
      filename: workerUrl.href,
      minThreads: 1,
      maxThreads: MAX_THREAD_COUNT,
      idleTimeout: THREAD_IDLE_TIMEOUT_MS,
      // A thread that blocks in Atomics.wait runs no garbage collection tasks while it is idle.
      atomics: 'disabled',
      resourceLimits: WORKER_RESOURCE_LIMITS,
      recordTiming: false,
    });
    this.#threads.on('error', onThreadError);
    this.#threads.on('message', ({ startedTaskId }: QueryStartedMessage) => this.#startTimers(startedTaskId));
  }

  /** Rejects with BusyError, QueryTimeoutError or the reason of `signal`. */
  async runTask(task: QueryTask, signal: AbortSignal): Promise<QueryOutcome> {
    const { maxQueueLength, queueTimeoutMs } = this.#limits;
    signal.throwIfAborted();
    if (this.#queuedJobs.size >= maxQueueLength) {
      throw new BusyError(`The query queue is full (${maxQueueLength} pending queries); retry later.`);
    }
    const job: Job = {
      ...Promise.withResolvers<QueryOutcome>(),
      id: this.#nextJobId++,
      task,
      group: JSON.stringify([task.clusterName, task.query?.name]),
      callerSignal: signal,
      threadController: new AbortController(),
      isSlow: false,
      timers: [],
    };
    const handleQueueTimeout = (): void => {
      if (!this.#queuedJobs.has(job)) return;
      const message = `The query waited ${queueTimeoutMs / 1000} s behind slow queries and was not run; retry later.`;
      this.#cancelJob(job, new BusyError(message));
    };
    // Terminating a thread discards its parsed captures, so a running job is left to finish unless it is slow.
    const handleAbort = (): void => {
      if (this.#queuedJobs.has(job) || job.isSlow) this.#cancelJob(job, signal.reason);
    };
    job.timers.push(setTimeout(handleQueueTimeout, queueTimeoutMs));
    signal.addEventListener('abort', handleAbort);
    this.#queuedJobs.add(job);
    this.#dispatchJob();
    try {
      return await job.promise;
    } finally {
      signal.removeEventListener('abort', handleAbort);
      for (const timer of job.timers) clearTimeout(timer);
      this.#runningJobs.delete(job.id);
      this.#dispatchJob();
    }
  }

  async stop(): Promise<void> {
    for (const job of this.#queuedJobs) this.#cancelJob(job, new BusyError('The server is stopping; retry later.'));
    await this.#threads.destroy();
  }

  #dispatchJob(): void {
    const running = [...this.#runningJobs.values()];
    if (running.length >= MAX_THREAD_COUNT || running.some(({ isSlow }) => !isSlow)) return;
    const job = [...this.#queuedJobs].find(
      ({ group }) => running.filter((other) => other.group === group).length < MAX_THREADS_PER_GROUP,
    );
    if (!job) return;
    this.#queuedJobs.delete(job);
    this.#runningJobs.set(job.id, job);
    const { signal } = job.threadController;
    this.#threads.run({ task: job.task, taskId: job.id }, { signal }).then(job.resolve, job.reject);
  }

  #startTimers(jobId: number): void {
    const job = this.#runningJobs.get(jobId);
    if (!job) return;
    const { slowAfterMs, timeoutMs } = this.#limits;
    const markJobSlow = (): void => {
      job.isSlow = true;
      if (job.callerSignal.aborted) this.#cancelJob(job, job.callerSignal.reason);
      else this.#dispatchJob();
    };
    const cancelOnTimeout = (): void => {
      const message = `The query was cancelled at the time limit of ${timeoutMs / 1000} s; lower "count" or "add", narrow "where", or use "vacancy fit", which has no time limit.`;
      this.#cancelJob(job, new QueryTimeoutError(message));
    };
    job.timers.push(setTimeout(markJobSlow, slowAfterMs), setTimeout(cancelOnTimeout, timeoutMs));
  }

  #cancelJob(job: Job, reason: unknown): void {
    this.#queuedJobs.delete(job);
    job.reject(reason);
    job.threadController.abort();
  }
}
