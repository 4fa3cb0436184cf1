import type { Page } from '@playwright/test';
import { expect, expectAccessible, test, waitUntilLoaded } from './support/page.ts';
import { startVacancy, type VacancyServer } from './support/server.ts';

const PATHS = [
  '/',
  '/wall?theme=system&clusters=mesos,yarn&tile1=mesos/fit&tile1.cpus=1&tile2=mesos/capacity&tile3=mesos/what-if&tile3.without=rack=r1&tile4=gone',
  '/c/mesos',
  '/c/mesos/capacity?tenant=web',
  '/c/mesos/fit?tenant=web&cpus=1&mem=8GiB&count=100',
  '/c/mesos/tenants?tenant=web',
  '/c/mesos/nodes?group=rack',
  '/c/mesos/pending',
  '/c/mesos/what-if?without=rack=r1&add=3',
  '/c/yarn',
  '/c/yarn/capacity',
  '/c/yarn/fit?tenant=root.prod.etl&mem=4GiB&count=100',
  '/c/yarn/tenants',
  '/c/yarn/partitions',
  '/c/yarn/pending',
  '/c/gone',
];

let demo: VacancyServer;
test.beforeAll(async () => {
  demo = await startVacancy(['--demo', '--refresh', '5m']);
});
test.afterAll(() => demo.stop());

async function expectAccessibleInBothThemes(page: Page) {
  await waitUntilLoaded(page);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
}

for (const path of PATHS) {
  test(`${path} is accessible in both themes, and has no horizontal overflow at 390 px`, async ({ page }) => {
    await page.goto(demo.url + path);
    await expectAccessibleInBothThemes(page);
    await page.setViewportSize({ width: 390, height: 844 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
}

test('the palette, a node page and the Add to wall popover are accessible in both themes', async ({ page }) => {
  await page.goto(`${demo.url}/c/mesos`);
  await page.getByRole('button', { name: 'Search' }).click();
  await page.getByRole('dialog').getByRole('combobox').fill('example');
  const hostOption = page.getByRole('option', { name: /Agent$/ }).first();
  await expect(hostOption).toBeVisible();
  await expectAccessibleInBothThemes(page);

  await hostOption.click();
  await expect(page).toHaveURL(/\/nodes\/./);
  await expectAccessibleInBothThemes(page);

  await page.getByRole('button', { name: 'Add to wall' }).click();
  await expect(page.getByRole('link', { name: 'Open the wall' })).toBeVisible();
  await expectAccessibleInBothThemes(page);
});
