import type { Page } from '@playwright/test';
import { expect, test, waitUntilLoaded } from './support/page.ts';
import { startVacancy, type VacancyServer } from './support/server.ts';

const TOKEN = 'access-token-0123456789';

let server: VacancyServer;
test.beforeAll(async () => {
  server = await startVacancy(['--demo', '--refresh', '5m'], { env: { VACANCY_ACCESS_TOKEN: TOKEN } });
});
test.afterAll(() => server.stop());

test.beforeEach(async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await context.request.post(`${server.url}/sign-in`, { form: { token: TOKEN } });
  await page.goto(`${server.url}/c/yarn`);
  await waitUntilLoaded(page);
});

const readClipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

async function expectNoStoredToken(page: Page) {
  const storedText = await page.evaluate(() =>
    JSON.stringify([navigation.entries().map(({ url }) => url), history.state, localStorage, sessionStorage]),
  );
  expect(storedText).toContain(page.url());
  expect(storedText).not.toContain(TOKEN);
}

test('a signed-in page removes the token from the URL and the history on every kind of route', async ({ page }) => {
  for (const path of ['/', '/c/mesos', '/c/mesos/fit?cpus=1&mem=8GiB', '/wall?clusters=mesos', '/c/gone', '/nowhere']) {
    await page.goto(`${server.url}${path}#token=${TOKEN}`);
    await waitUntilLoaded(page);
    await expect(page).toHaveURL(server.url + path);
  }
  await expectNoStoredToken(page);
});

test('a token in the query string is removed too', async ({ page }) => {
  await page.goto(`${server.url}/wall?clusters=mesos&token=${TOKEN}`);
  await waitUntilLoaded(page);
  await expect(page).toHaveURL(`${server.url}/wall?clusters=mesos`);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expectNoStoredToken(page);
});

test('a copied link has no token, after a page load or a fragment-only navigation', async ({ page }) => {
  const url = `${server.url}/c/mesos?range=1h`;
  for (const expectedSameDocument of [false, true]) {
    await page.evaluate(() => Object.assign(window, { isSameDocument: true }));
    await page.goto(`${url}#token=${TOKEN}`);
    expect(await page.evaluate(() => 'isSameDocument' in window)).toBe(expectedSameDocument);
    await page.getByRole('button', { name: 'Copy link' }).click();
    expect(await readClipboard(page)).toBe(url);
    await page.getByRole('button', { name: 'Copy with the headline and time' }).click();
    expect((await readClipboard(page)).split('\n')[1]).toBe(url);
  }
  await page.getByRole('button', { name: '24 h' }).click();
  await expect(page).toHaveURL(`${server.url}/c/mesos?range=24h`);
  await expectNoStoredToken(page);
});

test('a pasted sign-in link of a wall is stored and copied without its token', async ({ page }) => {
  await page.getByRole('button', { name: 'Add to wall' }).click();
  await page.getByLabel('Add to another wall').fill(`${server.url}/sign-in/wall?clusters=mesos#token=${TOKEN}`);
  await page.getByRole('button', { name: 'Copy its link' }).click();
  expect(await readClipboard(page)).toBe(`${server.url}/wall?clusters=mesos&tile1=yarn`);
  await expectNoStoredToken(page);
});
