import type { Handler } from 'hono';
import { sendBody } from '../http/respond.ts';
import type { ClusterMonitor } from '../monitor/cluster-monitor.ts';
import { ResponseBody } from '../response-body.ts';
import type { Services } from '../services.ts';
import type { ClusterMetrics } from './exposition.ts';

const CONTENT_TYPE = 'text/plain; version=0.0.4; charset=utf-8';
/** How long a scrape waits for the poll that follows an idle period: less than Prometheus's default timeout of 10 s. */
const SCRAPE_CAPTURE_TIMEOUT_MS = 8000;

/** Builds the exposition once for each state of the clusters, however many clients scrape it. */
export function createMetricsHandler(services: Services): Handler {
  const monitors = [...services.monitors.values()];
  let cached: { key: string; body: Promise<ResponseBody> } | undefined;

  async function collectMetrics(monitor: ClusterMonitor): Promise<ClusterMetrics> {
    const { name, kind, origin, capturedAt, summary } = monitor.getStatus();
    const pollStats = { ...monitor.pollStats };
    const body = monitor.getStaleReason() ? null : await services.reports.getSeries(monitor);
    const series = body && JSON.parse(new TextDecoder().decode(body.plain as Uint8Array));
    return { name, kind, origin, version: summary?.version ?? null, capturedAt, pollStats, series };
  }

  async function buildBody(): Promise<ResponseBody> {
    const [{ formatExposition }, ...metrics] = await Promise.all([
      import('./exposition.ts'),
      ...monitors.map(collectMetrics),
    ]);
    return new ResponseBody(await formatExposition(metrics));
  }

  return async (context) => {
    await services.waitForFreshCaptures(SCRAPE_CAPTURE_TIMEOUT_MS);
    const key = JSON.stringify(
      monitors.map((monitor) => [monitor.getStatus().captureId, monitor.getStaleReason(), monitor.pollStats]),
    );
    if (cached?.key !== key) cached = { key, body: buildBody() };
    const body = await cached.body.catch((error) => {
      cached = undefined;
      throw error;
    });
    return sendBody(context, body, { contentType: CONTENT_TYPE });
  };
}
