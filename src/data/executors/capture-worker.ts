/** The entry point of a web worker that holds one parsed capture and runs queries on it. */
import { expose } from 'comlink';
import { type SerializedError, serializeError } from '../../core/api/serialized-error.ts';
import {
  createSnapshotTooLargeError,
  decompressIfGzip,
  getStoredResponse,
  MAX_SNAPSHOT_BYTES,
  parseSnapshotFile,
} from '../../core/api/snapshot-file.ts';
import type { CaptureManifest } from '../../core/api/status.ts';
import type { Capture } from '../../core/model/capture.ts';
import type { Params } from '../../core/model/link.ts';
import { type ClusterSnapshot, openCapture } from '../../core/queries/cluster-snapshot.ts';
import { type QueryName, runQuery } from '../../core/queries/run-query.ts';
import type { Summary } from '../../core/queries/summary/types.ts';
import { fetchResponse } from '../http.ts';

export interface SnapshotInfo {
  kind: string;
  capturedAt: number;
  isDemo: boolean;
  summary: Summary;
}

let snapshot: ClusterSnapshot | null = null;

const workerApi = {
  /** `bodies` is keyed by digest. `detailsUrl` is absolute, since a worker has no base URL. */
  async loadCapture(manifest: CaptureManifest, bodies: Map<string, Blob>, detailsUrl: string): Promise<void> {
    snapshot = null;
    const responses: Capture['responses'] = {};
    for (const [endpointName, { digest, ...metadata }] of Object.entries(manifest.responses)) {
      responses[endpointName] = { ...metadata, text: await (bodies.get(digest) as Blob).text() };
    }
    snapshot = openCapture({ ...manifest, responses }, async (endpointName) =>
      (await fetchResponse(detailsUrl + encodeURIComponent(endpointName))).text(),
    );
  },

  async loadFile(file: File, clusterName: string): Promise<SnapshotInfo> {
    snapshot = null;
    if (file.size > MAX_SNAPSHOT_BYTES) throw createSnapshotTooLargeError();
    const bytes = await decompressIfGzip(new Uint8Array(await file.arrayBuffer()));
    const capture = parseSnapshotFile(bytes, clusterName, file.lastModified);
    snapshot = openCapture(capture, async (endpointName) => getStoredResponse(capture, endpointName).text);
    const summary = await runQuery('summary', snapshot, {});
    return { kind: capture.kind, capturedAt: capture.fetchedAt, isDemo: capture.demo, summary };
  },

  /** Returns an error instead of throwing it, because Comlink would drop its `field`. */
  async runQuery(name: QueryName, params: Params): Promise<{ result: unknown } | { error: SerializedError }> {
    if (!snapshot) throw new Error('The worker has no capture loaded.');
    try {
      return { result: await runQuery(name, snapshot, params) };
    } catch (error) {
      return { error: serializeError(error as Error) };
    }
  },

  /** Runs a query only for the indexes that it builds, without copying its result to the page. */
  async warmUpQuery(name: QueryName, params: Params): Promise<void> {
    await workerApi.runQuery(name, params);
  },

  unloadCapture(): void {
    snapshot = null;
  },
};

export type CaptureWorkerApi = typeof workerApi;

expose(workerApi);
