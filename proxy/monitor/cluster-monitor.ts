import type { Remote } from 'comlink';
import type { Logger } from 'pino';
import type { ClusterStatus, Trend } from '../../src/core/api/status.ts';
import { MissingDataError } from '../../src/core/model/errors.ts';
import { CaptureStore, type StoredCapture } from '../history/capture-store.ts';
import { TREND_RETENTION_MS, type TrendStore } from '../history/trend-store.ts';
import type { CompressedBody } from '../response-body.ts';
import { Poller, type PollOutcome } from '../upstream/poller.ts';
import type { ClusterInfo, CollectedCapture, Collector } from './collector.ts';
import { EndpointLog } from './endpoint-log.ts';

const MINUTE_MS = 60_000;
const DEMO_BACKFILL_BUDGET_MS = 1500;

export interface MonitorDependencies {
  collector: Remote<Collector>;
  trends: TrendStore;
  refreshMs: number;
  log: Logger;
  onCapture(capture: StoredCapture): void;
}

type CurrentCapture = StoredCapture & Pick<CollectedCapture, 'summary' | 'summaryId' | 'nativeUiUrl'>;

/** Polls one cluster, and tracks its current capture and whether that is stale. */
export class ClusterMonitor {
  readonly info: ClusterInfo;
  readonly captures = new CaptureStore();
  /** Poll counts since the server started, and the duration of the last poll. */
  readonly pollStats = { succeeded: 0, failed: 0, lastMs: 0 };
  readonly #dependencies: MonitorDependencies;
  readonly #endpointLog: EndpointLog;
  readonly #poller: Poller;
  #current: CurrentCapture | null = null;
  #pollError: string | null = null;
  #demoBackfill: Promise<void> | undefined;

  constructor(info: ClusterInfo, dependencies: MonitorDependencies) {
    this.info = info;
    this.#dependencies = dependencies;
    this.#endpointLog = new EndpointLog(info, dependencies.log);
    this.#poller = new Poller(() => this.#pollCluster(), dependencies.refreshMs);
  }

  /** Records a client request. If polling was idle, waits up to `timeoutMs` for a new capture. */
  waitForFreshCapture(timeoutMs: number): Promise<void> {
    this.#poller.recordClientRequest();
    return timeoutMs > 0 ? this.#poller.waitForCatchUpPoll(timeoutMs) : Promise.resolve();
  }

  stop(): void {
    this.#poller.stop();
  }

  getStatus(): ClusterStatus {
    const { name, kind, origin, nativeUiUrl } = this.info;
    const current = this.#current;
    return {
      name,
      kind,
      origin,
      nativeUiUrl: current?.nativeUiUrl ?? nativeUiUrl,
      captureId: current?.manifest.id ?? null,
      summaryId: current?.summaryId ?? null,
      capturedAt: current?.manifest.fetchedAt ?? null,
      ageMs: current && Math.max(0, Date.now() - current.manifest.fetchedAt),
      stale: this.#pollError !== null || (current !== null && this.#isExpired(current)),
      error: this.#pollError,
      summary: current?.summary ?? null,
    };
  }

