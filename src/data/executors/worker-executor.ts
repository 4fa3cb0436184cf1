import { type Remote, wrap } from 'comlink';
import { deserializeError } from '../../core/api/serialized-error.ts';
import type { CaptureManifest } from '../../core/api/status.ts';
import type { QueryName, QueryResult } from '../../core/queries/run-query.ts';
import { fetchJson, fetchResponse, getClusterApiPath } from '../http.ts';
import type { CaptureWorkerApi, SnapshotInfo } from './capture-worker.ts';
import { type CaptureRef, getCapturePath, type QueryExecutor, type QueryRequest } from './query-executor.ts';

type CaptureWorker = Remote<CaptureWorkerApi>;

const getCaptureKey = ({ clusterName, captureId }: CaptureRef): string => `${clusterName}/${captureId}`;

function startWorker(): Promise<CaptureWorker> {
  const worker = new Worker(new URL('./capture-worker.ts', import.meta.url), { type: 'module' });
  const remote = wrap<CaptureWorkerApi>(worker);
  return new Promise((resolve, reject) => {
    // Calls to a worker whose script failed to load would never settle.
    worker.addEventListener('error', () => reject(new Error('A script of the page failed to load; reload the page.')));
    remote.unloadCapture().then(() => resolve(remote));
  });
}

/** Runs queries in web workers: one per capture, so that parsing the next capture does not block the current one. */
class WorkerExecutor implements QueryExecutor {
  /** By capture key. A file's worker is never released, since the file cannot be fetched again. */
  readonly #loadedWorkers = new Map<string, { worker: CaptureWorker; isFile: boolean }>();
  readonly #pendingLoads = new Map<string, Promise<void>>();
  readonly #idleWorkers: CaptureWorker[] = [];
  /** The bodies of the last capture, by digest. Blobs stay outside the script heap and reach a worker without a copy. */
  #bodies = new Map<string, Blob>();

  hasCapture(capture: CaptureRef): boolean {
    return this.#loadedWorkers.has(getCaptureKey(capture));
  }

  /** Requires `hasCapture(request)`. An aborted query runs to its end in the worker, and its result is discarded. */
  async executeQuery<Name extends QueryName>(
    request: QueryRequest<Name>,
    signal: AbortSignal,
  ): Promise<QueryResult<Name>> {
    signal.throwIfAborted();
    const loaded = this.#loadedWorkers.get(getCaptureKey(request));
    if (!loaded) throw new Error(`Capture ${request.captureId} of cluster ${request.clusterName} is not loaded.`);
    const aborted = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    const outcome = await Promise.race([loaded.worker.runQuery(request.name, request.params), aborted]);
    if ('error' in outcome) throw deserializeError(outcome.error);
    return outcome.result as QueryResult<Name>;
  }

  /** Fetches `capture` from the server and parses it, at most once. `warmUpQueries` then run to build its indexes. */
  async loadCapture(capture: CaptureRef, warmUpQueries: QueryRequest[] = []): Promise<void> {
    const key = getCaptureKey(capture);
    if (this.hasCapture(capture) || this.#pendingLoads.has(key)) return this.#pendingLoads.get(key);
    const detailsUrl = new URL(getClusterApiPath(capture.clusterName, 'details/'), document.baseURI).href;
    const load = this.#loadIntoWorker(capture, false, async (worker) => {
      await worker.loadCapture(...(await this.#fetchCapture(capture)), detailsUrl);
      // The page has already shown any error of these queries.
      for (const { name, params } of warmUpQueries) worker.warmUpQuery(name, params).catch(() => {});
    }).finally(() => this.#pendingLoads.delete(key));
    this.#pendingLoads.set(key, load);
    return load;
  }

  loadFile(capture: CaptureRef, file: File): Promise<SnapshotInfo> {
    return this.#loadIntoWorker(capture, true, (worker) => worker.loadFile(file, capture.clusterName));
  }

  releaseOtherCaptures(retainedCaptures: CaptureRef[]): void {
    const retainedKeys = retainedCaptures.map(getCaptureKey);
    for (const [key, { worker, isFile }] of this.#loadedWorkers) {
      if (isFile || retainedKeys.includes(key)) continue;
      this.#loadedWorkers.delete(key);
      void worker.unloadCapture();
      this.#idleWorkers.push(worker);
    }
  }

  async #loadIntoWorker<Result>(
    capture: CaptureRef,
    isFile: boolean,
    load: (worker: CaptureWorker) => Promise<Result>,
  ): Promise<Result> {
    const worker = this.#idleWorkers.pop() ?? (await startWorker());
    try {
      const result = await load(worker);
      this.#loadedWorkers.set(getCaptureKey(capture), { worker, isFile });
      return result;
    } catch (error) {
      this.#idleWorkers.push(worker);
      throw error;
    }
  }

  /** Downloads only the bodies that differ from those of the last capture. */
  async #fetchCapture(capture: CaptureRef): Promise<[CaptureManifest, Map<string, Blob>]> {
    const manifest = await fetchJson<CaptureManifest>(getClusterApiPath(capture.clusterName, getCapturePath(capture)));
    const entries = Object.values(manifest.responses).map(async ({ digest }): Promise<[string, Blob]> => {
      const path = getClusterApiPath(capture.clusterName, `responses/${digest}`);
      return [digest, this.#bodies.get(digest) ?? (await (await fetchResponse(path)).blob())];
    });
    this.#bodies = new Map(await Promise.all(entries));
    return [manifest, this.#bodies];
  }
}

export const workerExecutor = new WorkerExecutor();
