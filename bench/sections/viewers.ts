import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'undici';
import type { CaptureManifest } from '../../src/core/api/status.ts';
import { type Cluster, getCluster, listTargetDatasets } from '../clusters/cluster.ts';
import { createUpperBound, getPercentile, recordResult } from '../results.ts';
import { fetchClusterStatus, withProxy } from '../vacancy-process.ts';

const VIEWER_COUNT = 200;
const REFRESH_COUNT = 3;
/** The page's poll interval when the refresh interval is 10 s. */
const POLL_INTERVAL_MS = 5000;

/** The paths that a page with a worker fetches for the current capture. */
async function listCapturePaths(url: string, { kind }: Cluster): Promise<string[]> {
  const manifestPath = `/api/clusters/${kind}/captures/${(await fetchClusterStatus(url)).captureId}`;
  const manifest: CaptureManifest = await (await fetch(url + manifestPath)).json();
  return [
    manifestPath,
    ...Object.values(manifest.responses).map(({ digest }) => `/api/clusters/${kind}/responses/${digest}`),
  ];
}

interface LoadState {
  isRunning: boolean;
  paths: string[];
  latencies: number[];
}

/** Polls the status and fetches each new response on a dedicated connection. Bodies are read but not decoded. */
async function simulateViewer(url: string, loadState: LoadState, viewerIndex: number): Promise<void> {
  const client = new Client(url);
  const fetchedPaths = new Set<string>();
  await sleep((viewerIndex / VIEWER_COUNT) * POLL_INTERVAL_MS);
  while (loadState.isRunning) {
    for (const path of ['/api/status', ...loadState.paths.filter((capturePath) => !fetchedPaths.has(capturePath))]) {
      const startTime = performance.now();
      const { statusCode, body } = await client.request({
        method: 'GET',
        path,
        headers: { 'accept-encoding': 'gzip, br' },
      });
      await body.arrayBuffer();
      if (statusCode !== 200) throw new Error(`GET ${path} returned status ${statusCode}.`);
      loadState.latencies.push(performance.now() - startTime);
      fetchedPaths.add(path);
    }
    await sleep(POLL_INTERVAL_MS);
  }
  await client.close();
}

async function serveStepAndCountRequests(cluster: Cluster, step: number): Promise<number> {
  return Object.values((await cluster.sendCommand({ serveStep: step })).requestCounts).reduce(
    (sum, count) => sum + count,
    0,
  );
}

/** Measures the proxy with 200 viewers, while the cluster changes every 10 s. */
export async function benchmarkViewers(): Promise<void> {
  for (const [name, dataset] of listTargetDatasets()) {
    const cluster = await getCluster(dataset);
    await cluster.sendCommand({ prepareStepCount: REFRESH_COUNT + 1 });
    const peakMB = await withProxy(cluster.sourceArgs, async ({ url, waitForCapture }) => {
      const loadState: LoadState = { isRunning: true, paths: await listCapturePaths(url, cluster), latencies: [] };
      const initialRequestCount = await serveStepAndCountRequests(cluster, 1);
      async function runRefreshes(): Promise<number> {
        let requestCount = initialRequestCount;
        for (let step = 1; step <= REFRESH_COUNT; step++) {
          await waitForCapture();
          loadState.paths = await listCapturePaths(url, cluster);
          requestCount = await serveStepAndCountRequests(cluster, Math.min(step + 1, REFRESH_COUNT));
        }
        loadState.isRunning = false;
        return requestCount;
      }
      const [finalRequestCount] = await Promise.all([
        runRefreshes(),
        ...Array.from({ length: VIEWER_COUNT }, (_, viewerIndex) => simulateViewer(url, loadState, viewerIndex)),
      ]);
      const { latencies } = loadState;
      recordResult(`${name}: median of ${latencies.length} responses`, getPercentile(latencies, 0.5), 'ms');
      recordResult(`${name}: 99th percentile`, getPercentile(latencies, 0.99), 'ms', createUpperBound(50));
      recordResult(
        `${name}: upstream requests per refresh`,
        (finalRequestCount - initialRequestCount) / REFRESH_COUNT,
        'requests',
        createUpperBound(cluster.endpointUrls.length + 1),
      );
    });
    recordResult(`${name}: peak memory`, peakMB, 'MB', createUpperBound(500));
  }
}
