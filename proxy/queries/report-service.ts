import type { Remote } from 'comlink';
import type { ClusterMonitor } from '../monitor/cluster-monitor.ts';
import type { Collector } from '../monitor/collector.ts';
import { type CompressedBody, ResponseBody } from '../response-body.ts';
import type { Settings } from '../settings.ts';
import { buildCacheKey, type ResponseCache } from './response-cache.ts';

/** Caches what the collector thread computes for a current capture. None of it waits for the query pool. */
export class ReportService {
  readonly #collector: Remote<Collector>;
  readonly #cache: ResponseCache;
  readonly #settings: Settings;
  /** The last body of /api/report, by `includesNodes`. */
  readonly #lastReports = new Map<boolean, { key: string; body: ResponseBody }>();

  constructor(collector: Remote<Collector>, cache: ResponseCache, settings: Settings) {
    this.#collector = collector;
    this.#cache = cache;
    this.#settings = settings;
  }

  /** The body of /api/report. */
  async getReport(monitors: Iterable<ClusterMonitor>, includesNodes: boolean): Promise<ResponseBody> {
    const entries = await Promise.all([...monitors].map((monitor) => this.#getReportEntry(monitor, includesNodes)));
    const key = entries.map(({ digest }) => digest).join();
    const lastReport = this.#lastReports.get(includesNodes);
    if (lastReport?.key === key) return lastReport.body;
    const chunks = entries.flatMap(({ plain }, index) => [Buffer.from(index ? ',' : ''), plain as Uint8Array]);
    const body = new ResponseBody(
      Buffer.concat([Buffer.from('{"schema":1,"clusters":['), ...chunks, Buffer.from(']}')]),
    );
    this.#lastReports.set(includesNodes, { key, body });
    return body;
  }

  /** The cluster's series for /metrics, as JSON. */
  getSeries(monitor: ClusterMonitor): Promise<ResponseBody> {
    const { name } = monitor.info;
    const { id } = monitor.getCurrentCapture().manifest;
    const key = buildCacheKey(name, id, 'series');
    return this.#fetchBody(key, () => this.#collector.buildSeries(name, id, this.#settings.metrics));
  }

  /** The response of an on-demand endpoint. */
  getDetail(monitor: ClusterMonitor, endpointName: string): Promise<ResponseBody> {
    const key = buildCacheKey(monitor.info.name, monitor.getCurrentCapture().manifest.id, 'detail', endpointName);
    return this.#fetchBody(key, () => monitor.fetchDetail(endpointName), this.#settings.refreshMs);
  }

  getSnapshot(monitor: ClusterMonitor): Promise<ResponseBody> {
    const { name } = monitor.info;
    const capture = monitor.getCurrentCapture();
    const key = buildCacheKey(name, capture.manifest.id, 'snapshot');
    return this.#fetchBody(key, () => this.#collector.buildSnapshot(name, capture));
  }

  #getReportEntry(monitor: ClusterMonitor, includesNodes: boolean): Promise<ResponseBody> {
    const { name, captureId } = monitor.getStatus();
    const staleReason = monitor.getStaleReason();
    const key = buildCacheKey(name, captureId, 'report', staleReason, includesNodes);
    return this.#fetchBody(key, () => this.#collector.buildReport(name, captureId, staleReason, includesNodes));
  }

  /** A `ttlMs` of 0 never expires. */
  #fetchBody(key: string, buildContent: () => Promise<CompressedBody | Uint8Array>, ttlMs = 0): Promise<ResponseBody> {
    return this.#cache.forceFetch(key, { ttl: ttlMs, context: async () => new ResponseBody(await buildContent()) });
  }
}
