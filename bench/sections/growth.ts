import { createDemoDataset, getCluster } from '../clusters/cluster.ts';
import { createUpperBound, getMedian, recordResult } from '../results.ts';
import { settings } from '../settings.ts';
import { runCommand, withProxy } from '../vacancy-process.ts';
import { getDurationMs } from './cli.ts';
import { timeViews } from './views.ts';

const NODE_COUNTS = [1000, 10_000, 50_000];
/** The tolerance above linear growth, for the variance of a median of few runs. */
const NOISE_FACTOR = 1.2;

/** Checks that time and memory grow at most linearly from 1,000 to 50,000 nodes, and that the pages load. */
export async function benchmarkGrowth(): Promise<void> {
  for (const kind of ['mesos', 'yarn'] as const) {
    let previous: { nodeCount: number; durationMs: number; peakMB: number } | undefined;
    for (const nodeCount of NODE_COUNTS) {
      const name = `${kind} ${nodeCount.toLocaleString('en')}`;
      const cluster = await getCluster(createDemoDataset(kind, nodeCount));
      const results = [];
      for (let runIndex = 0; runIndex < settings.runCount; runIndex++)
        results.push(await runCommand(['report', ...cluster.sourceArgs]));
      const [durationMs, peakMB] = [
        getMedian(results.map(getDurationMs)),
        getMedian(results.map((result) => result.peakMB)),
      ];
      const getLinearTarget = (metric: 'durationMs' | 'peakMB') =>
        previous && createUpperBound(Math.round((previous[metric] * nodeCount * NOISE_FACTOR) / previous.nodeCount));
      recordResult(`${name}: report`, durationMs, 'ms', getLinearTarget('durationMs'));
      recordResult(`${name}: report, peak memory`, peakMB, 'MB', getLinearTarget('peakMB'));
      previous = { nodeCount, durationMs, peakMB };
      if (nodeCount !== NODE_COUNTS.at(-1)) continue;
      const proxyMB = await withProxy(cluster.sourceArgs, ({ url }) =>
        timeViews(name, cluster, url, ['overview', 'nodes', 'fit']),
      );
      recordResult(`${name}: proxy, peak memory`, proxyMB, 'MB');
    }
  }
}
