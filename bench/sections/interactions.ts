import type { Page } from '@playwright/test';
import {
  FILTER_INTERACTION,
  GROUP_INTERACTION,
  type Interaction,
  type InteractionTiming,
  measureScrollFps,
  SEARCH_INTERACTION,
  SHAPE_INTERACTION,
  SORT_INTERACTION,
  TENANT_INTERACTION,
  timeInteraction,
} from '../browser/interactions.ts';
import { buildViewLinks, type ViewName } from '../browser/pages.ts';
import { openPage, withBrowser } from '../browser/session.ts';
import { getCluster, listTargetDatasets } from '../clusters/cluster.ts';
import type { Dataset } from '../clusters/protocol.ts';
import { createLowerBound, createUpperBound, getMedian, recordResult, runMeasurement } from '../results.ts';
import { withProxy } from '../vacancy-process.ts';

type Scenario = Partial<Record<ViewName, { shouldScroll?: true; interactions: Record<string, Interaction> }>>;

const DEFAULT_SCENARIO: Scenario = {
  nodes: {
    shouldScroll: true,
    interactions: {
      sort: SORT_INTERACTION,
      filter: FILTER_INTERACTION,
      group: GROUP_INTERACTION,
      'change of tenant': TENANT_INTERACTION,
    },
  },
  capacity: { interactions: { 'change of tenant': TENANT_INTERACTION } },
  fit: { interactions: { 'change of shape': SHAPE_INTERACTION } },
};

/** Higher than the default run count, because some runs coincide with a refresh. */
const RUN_COUNT = 7;

const LARGE_TABLE_SCENARIO = {
  shouldScroll: true,
  interactions: { sort: SORT_INTERACTION, search: SEARCH_INTERACTION },
} as const;

/** The page's worker loads the capture after the first paint, and then runs all queries. */
async function waitForWorker(page: Page): Promise<void> {
  const worker = page.workers()[0] ?? (await page.waitForEvent('worker'));
  await page.waitForLoadState('networkidle');
  // This task is queued behind the worker's parsing of the capture.
  await worker.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1000)));
}

async function runScenario(name: string, dataset: Dataset, scenario: Scenario): Promise<void> {
  const cluster = await getCluster(dataset);
  await withProxy(cluster.sourceArgs, async ({ url }) => {
    for (const [view, { shouldScroll, interactions }] of Object.entries(scenario)) {
      const prefix = `${name}: ${view}`;
      await runMeasurement(prefix, () =>
        withBrowser(async (browser) => {
          const { page, loadMs } = await openPage(browser, buildViewLinks(url, cluster)[view as ViewName]);
          page.setDefaultTimeout(15_000);
          recordResult(`${prefix}, cold link`, loadMs, 'ms');
          await waitForWorker(page);
          // The maximum is 60 fps, so 58 allows three dropped frames in 90.
          if (shouldScroll)
            recordResult(`${prefix}, scrolling`, await measureScrollFps(page), 'fps', createLowerBound(58));
          for (const [interactionName, interaction] of Object.entries(interactions)) {
            const timings: InteractionTiming[] = [];
            for (let runIndex = 0; runIndex < RUN_COUNT; runIndex++)
              timings.push(await timeInteraction(page, interaction, runIndex));
            const allPanelsMs = Math.round(getMedian(timings.map((timing) => timing.allPanelsMs)));
            const label = `${prefix}, ${interactionName} (every panel: ${allPanelsMs} ms)`;
            recordResult(label, getMedian(timings.map((timing) => timing.resultMs)), 'ms', createUpperBound(100));
          }
        }),
      );
    }
  });
}

/** Measures the latency from input to paint at 10,000 agents. */
export async function benchmarkInteractions(): Promise<void> {
  for (const [name, dataset] of listTargetDatasets()) await runScenario(name, dataset, DEFAULT_SCENARIO);
}

/** Measures the same latency with many tenants and partitions, to expose O(nodes × tenants) costs. */
export async function benchmarkExtremes(): Promise<void> {
  const mesos = { nodes: 10_000, roles: 1000, attributes: 50 };
  await runScenario(
    '1,000 roles',
    { kind: 'mesos', options: mesos },
    { ...DEFAULT_SCENARIO, tenants: LARGE_TABLE_SCENARIO },
  );
  const yarn = { nodes: 10_000, partitions: 10_000, queues: 1000, waitingApps: 5000 };
  const pending = { interactions: { group: GROUP_INTERACTION, sort: SORT_INTERACTION, search: SEARCH_INTERACTION } };
  await runScenario(
    '10,000 partitions',
    { kind: 'yarn', options: yarn },
    { ...DEFAULT_SCENARIO, tenants: LARGE_TABLE_SCENARIO, partitions: LARGE_TABLE_SCENARIO, pending },
  );
}
