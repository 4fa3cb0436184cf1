import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { loadResponses } from '../src/core/adapters/testing/load-responses.ts';
import { expect, expectAccessible, test, waitUntilLoaded } from './support/page.ts';
import { serveMesosRecording } from './support/page-servers.ts';
import { startVacancy, type VacancyServer } from './support/server.ts';

const getHeading = (page: Page) => page.getByRole('heading', { level: 1 });
const getCpuCard = (page: Page) => page.getByRole('region', { name: 'CPUs', exact: true });

interface Agent {
  id: string;
  hostname: string;
  attributes: Record<string, unknown>;
  resources: { cpus: number };
}

const loadAgents = (scenario: string): Agent[] =>
  JSON.parse(loadResponses(`mesos/${scenario}`)['/slaves'] as string).slaves;
const formatTotalCpus = (agents: Agent[]) =>
  `Total ${agents.reduce((sum, agent) => sum + agent.resources.cpus, 0).toLocaleString('en-US')} CPUs`;

async function readClipboard(page: Page): Promise<string> {
  const scratchPage = await page.context().newPage();
  await scratchPage.setContent('<textarea></textarea>');
  await scratchPage.getByRole('textbox').press('ControlOrMeta+v');
  const text = await scratchPage.getByRole('textbox').inputValue();
  await scratchPage.close();
  return text;
}

