import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { ADAPTERS } from '../../src/core/adapters/index.ts';
import { buildClusterReport } from '../../src/core/api/report.ts';
import type { CaptureManifest, ClusterStatus } from '../../src/core/api/status.ts';
import type { ClusterSnapshot } from '../../src/core/queries/cluster-snapshot.ts';
import { runQuery } from '../../src/core/queries/run-query.ts';
import { decompressCapture, type StoredCapture } from '../history/capture-store.ts';
import { createSample, type Sample } from '../history/sample.ts';
import { buildSeries } from '../metrics/series.ts';
import { type CompressedBody, compressBody, computeDigest } from '../response-body.ts';
import type { ClusterSettings, Settings } from '../settings.ts';
import { openSource } from '../upstream/open-source.ts';
import type { Source } from '../upstream/source.ts';
import { takeSnapshot } from '../upstream/take-snapshot.ts';

export interface ClusterInfo extends Pick<ClusterStatus, 'name' | 'kind' | 'origin' | 'nativeUiUrl'> {
  /** By endpoint name, without the query string. */
  endpointPaths: Record<string, string>;
}

/** What the HTTP thread receives from a successful poll. */
export interface CollectedCapture extends Pick<ClusterStatus, 'summary' | 'nativeUiUrl'> {
  manifest: CaptureManifest;
  summaryId: string;
  /** The response bodies whose digests were not in `storedDigests`. */
  newBodies: CompressedBody[];
  sample: Sample | null;
  optionalEndpointWaitMs: number;
}

interface ClusterState {
  settings: ClusterSettings;
  source: Source;
  /** By capture ID: the current capture and, until it is published, the next. */
  snapshots: Map<string, ClusterSnapshot>;
}

const encodeJson = (value: unknown): Uint8Array => Buffer.from(JSON.stringify(value));

/** Polls the clusters and computes their summaries, reports and metrics. It runs no viewer's query. */
export class Collector {
  readonly #clusters = new Map<string, ClusterState>();
  #refreshMs = 0;

  async openSources(clusters: ClusterSettings[], refreshMs: number): Promise<ClusterInfo[]> {
    this.#refreshMs = refreshMs;
    for (const settings of clusters) {
      this.#clusters.set(settings.name, {
        settings,
        source: await openSource(settings, refreshMs),
        snapshots: new Map(),
      });
    }
    return [...this.#clusters.values()].map(({ source }) => {
      const { name, kind, origin } = source;
      const paths = Object.entries(ADAPTERS[kind]?.endpoints ?? {}).map(([key, { path }]) => [key, path.split('?')[0]]);
      return { name, kind, origin, nativeUiUrl: source.getNativeUiUrl(), endpointPaths: Object.fromEntries(paths) };
    });
  }

  async pollCluster(clusterName: string, storedDigests: string[], isSampleDue: boolean): Promise<CollectedCapture> {
    const { source, snapshots } = this.#getCluster(clusterName);
    const { capture, snapshot, optionalEndpointWaitMs } = await source.pollCluster();
    const compressions: Promise<CompressedBody>[] = [];
    const responses = Object.entries(capture.responses).map(([endpointName, { text, ...metadata }]) => {
      const bytes = Buffer.from(text);
      const digest = computeDigest(bytes);
      if (!storedDigests.includes(digest)) compressions.push(compressBody(bytes, digest));
      return [endpointName, { ...metadata, digest }] as const;
    });
    // libuv's thread pool compresses the bodies while this thread computes the summary.
    const summary = await runQuery('summary', snapshot, {});
    const sample = isSampleDue ? createSample(snapshot.cluster, capture.fetchedAt) : null;
    const newBodies = await Promise.all(compressions);
    snapshots.set(capture.id, snapshot);
    return {
      manifest: { ...capture, responses: Object.fromEntries(responses) },
      summaryId: computeDigest(JSON.stringify(summary)),
      nativeUiUrl: source.getNativeUiUrl(),
      summary,
      sample,
      newBodies,
      optionalEndpointWaitMs,
    };
  }

  releaseOtherCaptures(clusterName: string, captureId: string): void {
    const { snapshots } = this.#getCluster(clusterName);
    for (const id of snapshots.keys()) if (id !== captureId) snapshots.delete(id);
    globalThis.gc?.();
  }

  /** The cluster's entry in the report, as JSON. A non-null `error` marks it stale. */
  buildReport(name: string, captureId: string | null, error: string | null, includesNodes: boolean): Uint8Array {
    const { kind, isDemo, origin } = this.#getCluster(name).source;
    const snapshot = captureId === null ? null : this.#getSnapshot(name, captureId);
    const state = { name, kind, demo: isDemo, snapshot: origin === 'snapshot', stale: error !== null, error };
    return encodeJson(buildClusterReport(state, snapshot, { nodes: includesNodes }));
  }

  /** The cluster's series for /metrics, as JSON. */
  buildSeries(clusterName: string, captureId: string, limits: Settings['metrics']): Uint8Array {
    return encodeJson(buildSeries(this.#getSnapshot(clusterName, captureId), limits));
  }

  async fetchDetail(clusterName: string, endpointName: string): Promise<CompressedBody> {
    const { text } = await this.#getCluster(clusterName).source.fetchDetail(endpointName);
    return compressBody(Buffer.from(text));
  }

  async buildSnapshot(clusterName: string, capture: StoredCapture): Promise<CompressedBody> {
    const { text } = await takeSnapshot(this.#getCluster(clusterName).source, decompressCapture(capture));
    return compressBody(Buffer.from(text));
  }

  /** Samples a demo cluster at each of the past `times`, in order, until `budgetMs` is used up. */
  async sampleDemoHistory(clusterName: string, times: number[], budgetMs: number): Promise<Sample[]> {
    const { settings } = this.#getCluster(clusterName);
    if (settings.origin !== 'demo') return [];
    const { createDemoSource } = await import('../upstream/demo-source.ts');
    const samples: Sample[] = [];
    let time = 0;
    const source = createDemoSource(settings, this.#refreshMs, () => time);
    let elapsedMs = 0;
    for (time of times) {
      if (elapsedMs > budgetMs) break;
      const startedAt = performance.now();
      samples.push(createSample((await source.pollCluster()).snapshot.cluster, time));
      elapsedMs += performance.now() - startedAt;
      await yieldToEventLoop();
    }
    return samples;
  }

  #getCluster(clusterName: string): ClusterState {
    return this.#clusters.get(clusterName) as ClusterState;
  }

  /** Messages arrive in order, so a request for a capture always precedes the capture's release. */
  #getSnapshot(clusterName: string, captureId: string): ClusterSnapshot {
    return this.#getCluster(clusterName).snapshots.get(captureId) as ClusterSnapshot;
  }
}
