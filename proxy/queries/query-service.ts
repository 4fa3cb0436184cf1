import { LRUCache } from 'lru-cache';
import { deserializeError, serializeError } from '../../src/core/api/serialized-error.ts';
import { getOrCreate } from '../../src/core/model/lazy.ts';
import type { Params } from '../../src/core/model/link.ts';
import type { StoredCapture } from '../history/capture-store.ts';
import { type CompressedBody, ResponseBody } from '../response-body.ts';
import { resolveWorkerUrl } from '../worker-options.ts';
import { QueryPool } from './query-pool.ts';
import type { QueryTask } from './query-task.ts';
import { buildCacheKey, type ResponseCache } from './response-cache.ts';

const MAX_PRELOAD_QUERIES = 32;
const PRELOAD_QUERIES_TIMEOUT_MS = 1000;

export interface QueryRequest {
  clusterName: string;
  capture: StoredCapture;
  name: string;
  params: Params;
  /** Returns `{ result }`, which a client can tell from `{ error }` whatever fields the result has. */
  isWrapped: boolean;
}

export interface QueryServiceDependencies {
  cache: ResponseCache;
  fetchDetail(clusterName: string, endpointName: string): Promise<CompressedBody>;
  onThreadError(error: Error): void;
}

const wrapResult = (json: Uint8Array): Uint8Array => Buffer.concat([Buffer.from('{"result":'), json, Buffer.from('}')]);

/** Runs viewers' queries in a worker pool, and caches their results. */
export class QueryService {
  readonly #dependencies: QueryServiceDependencies;
  readonly #pool: QueryPool;
  /** The clients that wait for each query, by cache key. */
  readonly #subscriptions = new Map<string, { clientCount: number; controller: AbortController }>();
  /** By cluster name: the queries that have succeeded since its last capture. */
  readonly #recentQueries = new Map<string, LRUCache<string, Omit<QueryRequest, 'clusterName' | 'capture'>>>();
  /** By cluster name. */
  readonly #preloadControllers = new Map<string, AbortController>();

  constructor(dependencies: QueryServiceDependencies) {
    this.#dependencies = dependencies;
    this.#pool = new QueryPool(resolveWorkerUrl('query-worker', import.meta.url), dependencies.onThreadError);
  }

  /** Returns the result as JSON. Equal queries share one run, which is cancelled when every `signal` has aborted. */
  async runQuery(request: QueryRequest, signal: AbortSignal): Promise<ResponseBody> {
    const body = await this.#fetchResult(request, signal);
    const { clusterName, capture: _, ...query } = request;
    getOrCreate(this.#recentQueries, clusterName, () => new LRUCache({ max: MAX_PRELOAD_QUERIES })).set(
      JSON.stringify(query),
      query,
    );
    return body;
  }

  async #fetchResult(request: QueryRequest, signal: AbortSignal): Promise<ResponseBody> {
    signal.throwIfAborted();
    const { cache } = this.#dependencies;
    const { clusterName, capture, name, params, isWrapped } = request;
    const sortedParams = Object.entries(params).sort(([left], [right]) => (left < right ? -1 : 1));
    const key = buildCacheKey(clusterName, capture.manifest.id, 'query', name, sortedParams, isWrapped);
    const subscription = getOrCreate(this.#subscriptions, key, () => ({
      clientCount: 0,
      controller: new AbortController(),
    }));
    const handleAbort = (): void => {
      if (--subscription.clientCount > 0) return;
      this.#subscriptions.delete(key);
      cache.delete(key);
      subscription.controller.abort();
    };
    subscription.clientCount++;
    signal.addEventListener('abort', handleAbort);
    try {
      return await cache.forceFetch(key, {
        context: () => this.#computeResult(request, subscription.controller.signal),
      });
    } finally {
      signal.removeEventListener('abort', handleAbort);
      if (!signal.aborted && --subscription.clientCount === 0) this.#subscriptions.delete(key);
    }
  }

  /**
   * Parses `capture` in the pool, then repeats the cluster's recent queries on it, so that clients find them cached.
   * Aborts the cluster's previous preload.
   */
  async preloadCapture(clusterName: string, capture: StoredCapture): Promise<void> {
    const controller = new AbortController();
    this.#preloadControllers.get(clusterName)?.abort();
    this.#preloadControllers.set(clusterName, controller);
    const recentQueries = [...(this.#recentQueries.get(clusterName)?.values() ?? [])];
    this.#recentQueries.delete(clusterName);
    try {
      await this.#pool.runTask({ clusterName, capture, query: null, details: {} }, controller.signal);
      const signal = AbortSignal.any([controller.signal, AbortSignal.timeout(PRELOAD_QUERIES_TIMEOUT_MS)]);
      for (const query of recentQueries) await this.#fetchResult({ ...query, clusterName, capture }, signal);
    } catch {
      // A client that sends the same query runs it again and receives the error.
    }
  }

  stop(): Promise<void> {
    return this.#pool.stop();
  }

  /** On-demand endpoints are fetched between runs, so that a slow scheduler occupies no thread. */
  async #computeResult(
    { clusterName, capture, name, params, isWrapped }: QueryRequest,
    signal: AbortSignal,
  ): Promise<ResponseBody> {
    const details: QueryTask['details'] = {};
    for (;;) {
      const outcome = await this.#pool.runTask({ clusterName, capture, query: { name, params }, details }, signal);
      if (outcome.type === 'result') return new ResponseBody(isWrapped ? wrapResult(outcome.json) : outcome.json);
      if (outcome.type === 'error') throw deserializeError(outcome.error);
      const { endpointName } = outcome;
      details[endpointName] = await this.#dependencies.fetchDetail(clusterName, endpointName).catch(serializeError);
    }
  }
}