test.describe('under a base path', () => {
  const servers = serveMesosRecording('mesos/fragmentation', ['--base-path', '/tools/vacancy']);
  const agents = loadAgents('fragmentation');

  test('the overviews and the wall render from the HTML and its entry scripts alone', async ({ page }) => {
    await page.route(/\/api\/|\/assets\/(?!index-|rolldown-runtime-).*\.js$/, () => {});
    await page.goto(`${servers.vacancy.url}/wall`);
    await expect(page.getByRole('article')).toContainText('405 idle');
    await page.goto(servers.vacancy.url);
    await expect(page.getByRole('region', { name: 'mesos' })).toContainText('405.815');
    await page.getByRole('heading', { name: 'mesos', exact: true }).getByRole('link').click();
    await expect(page).toHaveURL(`${servers.vacancy.url}/c/mesos`);
    await expect(getHeading(page)).toHaveText(/^Room for [\d,]+ tasks? of /);
    await expect(getCpuCard(page)).toContainText(formatTotalCpus(agents));
    await expect(getCpuCard(page)).toContainText(/Idle\s*405.815/);
    await expect(getCpuCard(page)).toContainText(/Offerable\s*405.81\s*54%/);
    await expect(getCpuCard(page)).toContainText(/Pending\s*not reported/);
  });

  test("the URL restores the overview's controls", async ({ page, openInNewContext }) => {
    await page.goto(`${servers.vacancy.url}/c/mesos`);
    await page.getByRole('button', { name: /^Role/ }).click();
    await page.getByRole('combobox', { name: 'Find a role' }).fill('eng/new');
    await page.getByRole('option', { name: 'eng/new' }).click();
    const historyLength = await page.evaluate(() => history.length);
    await page.getByRole('combobox', { name: 'Where' }).pressSequentially('rack=r3 ');
    const expectedTotal = formatTotalCpus(agents.filter(({ attributes }) => attributes.rack === 'r3'));
    await expect(getCpuCard(page)).toContainText(expectedTotal);
    expect(await page.evaluate(() => history.length)).toBeLessThanOrEqual(historyLength + 1);

    const rangeButton = page.getByRole('button', { name: '24 h' });
    await rangeButton.scrollIntoViewIfNeeded();
    const scrollOffset = await page.evaluate(() => scrollY);
    await rangeButton.click();
    await expect(page).toHaveURL(/\/c\/mesos\?tenant=eng\/new&where=rack=r3\+?&range=24h$/);
    await waitUntilLoaded(page);
    expect(await page.evaluate(() => scrollY)).toBe(scrollOffset);

    const freshPage = await openInNewContext(page.url());
    await expect(getCpuCard(freshPage)).toHaveText((await getCpuCard(page).textContent()) as string);
    await expect(getHeading(freshPage)).toHaveText((await getHeading(page).textContent()) as string);
    await expect(freshPage.getByRole('button', { name: '24 h' })).toHaveAttribute('aria-pressed', 'true');

    await page.goBack();
    await expect(page.getByRole('button', { name: '6 h' })).toHaveAttribute('aria-pressed', 'true');
    await page.goForward();
    await expect(rangeButton).toHaveAttribute('aria-pressed', 'true');
  });

  test('the list of clusters accepts a filter, and an invalid filter is reported', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/?where=host=${agents[0]?.hostname}`);
    await expect(page.getByRole('region', { name: 'mesos' })).toContainText('1 agent');
    await page.goto(`${servers.vacancy.url}/c/mesos?where=rack=none`);
    await expect(getHeading(page)).toHaveText('No agent matches the filter');
    await page.goto(`${servers.vacancy.url}/c/mesos?where=host~(`);
    await expect(getHeading(page)).toHaveText('This question has no answer');
    await expect(page.getByRole('alert').last()).toContainText(/pattern/i);
  });

  test('Copy link needs no secure context, and can quote the headline and time', async ({ page }) => {
    await page.addInitScript(() => Object.defineProperty(navigator, 'clipboard', { value: undefined }));
    await page.goto(`${servers.vacancy.url}/c/mesos?range=1h`);
    await page.getByRole('button', { name: 'Copy link' }).click();
    expect(await readClipboard(page)).toBe(page.url());
    await page.getByRole('button', { name: 'Copy with the headline and time' }).click();
    const [quote, link] = (await readClipboard(page)).split('\n');
    expect(quote).toMatch(/^Room for .* \(mesos, \d{4}-\d\d-\d\d \d\d:\d\d:\d\d UTC\)$/);
    expect(link).toBe(page.url());
  });

  test('the keyboard reaches views, the filter and hosts', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/c/mesos`);
    await waitUntilLoaded(page);
    await page.keyboard.type('gn');
    await expect(page).toHaveURL(/\/c\/mesos\/nodes$/);
    await expect(getHeading(page)).toContainText('36 agents');
    await page.keyboard.press('/');
    await expect(page.getByRole('combobox', { name: 'Where' })).toBeFocused();

    await page.keyboard.press('Control+k');
    await expect(page.getByRole('dialog').getByRole('combobox')).toBeFocused();
    await page.keyboard.press('Escape');
    await expect(page.getByRole('combobox', { name: 'Where' })).toBeFocused();

    await page.keyboard.press('Control+k');
    await page.keyboard.type('AGENT-07');
    await expect(page.getByRole('option', { name: /agent-07/, selected: true })).toBeVisible();
    await page.keyboard.press('Enter');
    await expect(page).toHaveURL(
      new RegExp(`/nodes/${agents.find(({ hostname }) => hostname.startsWith('agent-07'))?.id}$`),
    );
  });

  test('a saved snapshot opens every view when dropped, without requests to the server', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/c/mesos`);
    const download = page.waitForEvent('download');
    await page.getByRole('link', { name: 'Save snapshot' }).click();
    const text = Buffer.concat(await (await (await download).createReadStream()).toArray()).toString();
    const dropFile = async (content: string) => {
      const dataTransfer = await page.evaluateHandle((fileContent) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([fileContent], 'saved.json'));
        return transfer;
      }, content);
      await page.dispatchEvent('main', 'drop', { dataTransfer });
    };

    await dropFile(text.slice(0, 1000));
    await expect(page.getByRole('alert')).toContainText(/Cannot open saved.json.*cut off/);
    await dropFile(text);
    await expect(page).toHaveURL(/\/c\/file(-2)?$/);
    await expect(getCpuCard(page)).toContainText(formatTotalCpus(agents));
    await expect(page.getByRole('main')).toContainText(/as of \d{4}/);
    await page.route('**/api/clusters/**', (route) => route.abort());
    for (const [view, expectedHeading] of [
      ['Capacity', /CPUs/],
      ['Fit', /tasks?/],
      ['Pending', /not reported/i],
      ['Roles', /roles?/],
      ['Agents', /36 agents/],
      ['What if', /agents/],
    ] as const) {
      await page.getByRole('navigation').getByRole('link', { name: view, exact: true }).click();
      await expect(page).toHaveTitle(new RegExp(`^${view}`));
      await expect(getHeading(page)).toHaveText(expectedHeading);
    }
    await page.getByRole('combobox', { name: 'Take out' }).fill('rack=r3 ');
    await expect(getHeading(page)).toHaveText(/^\d+ of \d+ tasks cannot be rescheduled$/);
  });

  for (const [source, path, nodes] of [
    ['mesos/reservations', '/slaves', '12 agents'],
    ['yarn/labels', '/ws/v1/cluster/nodes', '6 nodes'],
  ] as const) {
    test(`a saved raw ${path} response opens`, async ({ page }) => {
      await page.goto(servers.vacancy.url);
      const chooser = page.waitForEvent('filechooser');
      await page.getByRole('button', { name: 'Open a snapshot' }).click();
      const buffer = Buffer.from(loadResponses(source)[path] as string);
      await (await chooser).setFiles({ name: 'answer.json', mimeType: 'application/json', buffer });
      await expect(getHeading(page)).toContainText(/room for/i);
      await expect(page.getByRole('banner')).toContainText(nodes);
    });
  }

  test('the scripts before the first paint stay under 170 kB gzipped', async ({ request }) => {
    const html = await (await request.get(`${servers.vacancy.url}/`)).text();
    const scripts = [...html.matchAll(/"\.\/(assets\/[^"]+\.js)"/g)].map(async ([, path]) =>
      gzipSync(await (await request.get(`${servers.vacancy.url}/${path}`)).body()),
    );
    expect(scripts).not.toHaveLength(0);
    expect(Buffer.concat(await Promise.all(scripts)).length).toBeLessThan(170_000);
  });

  test('an unknown path or cluster is reported', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/c/gone/nodes`);
    await expect(getHeading(page)).toHaveText('There is no cluster named gone');
    for (const path of ['nowhere', 'c/mesos/nowhere']) {
      await page.goto(`${servers.vacancy.url}/${path}`);
      await expect(getHeading(page)).toHaveText('There is no such page');
    }
  });

  test('a trend shows an outage as a gap', async ({ page }) => {
    const points = [1, 1, 0, 1, 1].map((isUp, minute) => {
      const figure = isUp ? { cpus: 10, mem: 1024 } : null;
      return { at: minute * 60_000, total: figure, allocated: null, offerable: null, pending: null };
    });
    await page.route('**/trend?*', (route) => route.fulfill({ json: { stepMs: 60_000, points } }));
    await page.goto(`${servers.vacancy.url}/c/mesos`);
    await expect(page.locator('.recharts-area-curve').first()).toHaveAttribute('d', /^M[^M]+M[^M]+$/);
  });
});

