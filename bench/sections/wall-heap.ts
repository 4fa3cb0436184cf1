import { setTimeout as sleep } from 'node:timers/promises';
import type { Status } from '../../src/core/api/status.ts';
import { measureHeap } from '../browser/measurements.ts';
import { buildViewLinks } from '../browser/pages.ts';
import { openPage, withBrowser } from '../browser/session.ts';
import { createDemoDataset, getCluster } from '../clusters/cluster.ts';
import { createUpperBound, recordResult } from '../results.ts';
import { withProxy } from '../vacancy-process.ts';

const REFRESH_COUNT = 2000;
/** JIT compilation still grows the heap during these refreshes. */
const WARM_UP_REFRESH_COUNT = 500;
const STEP_COUNT = 50;
const TIMEOUT_MS = 10 * 60_000;

/** Measures the wall's heap over 2,000 refreshes, at the minimum refresh interval. */
export async function benchmarkWallHeap(): Promise<void> {
  const cluster = await getCluster(createDemoDataset('mesos', 100));
  await cluster.sendCommand({ prepareStepCount: STEP_COUNT });
  await withProxy([...cluster.sourceArgs, '--refresh', '100ms'], ({ url }) =>
    withBrowser(async (browser) => {
      const { page } = await openPage(browser, buildViewLinks(url, cluster).wall);
      const captureIds = new Set<unknown>();
      page.on('response', async (response) => {
        if (!response.url().endsWith('/api/status')) return;
        // Closing the browser may abort the last response.
        const status: Status | null = await response.json().catch(() => null);
        if (status) captureIds.add(status.clusters[0]?.captureId);
      });

      const deadline = Date.now() + TIMEOUT_MS;
      async function measureHeapAfter(refreshCount: number): Promise<number> {
        for (let step = 0; captureIds.size < refreshCount; step++) {
          if (Date.now() > deadline)
            throw new Error(`Timed out after ${captureIds.size} of ${refreshCount} refreshes.`);
          await cluster.sendCommand({ serveStep: step % STEP_COUNT });
          await sleep(50);
        }
        const { totalMB } = await measureHeap(browser);
        recordResult(`heap after ${refreshCount} refreshes`, totalMB, 'MB');
        return totalMB;
      }

      const baselineMB = await measureHeapAfter(WARM_UP_REFRESH_COUNT);
      await measureHeapAfter((WARM_UP_REFRESH_COUNT + REFRESH_COUNT) / 2);
      recordResult('growth', (await measureHeapAfter(REFRESH_COUNT)) / baselineMB, 'x', createUpperBound(1.1));
    }),
  );
}
