import { Counter, Gauge, Registry } from 'prom-client';
import { getOrCreate } from '../../src/core/model/lazy.ts';
import { FAMILIES, type Family, type Series } from './families.ts';

export interface ClusterMetrics {
  name: string;
  kind: string;
  origin: string;
  version: string | null;
  capturedAt: number | null;
  pollStats: { succeeded: number; failed: number; lastMs: number };
  /** Null while the figures are stale or missing. */
  series: Series[] | null;
}

type MetricDefinition = { name: string; help: string; labelNames: string[]; registers: Registry[] };

/** In Prometheus's text format. */
export function formatExposition(clusters: ClusterMetrics[]): Promise<string> {
  const registry = new Registry();
  const defineMetric = (name: string, labels: string[], help: string): MetricDefinition => ({
    name: `vacancy_${name}`,
    help,
    labelNames: ['cluster', ...labels],
    registers: [registry],
  });
  const infoGauge = new Gauge(defineMetric('cluster_info', ['kind', 'origin', 'version'], 'Always 1.'));
  const staleGauge = new Gauge(
    defineMetric('cluster_stale', [], "1 while the cluster's figures are old or missing, and so left out."),
  );
  const timestampGauge = new Gauge(
    defineMetric('cluster_read_timestamp_seconds', [], 'When the last good figures were read.'),
  );
  const durationGauge = new Gauge(defineMetric('cluster_read_duration_seconds', [], 'The duration of the last poll.'));
  const pollCounter = new Counter(defineMetric('cluster_reads_total', ['result'], 'Polls of the cluster, by result.'));
  const gauges = new Map<Family, Gauge>();

  for (const { name: cluster, kind, origin, version, capturedAt, pollStats, series } of clusters) {
    infoGauge.set({ cluster, kind, origin, version: version?.slice(0, 100) ?? '' }, 1);
    staleGauge.set({ cluster }, Number(series === null));
    if (capturedAt !== null) timestampGauge.set({ cluster }, capturedAt / 1000);
    if (pollStats.succeeded + pollStats.failed > 0) durationGauge.set({ cluster }, pollStats.lastMs / 1000);
    pollCounter.inc({ cluster, result: 'success' }, pollStats.succeeded);
    pollCounter.inc({ cluster, result: 'failure' }, pollStats.failed);
    for (const [family, labels, value] of series ?? []) {
      const [labelNames, help] = FAMILIES[family];
      getOrCreate(gauges, family, () => new Gauge(defineMetric(family, labelNames, help))).set(
        { cluster, ...labels },
        value,
      );
    }
  }
  return registry.metrics();
}