test.describe('on the demo', () => {
  let demo: VacancyServer;
  test.beforeAll(async () => {
    demo = await startVacancy(['--demo', '--refresh', '5m']);
  });
  test.afterAll(() => demo.stop());

  for (const cluster of ['mesos', 'yarn']) {
    test(`each finding of ${cluster} links to a view with its figures, and Back returns to the list`, async ({
      page,
    }) => {
      await page.goto(`${demo.url}/c/${cluster}`);
      await page.getByRole('button', { name: /^Show all/ }).click();
      const findings = page.getByRole('region', { name: 'Needs attention' }).getByRole('link');
      await expect(findings.nth(4)).toBeVisible();
      for (const finding of await findings.all()) {
        await finding.click();
        await expect(findings).toHaveCount(0);
        await expect(getHeading(page)).toHaveText(/\d/);
        await expect(page.getByRole('alert')).toHaveCount(0);
        await page.goBack();
      }
    });
  }

  test('the palette finds queues and partitions, and navigation resets the scroll position', async ({ page }) => {
    await page.goto(`${demo.url}/c/yarn`);
    await expect(page.getByRole('region', { name: /^Trend/ }).locator('.recharts-area-curve')).not.toHaveCount(0);
    await page.getByRole('link', { name: /^All \d+ queues/ }).click();
    await expect(page).toHaveTitle(/^Queues/);
    await expect(getHeading(page)).toBeInViewport();
    for (const [searchText, link] of [
      ['prod.etl', 'tenants?tenant=root.prod.etl'],
      ['realtime', 'partitions?partition=realtime'],
    ] as const) {
      await page.keyboard.press('Control+k');
      await page.keyboard.type(searchText);
      await page.keyboard.press('Enter');
      await expect(page).toHaveURL(`${demo.url}/c/yarn/${link}`);
    }
  });

  test('the theme is stored in the browser, not in the URL', async ({ page, openInNewContext }) => {
    await page.goto(`${demo.url}/c/yarn`);
    await page.getByRole('button', { name: /Switch to dark/ }).click();
    await page.reload();
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
    await expect((await openInNewContext(page.url())).locator('html')).toHaveAttribute('data-theme', 'system');
  });
});

