import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { prepareNativeUiLink } from '../browser/native-ui.ts';
import { buildViewLinks, type ViewName } from '../browser/pages.ts';
import { openPage, type PageLink, timeColdLoad, withBrowser } from '../browser/session.ts';
import { getCluster, listTargetDatasets } from '../clusters/cluster.ts';
import { createUpperBound, measureInterleaved, recordComparison, recordResult } from '../results.ts';
import { settings } from '../settings.ts';
import { withProxy } from '../vacancy-process.ts';

const MIN_SPEEDUPS: [ViewName, number][] = [
  ['overview', 10],
  ['wall', 10],
  ['nodes', 4],
  ['capacity', 4],
  ['fit', 4],
];

/** Returns the gzipped size of the scripts that were loaded before the first result was painted. */
function measureScriptKB(link: PageLink): Promise<number> {
  return withBrowser(async (browser) => {
    const { page, loadMs } = await openPage(browser, link);
    const resourceTimings = await page.evaluate(() =>
      performance.getEntriesByType('resource').map((timing) => timing.toJSON()),
    );
    return resourceTimings
      .filter(({ name, responseEnd }) => name.endsWith('.js') && responseEnd <= loadMs)
      .map(({ name }) => readFileSync(new URL(`../../dist/web${new URL(name).pathname}`, import.meta.url)))
      .reduce((sum, script) => sum + gzipSync(script).length / 1000, 0);
  });
}

/** Measures the time from an uncached page load to the first correct result, compared with the native UI. */
export async function benchmarkOverview(): Promise<void> {
  for (const [name, dataset] of listTargetDatasets()) {
    const cluster = await getCluster(dataset);
    const nativeUiLink = settings.nativeUiDirectory ? await prepareNativeUiLink(cluster) : null;
    await withProxy(cluster.sourceArgs, async ({ url }) => {
      const durations = await measureInterleaved({
        ...(nativeUiLink && { nativeUi: () => timeColdLoad(nativeUiLink) }),
        ...Object.fromEntries(
          MIN_SPEEDUPS.map(([view]) => [
            view,
            (runIndex: number) => timeColdLoad(buildViewLinks(url, cluster, runIndex)[view]),
          ]),
        ),
      });
      const nativeUiMs = durations.get('nativeUi') ?? null;
      if (nativeUiMs !== null) recordResult(`${name}: native UI, first number`, nativeUiMs, 'ms');
      for (const [view, minSpeedup] of MIN_SPEEDUPS) {
        const loadMs = durations.get(view);
        if (loadMs !== undefined) recordComparison(`${name}: ${view}`, loadMs, 'ms', nativeUiMs, minSpeedup);
      }
      const scriptKB = await measureScriptKB(buildViewLinks(url, cluster).overview);
      recordResult(`${name}: script before the overview's first paint, gzipped`, scriptKB, 'kB', createUpperBound(170));
    });
  }
}