  /** Why `capture` is stale or missing; null if it is fresh. */
  getStaleReason(capture: StoredCapture | null = this.#current): string | null {
    if (this.#pollError !== null) return this.#pollError;
    if (capture && !this.#isExpired(capture)) return null;
    return `Cluster ${this.info.name}: still waiting for ${capture ? 'fresh figures' : 'its first response'}.`;
  }

  /** Throws MissingDataError if no poll has succeeded yet. */
  getCurrentCapture(): StoredCapture {
    if (!this.#current) throw new MissingDataError(this.getStaleReason() as string);
    const { manifest, bodies } = this.#current;
    return { manifest, bodies };
  }

  /** Fetches an on-demand endpoint. */
  async fetchDetail(endpointName: string): Promise<CompressedBody> {
    try {
      const body = await this.#dependencies.collector.fetchDetail(this.info.name, endpointName);
      this.#endpointLog.recordSuccess(endpointName);
      return body;
    } catch (error) {
      const { name, message } = error as Error;
      if (name === 'MissingDataError') this.#endpointLog.recordFailure(endpointName, { kind: 'failed', message });
      throw error;
    }
  }

  async getTrend(seriesKey: string | null, rangeMs: number, pointCount: number): Promise<Trend> {
    if (this.info.origin === 'demo') {
      this.#demoBackfill ??= this.#backfillDemoTrends();
      await this.#demoBackfill;
    }
    const endTime = this.info.origin === 'snapshot' ? this.#current?.manifest.fetchedAt : undefined;
    return this.#dependencies.trends.getTrend(seriesKey, rangeMs, pointCount, endTime ?? Date.now());
  }

  #isExpired({ manifest }: StoredCapture): boolean {
    return this.info.origin !== 'snapshot' && Date.now() - manifest.fetchedAt > this.#poller.staleAfterMs;
  }

  async #pollCluster(): Promise<PollOutcome> {
    const { collector, trends, refreshMs } = this.#dependencies;
    if (this.info.origin === 'snapshot' && this.#current) return { hasSucceeded: true, optionalEndpointWaitMs: 0 };
    const startedAt = Date.now();
    try {
      const isSampleDue = trends.isSampleDue(startedAt);
      const collected = await collector.pollCluster(this.info.name, this.captures.listDigests(), isSampleDue);
      this.#publishCapture(collected);
      const validForMs = MINUTE_MS + Math.max(2 * refreshMs, MINUTE_MS, 6 * (Date.now() - startedAt));
      if (collected.sample) trends.addSample(collected.sample, validForMs);
      this.pollStats.succeeded++;
      return { hasSucceeded: true, optionalEndpointWaitMs: collected.optionalEndpointWaitMs };
    } catch (error) {
      this.#recordPollError(error as Error);
      trends.addOutage(Date.now());
      this.pollStats.failed++;
      return { hasSucceeded: false, optionalEndpointWaitMs: 0 };
    } finally {
      this.pollStats.lastMs = Date.now() - startedAt;
    }
  }

  #publishCapture({ manifest, newBodies, summary, summaryId, nativeUiUrl }: CollectedCapture): void {
    const { collector, log, onCapture } = this.#dependencies;
    const { name } = this.info;
    if (this.#pollError || !this.#current) log.info({ cluster: name, address: nativeUiUrl }, 'cluster is responding');
    for (const endpointName of Object.keys(manifest.responses)) this.#endpointLog.recordSuccess(endpointName);
    for (const [endpointName, failure] of Object.entries(manifest.failures)) {
      this.#endpointLog.recordFailure(endpointName, failure);
    }
    const capture = this.captures.addCapture(manifest, newBodies);
    this.#current = { ...capture, summary, summaryId, nativeUiUrl };
    this.#pollError = null;
    void collector.releaseOtherCaptures(name, manifest.id);
    onCapture(capture);
  }

  #recordPollError(error: Error): void {
    const { name } = this.info;
    const isExpected = error.name === 'MissingDataError';
    const message = isExpected
      ? error.message
      : `Cluster ${name}: Vacancy could not parse its responses (${error.message}).`;
    if (message !== this.#pollError)
      this.#dependencies.log.warn({ cluster: name, err: isExpected ? undefined : error }, message);
    this.#pollError = message;
  }

  /** Samples the demo's past from now backwards, at steps that grow with age. */
  async #backfillDemoTrends(): Promise<void> {
    const { collector, trends } = this.#dependencies;
    const now = Date.now();
    const getStepMs = (ageMs: number): number => Math.min(Math.max(2 * MINUTE_MS, ageMs / 12), 40 * MINUTE_MS);
    const times: number[] = [];
    for (let ageMs = MINUTE_MS; ageMs < TREND_RETENTION_MS; ageMs += getStepMs(ageMs))
      times.push(Math.round(now - ageMs));
    for (const sample of await collector.sampleDemoHistory(this.info.name, times, DEMO_BACKFILL_BUDGET_MS)) {
      trends.addSample(sample, getStepMs(now - sample.at));
    }
  }
}
