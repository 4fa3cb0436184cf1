import { setFlagsFromString } from 'node:v8';
import type { Logger } from 'pino';
import type { StoredCapture } from './history/capture-store.ts';
import { TrendStore } from './history/trend-store.ts';
import { ClusterMonitor } from './monitor/cluster-monitor.ts';
import { startCollectorThread } from './monitor/collector-thread.ts';
import { QueryService } from './queries/query-service.ts';
import { ReportService } from './queries/report-service.ts';
import { createResponseCache, evictOtherCaptures } from './queries/response-cache.ts';
import type { CompressedBody } from './response-body.ts';
import type { Settings } from './settings.ts';

const MIB = 2 ** 20;
const CACHE_BYTES = 96 * MIB;
const TREND_BYTES = { total: 64 * MIB, perCluster: 24 * MIB };

/** What the HTTP routes depend on. */
export interface Services {
  /** By cluster name. */
  monitors: ReadonlyMap<string, ClusterMonitor>;
  queries: QueryService;
  reports: ReportService;
  /** Calls `waitForFreshCapture` on every monitor. */
  waitForFreshCaptures(timeoutMs: number): Promise<void>;
  stop(): Promise<void>;
}

/**
 * Starts the worker threads and polling. `onCrash` is called if the collector thread dies.
 * Throws an error named InputError for an invalid address or file.
 */
export async function startServices(
  settings: Settings,
  log: Logger,
  onCrash: (error: Error) => void,
): Promise<Services> {
  // Each poll leaves a whole capture as garbage, and V8 would let a heap grow fourfold before collecting it.
  setFlagsFromString('--heap-growing-percent=50');
  // The worker threads call gc() when they release a capture.
  setFlagsFromString('--expose-gc');
  const { refreshMs } = settings;
  const { collector, stop: stopCollector } = startCollectorThread(onCrash);
  const clusters = await collector.openSources(settings.clusters, refreshMs).catch(async (error) => {
    await stopCollector();
    throw error;
  });
  const monitors = new Map<string, ClusterMonitor>();
  const cache = createResponseCache(CACHE_BYTES);
  const reports = new ReportService(collector, cache, settings);
  const queries = new QueryService({
    cache,
    async fetchDetail(clusterName, endpointName) {
      const body = await reports.getDetail(monitors.get(clusterName) as ClusterMonitor, endpointName);
      return body.compressed as CompressedBody;
    },
    onThreadError: (error) => log.error({ err: error }, 'a query thread failed'),
  });

  for (const info of clusters) {
    const trends = new TrendStore(Math.min(TREND_BYTES.perCluster, TREND_BYTES.total / clusters.length));
    const onCapture = (capture: StoredCapture): void => {
      evictOtherCaptures(cache, info.name, capture.manifest.id);
      void queries.preloadCapture(info.name, capture);
    };
    monitors.set(info.name, new ClusterMonitor(info, { collector, trends, refreshMs, log, onCapture }));
  }

  return {
    monitors,
    queries,
    reports,
    async waitForFreshCaptures(timeoutMs) {
      await Promise.all([...monitors.values()].map((monitor) => monitor.waitForFreshCapture(timeoutMs)));
    },
    async stop() {
      for (const monitor of monitors.values()) monitor.stop();
      await stopCollector();
      await queries.stop();
    },
  };
}
