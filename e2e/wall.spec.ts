import type { Locator, Page } from '@playwright/test';
import { expect, expectAccessible, test, waitUntilLoaded } from './support/page.ts';
import { serveMesosRecording } from './support/page-servers.ts';
import { type ReplayServer, startReplayServer } from './support/replay.ts';
import { startVacancy } from './support/server.ts';

const WATCH_PARAM = 'watch=cpus:1,mem:8GiB';
/** What the real allocator launched in this recording. */
const EXPECTED_FIT = /13 tasks of 1 CPU and 8 GiB/;

const getTile = (page: Page, name = 'mesos'): Locator => page.getByRole('article', { name, exact: true });

/** Returns the text of elements that overflow their tile or the viewport. */
const listOverflowingText = (page: Page): Promise<string[]> =>
  page.evaluate(() =>
    [...document.querySelectorAll('article')].flatMap((tile) => {
      const frame = tile.getBoundingClientRect();
      const [right, bottom] = [Math.min(frame.right, innerWidth), Math.min(frame.bottom, innerHeight)];
      return [...tile.querySelectorAll('h2, p, li')]
        .filter(
          (element) => element.getBoundingClientRect().right > right || element.getBoundingClientRect().bottom > bottom,
        )
        .map((element) => element.textContent ?? '');
    }),
  );

