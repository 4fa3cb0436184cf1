import { buildViewLinks, type ViewName } from '../browser/pages.ts';
import { openPage, withBrowser } from '../browser/session.ts';
import { type Cluster, createDemoDataset, getCluster } from '../clusters/cluster.ts';
import { measureInterleaved, recordResult } from '../results.ts';
import { withProxy } from '../vacancy-process.ts';

/** Times the loading of `views` in one browser, with an empty cache for each load. */
export async function timeViews(name: string, cluster: Cluster, url: string, views: ViewName[]): Promise<void> {
  const durations = await withBrowser((browser) => {
    const timeLoad = async (view: ViewName, runIndex: number): Promise<number> => {
      const { page, loadMs } = await openPage(browser, buildViewLinks(url, cluster, runIndex)[view]);
      await page.close();
      return loadMs;
    };
    return measureInterleaved(
      Object.fromEntries(views.map((view) => [view, (runIndex: number) => timeLoad(view, runIndex)])),
    );
  });
  for (const [view, loadMs] of durations) recordResult(`${name}: ${view}`, loadMs, 'ms');
}

const COMMON_VIEWS: ViewName[] = ['overview', 'wall', 'nodes', 'capacity', 'fit', 'tenants', 'pending', 'what-if'];

/** Measures an uncached load of every view, at 100 and at 10,000 nodes. */
export async function benchmarkViews(): Promise<void> {
  for (const nodeCount of [100, 10_000]) {
    for (const [kind, extraView] of [
      ['mesos', 'clusters'],
      ['yarn', 'partitions'],
    ] as const) {
      const cluster = await getCluster(createDemoDataset(kind, nodeCount));
      const name = `${kind} ${nodeCount.toLocaleString('en')}`;
      await withProxy(cluster.sourceArgs, ({ url }) => timeViews(name, cluster, url, [extraView, ...COMMON_VIEWS]));
    }
  }
}
