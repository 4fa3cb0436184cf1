/** The web UI that ships with Mesos. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { Cluster } from '../clusters/cluster.ts';
import { getMedian } from '../results.ts';
import { settings } from '../settings.ts';
import { type HeapUsage, measureHeap, measureLongestTask, startByteCounter } from './measurements.ts';
import { buildNumberPattern } from './pages.ts';
import { openPage, type PageLink, withBrowser } from './session.ts';

/** Returns a link to the native UI's home page, which is ready when the Total row displays the cluster's CPUs. */
export async function prepareNativeUiLink(cluster: Cluster, url = cluster.url): Promise<PageLink> {
  // Warms the response cache, with the JSONP callback names of AngularJS's first two requests.
  for (const [index, path] of ['/master/state', '/metrics/snapshot'].entries()) {
    await (await fetch(`${cluster.url}${path}?jsonp=angular.callbacks._${index}`)).body?.cancel();
  }
  return { url, readyCondition: { selector: 'td', pattern: `^${buildNumberPattern(cluster.totalCpus)}$` } };
}

declare global {
  function runDeferredPolls(): void;
}

/** Runs in the page. The native UI polls every 4 minutes at this size, so those timers are triggered manually. */
function deferPolls(): void {
  const deferredPolls: (() => void)[] = [];
  const originalSetTimeout = window.setTimeout;
  const deferLongTimeout = (callback: () => void, delay = 0): number =>
    delay >= 60_000 ? deferredPolls.push(callback) : originalSetTimeout(callback, delay);
  Object.assign(window, { setTimeout: deferLongTimeout });
  globalThis.runDeferredPolls = () => {
    for (const callback of deferredPolls.splice(0)) callback();
  };
}

const POLL_SCRIPT = `new Promise((resolve, reject) => {
  angular.element(document.querySelector('[ng-controller]')).scope().$on('state_updated', () => resolve());
  setTimeout(() => reject(new Error('The native UI did not refresh.')), 59000);
  runDeferredPolls();
})`;

interface RefreshCost {
  longestTaskMs: number;
  transferKB: number;
  heap: HeapUsage;
}

export function measureNativeUiRefresh(cluster: Cluster): Promise<RefreshCost> {
  return withBrowser(async (browser) => {
    const byteCounter = await startByteCounter(cluster.url);
    const { page } = await openPage(browser, await prepareNativeUiLink(cluster, byteCounter.url), deferPolls);
    const [taskDurations, transferSizes]: [number[], number[]] = [[], []];
    for (let runIndex = 0; runIndex < settings.runCount; runIndex++) {
      byteCounter.readAndResetKB();
      const longestTaskMs = await measureLongestTask(browser, async () => {
        await page.evaluate(POLL_SCRIPT);
        await sleep(500);
      });
      taskDurations.push(longestTaskMs);
      transferSizes.push(byteCounter.readAndResetKB());
    }
    return {
      longestTaskMs: getMedian(taskDurations),
      transferKB: getMedian(transferSizes),
      heap: await measureHeap(browser),
    };
  });
}