test.describe('a wall', () => {
  const servers = serveMesosRecording('mesos/fragmentation');

  test('is configured by its URL alone, and does not change the preferences', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/wall?clusters=mesos,gone&panels=figures&${WATCH_PARAM}&theme=light`);
    await expect(getTile(page)).toContainText(EXPECTED_FIT);
    await expect(getTile(page)).toContainText('405 idle');
    await expect(getTile(page)).not.toContainText('Waiting');
    await expect(getTile(page, 'gone')).toContainText('There is no cluster named gone');
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
    expect(page.workers()).toEqual([]);

    await page.getByRole('link', { name: 'Vacancy' }).click();
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'system');
  });

  test('shows a tile from Add to wall, also in a new browser context', async ({ page, openInNewContext }) => {
    await page.goto(`${servers.vacancy.url}/c/mesos/fit?cpus=1&mem=8GiB&count=100`);
    await page.getByRole('button', { name: 'Add to wall' }).click();
    await page.getByRole('link', { name: 'Open the wall' }).click();
    await expect(page).toHaveURL(/\/wall\?tile1=mesos\/fit&tile1.cpus=1&tile1.mem=8GiB&tile1.count=100$/);
    await expect(getTile(await openInNewContext(page.url()))).toContainText('13 of 100 tasks');
  });

  test('shows a what-if tile, marked as hypothetical', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/c/mesos/what-if?without=rack=r3`);
    const [, unschedulableCount, displacedCount] =
      /^(\d+) of (\d+) tasks/.exec(await page.getByText(/^\d+ of \d+ tasks cannot/).innerText()) ?? [];
    await page.getByRole('button', { name: 'Add to wall' }).click();
    await page.getByRole('link', { name: 'Open the wall' }).click();
    await expect(getTile(page)).toContainText(`Cannot be rescheduled ${unschedulableCount} of ${displacedCount} tasks`);
    await expect(getTile(page)).toContainText('Hypothetical');
  });

  test('does not download an unchanged summary again', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/wall`);
    const poll = await page.waitForResponse('**/api/status');
    expect((await poll.body()).length).toBeLessThan(500);
    await expect(getTile(page)).toContainText('405 idle');
  });

  test('rotates', async ({ page }) => {
    await page.clock.install();
    await page.goto(`${servers.vacancy.url}/wall?clusters=mesos,gone&rotate=1h`);
    await expect(getTile(page)).toBeVisible();
    await expect(getTile(page, 'gone')).toBeHidden();
    await page.clock.fastForward('01:00:01');
    await expect(getTile(page, 'gone')).toBeVisible();
    await expect(getTile(page)).toBeHidden();
  });
});

test('one to twelve tiles fill every screen without overflow', async ({ page }) => {
  const demo = await startVacancy(['--demo']);
  const screens = [
    [1280, 720],
    [3840, 2160],
    [1080, 1920],
  ] as const;
  try {
    for (const count of [1, 2, 5, 12]) {
      const views = [
        'mesos',
        'yarn',
        'mesos/capacity',
        'yarn/partitions',
        'mesos/fit&tile5.cpus=1',
        'mesos/tenants',
        'mesos/what-if&tile7.without=rack=r1',
        'yarn/nodes',
      ];
      const tiles = Array.from({ length: count }, (_, index) => `tile${index + 1}=${views[index] ?? views[index % 2]}`);
      await page.goto(`${demo.url}/wall?${tiles.join('&')}`);
      await expect(page.getByRole('article')).toHaveCount(count);
      await waitUntilLoaded(page);
      for (const [width, height] of screens) {
        await page.setViewportSize({ width, height });
        const measureCornerGap = async () => {
          const box = await page.getByRole('article').last().boundingBox();
          return (
            Math.abs(width - (box?.x ?? 0) - (box?.width ?? 0)) + Math.abs(height - (box?.y ?? 0) - (box?.height ?? 0))
          );
        };
        await expect.poll(measureCornerGap).toBeLessThan(Math.min(width, height) * 0.04);
        expect(await listOverflowingText(page), `${count} tiles at ${width} by ${height}`).toEqual([]);
      }
    }
  } finally {
    await demo.stop();
  }
});

test('of three clusters on a wall, only the unreachable one becomes stale, and it recovers', async ({ page }) => {
  const replays = await Promise.all(
    ['mesos/fragmentation', 'mesos/reservations', 'yarn/labels'].map((recording) => startReplayServer(recording)),
  );
  const [firstMaster, secondMaster, resourceManager] = replays as [ReplayServer, ReplayServer, ReplayServer];
  const vacancy = await startVacancy([
    '--mesos',
    firstMaster.url,
    '--mesos',
    secondMaster.url,
    '--yarn',
    resourceManager.url,
    '--refresh',
    '1s',
  ]);
  const liveTiles = page.getByRole('article').filter({ hasText: /updated \d+ s ago/ });
  try {
    await page.goto(vacancy.url);
    await page.getByRole('link', { name: 'Wall', exact: true }).click();
    await expect(liveTiles).toHaveCount(3);

    await secondMaster.stop();
    await expect(getTile(page, 'mesos-2')).toContainText(/stale, \d+ s old.*idle of.*the connection was refused/);
    await expect(liveTiles.getByRole('heading', { level: 2 })).toHaveText(['mesos', 'yarn']);
    await expectAccessible(page);

    await secondMaster.resume();
    await expect(liveTiles).toHaveCount(3);
    await expect(getTile(page, 'mesos-2')).not.toContainText('refused');
  } finally {
    await vacancy.stop();
    await Promise.all(replays.map((replay) => replay.stop()));
  }
});

test.describe('a wall in a hidden tab is stale within three refreshes, and', () => {
  const ARGS = ['--refresh', '1s'];
  const servers = serveMesosRecording('mesos/fragmentation', ARGS);
  test.use({ allowFailedRequests: true });

  test.beforeEach(async ({ page }) => {
    // Headless Chromium never hides a tab, so the visibility properties are stubbed.
    await page.addInitScript(() => {
      Object.defineProperties(document, { hidden: { value: true }, visibilityState: { value: 'hidden' } });
    });
    await page.clock.install();
    await page.goto(`${servers.vacancy.url}/wall?${WATCH_PARAM}`);
    await expectLive(page);
  });

  async function expectLive(page: Page) {
    await expect(getTile(page)).toContainText(/updated \d+ s ago/);
    await expect(getTile(page)).toContainText(EXPECTED_FIT);
  }

  /**
   * Fixes the page's clock 2.5 refresh intervals after the first failed request, which is 0.5 intervals after the last
   * response. The result therefore does not depend on machine speed, and late detection fails.
   */
  async function expectStale(page: Page, pendingUrl = '**/api/status') {
    await page.waitForRequest(pendingUrl);
    await page.clock.setFixedTime((await page.evaluate(() => Date.now())) + 2501);
    await expect(getTile(page)).toContainText(/stale, \d+ s old/);
    await expect(getTile(page)).toContainText(EXPECTED_FIT);
    await page.clock.setSystemTime(Date.now());
  }

  test('recovers after going offline', async ({ page, context }) => {
    await context.setOffline(true);
    await expectStale(page);
    await context.setOffline(false);
    await expectLive(page);
  });

  for (const [requestName, path] of [
    ['status', '**/api/status'],
    ['summary query', '**/queries/summary*'],
  ] as const) {
    test(`recovers after its ${requestName} request hangs`, async ({ page }) => {
      let isHanging = true;
      await page.route(path, (route) => (isHanging ? undefined : route.continue()));
      await expectStale(page, path);
      isHanging = false;
      await expectLive(page);
    });
  }

  test('recovers after a restart of the proxy', async ({ page }) => {
    await servers.vacancy.stop();
    await expectStale(page);
    await expect(page.getByRole('alert')).toContainText('No answer from the Vacancy server');
    const listen = new URL(servers.vacancy.url).host;
    servers.vacancy = await startVacancy(['--mesos', servers.scheduler.url, '--listen', listen, ...ARGS]);
    await expectLive(page);
    await expect(page.getByRole('alert')).toBeHidden();
  });

  test('reloads for a new release', async ({ page }) => {
    const status = await (await page.request.get(`${servers.vacancy.url}/api/status`)).json();
    const reloaded = page.waitForEvent('load');
    await page.route('**/api/status', (route) => route.fulfill({ json: { ...status, build: 'next' } }), { times: 1 });
    await reloaded;
    await expectLive(page);
  });
});
