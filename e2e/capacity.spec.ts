/** Offerable amounts are what the real master offered (truth.json). */
import { expect, test } from './support/page.ts';
import { serveMesosRecording, serveYarnRecording } from './support/page-servers.ts';
import {
  expectSameWhenShared,
  getAccountLine,
  getHeading,
  readExport,
  selectPickerOption,
} from './support/query-views.ts';

test.describe('quota', () => {
  const servers = serveMesosRecording('mesos/quota');

  test('headroom and limits name roles, and each line gives its rule and fields', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/c/mesos/capacity`);
    await expect(getHeading(page)).toHaveText('55.5 CPUs and 298 GiB are offerable to role *');
    // 131.5 CPUs are idle.
    await expect(getAccountLine(page, /^Idle/)).toContainText('131.5');
    await expect(getAccountLine(page, 'Kept for guarantees').getByRole('link')).toContainText('prod');
    await expect(page.getByRole('table', { name: 'Account' })).toContainText(/unmet guarantees.*quota\.guarantee/);

    await selectPickerOption(page, 'Role', 'web');
    await expect(getHeading(page)).toHaveText('16 CPUs and 88 GiB are offerable to role web');
    await getAccountLine(page, "Over the role's limit").getByRole('link').click();
    await expect(page).toHaveURL(/\/tenants\?tenant=web$/);
  });

  test('the exported lines add up to the total', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/c/mesos/capacity?tenant=prod`);
    const rows = JSON.parse(await readExport(page.getByRole('region', { name: 'Where the capacity goes' }), 'JSON'));
    const memoryByLine = Object.fromEntries(rows.map((row: Record<string, unknown>) => [row.line, row['amount.mem']]));
    const { total, idle: _, ...parts } = memoryByLine as Record<string, number>;
    expect(parts.offerable).toBe(212_992);
    expect(Object.values(parts).reduce((sum, part) => sum + part)).toBe(total);
  });
});

test.describe('unavailable agents', () => {
  const servers = serveMesosRecording('mesos/unavailable', ['--refresh', '5m']);

  test('an account line links to its agents', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/c/mesos/capacity?tenant=web`);
    await expect(getHeading(page)).toContainText('84 CPUs and 350 GiB are offerable to role web');
    // Deactivated, draining, drained and disconnected.
    await getAccountLine(page, 'On inactive agents').getByRole('link', { name: '4 agents' }).click();
    await expect(page).toHaveURL(/\/nodes\?tenant=web&line=unavailable$/);
    await expect(getHeading(page)).toHaveText('On inactive agents: 4 of 16 agents');
  });

  test('the URL restores every control', async ({ page, openInNewContext }) => {
    await page.goto(`${servers.vacancy.url}/c/mesos/capacity`);
    await selectPickerOption(page, 'Role', 'web');
    await page.getByRole('button', { name: 'More', exact: true }).click();
    await page.getByRole('checkbox', { name: /GPU/ }).check();
    await expect(getHeading(page)).toContainText('136 CPUs and 558 GiB');
    await page.getByRole('combobox', { name: 'Where' }).fill('zone=b');
    await page.keyboard.press('Enter');
    await expect(getAccountLine(page, 'Within the constraints')).toBeVisible();
    await page.getByRole('button', { name: 'GPUs', exact: true }).click();
    await page.getByRole('combobox', { name: 'Group by' }).selectOption('rack');
    await expectSameWhenShared(page, openInNewContext);
  });
});

test.describe('YARN', () => {
  const servers = serveYarnRecording('yarn/labels');

  test('a queue is offered nothing in a partition that it cannot access', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/c/yarn/capacity?tenant=root.ml&partition=gpu`);
    // Two nodes of 16 vcores and 64 GiB, minus a 1 GiB ApplicationMaster and three 8 GiB containers of 1 vcore each.
    await expect(getHeading(page)).toHaveText('28 vcores and 103 GiB are offerable to queue root.ml in partition gpu');
    await selectPickerOption(page, 'Queue', 'root.batch');
    await expect(getHeading(page)).toHaveText('Nothing is offerable to queue root.batch in partition gpu');
  });

  test('an unknown queue in the URL is reported', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/c/yarn/capacity?tenant=root.gone`);
    await expect(page.getByRole('alert')).toContainText('There is no queue "root.gone"');
  });
});
