import { measureHeap, measureLongestTask, startByteCounter } from '../browser/measurements.ts';
import { measureNativeUiRefresh } from '../browser/native-ui.ts';
import { buildViewLinks } from '../browser/pages.ts';
import { openPage, withBrowser } from '../browser/session.ts';
import { type Cluster, getCluster, listTargetDatasets } from '../clusters/cluster.ts';
import { createUpperBound, getMedian, recordComparison, recordResult } from '../results.ts';
import { settings } from '../settings.ts';
import { type RunningProxy, withProxy } from '../vacancy-process.ts';

/** Opens the agents table and the wall in separate browsers, and measures refreshes at 10 s intervals. */
function measureRefresh(cluster: Cluster, proxy: RunningProxy) {
  return withBrowser((tableBrowser) =>
    withBrowser(async (wallBrowser) => {
      const [tableCounter, wallCounter] = [await startByteCounter(proxy.url), await startByteCounter(proxy.url)];
      await openPage(tableBrowser, buildViewLinks(tableCounter.url, cluster).nodes);
      await openPage(wallBrowser, buildViewLinks(wallCounter.url, cluster).wall);
      await proxy.waitForCapture();
      const samples = [];
      // Each interval spans two captures and measures the loading of the first. In interval 0 the data is unchanged.
      for (let intervalIndex = 0; intervalIndex <= settings.runCount; intervalIndex++) {
        await cluster.sendCommand({ serveStep: Math.min(intervalIndex + 1, settings.runCount) });
        tableCounter.readAndResetKB();
        wallCounter.readAndResetKB();
        const taskMs = await measureLongestTask(tableBrowser, proxy.waitForCapture);
        samples.push({ taskMs, tableKB: tableCounter.readAndResetKB(), wallKB: wallCounter.readAndResetKB() });
      }
      const changedSamples = samples.slice(1);
      return {
        unchangedKB: samples[0]?.tableKB ?? Number.NaN,
        taskMs: getMedian(changedSamples.map(({ taskMs }) => taskMs)),
        tableKB: getMedian(changedSamples.map(({ tableKB }) => tableKB)),
        wallKB: getMedian(changedSamples.map(({ wallKB }) => wallKB)),
        heap: await measureHeap(tableBrowser),
      };
    }),
  );
}

/** Measures the browser's cost of one refresh, compared with the native UI. */
export async function benchmarkRefresh(): Promise<void> {
  for (const [name, dataset] of listTargetDatasets()) {
    const cluster = await getCluster(dataset);
    await cluster.sendCommand({ prepareStepCount: settings.runCount + 1 });
    const nativeUiCost = settings.nativeUiDirectory ? await measureNativeUiRefresh(cluster) : null;
    if (nativeUiCost) {
      recordResult(`${name}: native UI, longest task`, nativeUiCost.longestTaskMs, 'ms');
      recordResult(`${name}: native UI, bytes`, nativeUiCost.transferKB, 'kB');
      recordResult(`${name}: native UI, heap`, nativeUiCost.heap.objectsMB, 'MB');
      recordResult(`${name}: native UI, heap with buffers and long strings`, nativeUiCost.heap.totalMB, 'MB');
    }
    await withProxy(cluster.sourceArgs, async (proxy) => {
      const cost = await measureRefresh(cluster, proxy);
      recordResult(`${name}: longest task`, cost.taskMs, 'ms', createUpperBound(50));
      if (nativeUiCost) recordComparison(`${name}: longest task`, cost.taskMs, 'ms', nativeUiCost.longestTaskMs, 10);
      recordComparison(`${name}: bytes to the agents table`, cost.tableKB, 'kB', nativeUiCost?.transferKB ?? null, 7);
      recordComparison(`${name}: bytes to a wall`, cost.wallKB, 'kB', nativeUiCost?.transferKB ?? null, 100);
      recordResult(
        `${name}: bytes to the agents table when nothing changed`,
        cost.unchangedKB,
        'kB',
        createUpperBound(20),
      );
      recordComparison(`${name}: heap`, cost.heap.objectsMB, 'MB', nativeUiCost?.heap.objectsMB ?? null, 3);
      recordComparison(
        `${name}: heap with buffers and long strings`,
        cost.heap.totalMB,
        'MB',
        nativeUiCost?.heap.totalMB ?? null,
        3,
      );
    });
  }
}