test.describe('as the cluster changes', () => {
  const servers = serveMesosRecording('mesos/fragmentation', ['--refresh', '1s']);

  test('a page switches to the next capture atomically, and keeps the focus', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/c/mesos/nodes`);
    await expect(getHeading(page)).toContainText('36 agents');
    await expect.poll(() => page.workers().length).toBeGreaterThan(0);
    await page.getByRole('combobox', { name: 'Where' }).focus();
    // The sidebar counts agents from the status, and the heading from the worker.
    const observedPairs = await page.evaluateHandle(() => {
      const pairs = new Set<string>();
      const readAgentCount = (selector: string) =>
        /(\d+) agents/.exec((document.querySelector(selector) as HTMLElement).textContent)?.[1];
      const observerOptions = { subtree: true, characterData: true, childList: true };
      new MutationObserver(() => pairs.add(`${readAgentCount('header')} ${readAgentCount('h1')}`)).observe(
        document.body,
        observerOptions,
      );
      return pairs;
    });
    servers.scheduler.setResponses('mesos/reservations');
    await expect(getHeading(page)).toContainText('12 agents');
    expect(await observedPairs.evaluate((pairs) => [...pairs].filter((pair) => pair !== '36 36'))).toEqual(['12 12']);
    await expect(page.getByRole('combobox', { name: 'Where' })).toBeFocused();
  });

  test('the last figures stay, marked stale, while the scheduler returns invalid responses', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/c/mesos`);
    await waitUntilLoaded(page);
    servers.scheduler.setFault('html');
    await expect(page.getByRole('alert')).toContainText(/These figures are stale.*mesos.*HTML/);
    await expect(getCpuCard(page)).toContainText(/Total \d/);
    await expectAccessible(page);
    servers.scheduler.setFault(null);
    await expect(page.getByRole('alert')).toBeHidden();
  });
});

test.describe('text from a cluster', () => {
  const MARKUP = '</script><img src=x onerror=alert(1)>';
  const servers = serveMesosRecording(() =>
    Object.fromEntries(
      Object.entries(loadResponses('mesos/reservations')).map(([path, text]) => [
        path,
        (text as string)
          .replaceAll('"r2"', JSON.stringify(MARKUP.replaceAll('/', '')))
          .replaceAll('agent-01.example.org', MARKUP),
      ]),
    ),
  );

  test('is escaped in the overview, the palette and the wall', async ({ page }) => {
    const role = MARKUP.replaceAll('/', '');
    for (const path of ['/wall?panels=tenants', '/c/mesos?findings=all']) {
      await page.goto(servers.vacancy.url + path);
      await expect(page.getByRole('main')).toContainText(role);
      await expect(page.locator('main img')).toHaveCount(0);
    }
    await page.keyboard.press('Control+k');
    await page.getByRole('dialog').getByRole('combobox').fill('onerror');
    await expect(page.getByRole('option', { name: 'onerror' })).toHaveText([`${role}Role`, `${MARKUP}Agent`]);
    await expect(page.locator('img[onerror]')).toHaveCount(0);
  });
});
