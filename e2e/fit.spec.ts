/**
 * Expected counts are what the real schedulers launched or granted (truth.json, the lab's probes), unless derived here.
 */
import { expect, expectAccessible, test, waitUntilLoaded } from './support/page.ts';
import { serveMesosRecording, serveYarnRecording } from './support/page-servers.ts';
import {
  expectSameWhenShared,
  getAccountLine,
  getField,
  getHeading,
  selectPickerOption,
} from './support/query-views.ts';

test.describe('a fragmented Mesos cluster', () => {
  const servers = serveMesosRecording('mesos/fragmentation', ['--refresh', '5m']);
  const getFitUrl = (query = 'cpus=1&mem=8GiB&count=100') => `${servers.vacancy.url}/c/mesos/fit?${query}`;

  test('13 of 100 fit, and the page says why', async ({ page }) => {
    await page.goto(getFitUrl());
    await expect(getHeading(page)).toHaveText('13 of 100 tasks fit');
    await page.getByRole('button', { name: 'Memory', exact: true }).click();
    // 1,534,863 MiB idle; 13 tasks of 8 GiB, on agents 27 to 30 and 36.
    await expect(getAccountLine(page, /^Idle/)).toContainText('1,498 GiB');
    await expect(getAccountLine(page, 'Usable: 13 tasks')).toContainText('104 GiB');
    await page.getByRole('button', { name: 'Fragmented' }).click();
    await expect(page.getByRole('table', { name: 'Account' })).toContainText('/slaves');
    for (const cell of [
      '32 tasks of 1 CPU and 4 GiB',
      '25 tasks of 0.5 CPUs and 8 GiB',
      '1 task of 4 CPUs and 32 GiB',
    ]) {
      await expect(page.getByRole('button', { name: cell, exact: true })).toBeVisible();
    }
    // Agent 29 has 13 CPUs beside 8 GiB, and agent 28 has 56 GiB beside 1 CPU.
    await expect(page.getByText('Largest that fits')).toContainText('13 CPUs and 8 GiB, or 1 CPU and 56 GiB');

    await getAccountLine(page, 'Usable').getByRole('link', { name: '5 agents' }).click();
    await expect(getHeading(page)).toHaveText('Usable: 5 of 36 agents');
    await page.goBack();
    const rejectionLink = page.getByRole('region', { name: 'What stops each agent' }).getByRole('link').nth(1);
    const rejectedCount = Number.parseInt(await rejectionLink.innerText(), 10);
    await rejectionLink.click();
    await expect(page).toHaveURL(/&stop=/);
    await expect(getHeading(page)).toHaveText(new RegExp(`: ${rejectedCount} of 36 agents$`));
  });

  test('the query starts before the code of the view has loaded, with its values unchanged', async ({ page }) => {
    await page.route('**/assets/page-*.js', () => {});
    const request = page.waitForRequest(/\/api\/.*\/fit\?/);
    await page.goto(getFitUrl('cpus=1.0&mem=8GiB&count=100'), { waitUntil: 'commit' });
    const { searchParams } = new URL((await request).url());
    expect(Object.fromEntries(searchParams)).toEqual({ cpus: '1.0', mem: '8GiB', count: '100' });
    await expect(getHeading(page)).toHaveCount(0);
  });

  test('the result updates while typing, with no new history entry', async ({ page }) => {
    await page.goto(getFitUrl());
    await waitUntilLoaded(page);
    const historyLength = await page.evaluate(() => history.length);
    await getField(page, 'CPUs').clear();
    await getField(page, 'CPUs').pressSequentially('0.601');
    await expect(getHeading(page)).toHaveText('15 of 100 tasks fit');
    await getField(page, 'CPUs').press('Backspace');
    await expect(getHeading(page)).toHaveText('24 of 100 tasks fit');
    expect(await page.evaluate(() => history.length)).toBe(historyLength);
  });

  test('an invalid value is reported beside its field, and the last result stays', async ({ page }) => {
    await page.goto(getFitUrl());
    await waitUntilLoaded(page);
    await getField(page, 'Memory').fill('8 gigs');
    await expect(getField(page, 'Memory')).toHaveAccessibleDescription(/Cannot read "8 gigs".*8GiB/);
    await expect(page.getByRole('group', { name: 'The last result' })).toContainText('13 of 100 tasks fit');
    await expectAccessible(page);
    await getField(page, 'Memory').fill('2g');
    await expect(page.getByRole('group', { name: 'The result' })).toContainText('57 of 100 tasks fit');
    await expect(page.getByRole('alert')).toHaveCount(0);

    await getField(page, 'Memory').clear();
    await getField(page, 'CPUs').clear();
    await expect(page.getByRole('alert')).toContainText('asks for nothing');
    await expect(getField(page, 'CPUs')).toHaveValue('');

    await page.goto(getFitUrl('cpus=many'));
    await expect(getHeading(page)).toHaveText('This question has no answer');
    await expect(page.getByRole('alert')).toContainText('cannot read "many"');
  });

  test('a task larger than every agent is distinguished from one that must wait', async ({ page }) => {
    await page.goto(getFitUrl('cpus=33&mem=1GiB'));
    await expect(page.getByText('Can never fit here', { exact: true })).toBeVisible();
    await getField(page, 'CPUs').fill('32');
    await expect(page.getByText('until something frees up')).toBeVisible();
    await expect(page.getByText('Can never fit here', { exact: true })).toBeHidden();
  });

  test('the blockers query runs only on demand', async ({ page }) => {
    const requestedUrls: string[] = [];
    page.on('request', (request) => requestedUrls.push(request.url()));
    await page.goto(getFitUrl());
    await waitUntilLoaded(page);
    expect(requestedUrls.filter((url) => /api\/.*(blockers|details)/.test(url))).toEqual([]);
    await page.getByRole('button', { name: 'Who is in the way?' }).click();
    // Agent 01 has 7,616 MiB free, which is the nearest to 8,192.
    const firstRow = page.getByRole('table', { name: 'Agents that almost fit' }).getByRole('row').nth(1);
    await expect(firstRow).toContainText(/agent-01.*576 MiB.*cache \(marathon\)/);
  });

  test('the URL restores every control', async ({ page, openInNewContext }) => {
    await page.goto(getFitUrl());
    await selectPickerOption(page, 'Role', 'web');
    await page.getByRole('button', { name: 'More', exact: true }).click();
    await getField(page, 'Ports').fill('1');
    await expect(getHeading(page)).toHaveText('10 of 100 tasks fit');
    await getField(page, 'Spread').fill('host');
    // Of the five agents with room, 36 has no port.
    await expect(getHeading(page)).toHaveText('4 of 100 tasks fit');
    await getField(page, 'Executor memory').fill('32');
    await page.getByRole('checkbox').first().check();
    await page.getByRole('combobox', { name: 'Where' }).fill('rack!=r3');
    await page.keyboard.press('Enter');
    // The executor rules out agent 30, and the filter agent 27.
    await expect(getHeading(page)).toHaveText('2 of 100 tasks fit');
    await page.getByRole('button', { name: 'Disk', exact: true }).click();
    await page.getByRole('combobox', { name: 'Group by' }).selectOption('zone');
    await page.getByRole('button', { name: 'Who is in the way?' }).click();
    await expectSameWhenShared(page, openInNewContext);
  });

  test('a URL with no task shape gets the overview’s default shape', async ({ page }) => {
    await page.goto(getFitUrl('tenant=web'));
    await expect(getHeading(page)).toHaveText('1 of 1 task fits, with room for 32');
    await expect(page).toHaveURL(/cpus=1&mem=4GiB/);
    await page.getByRole('button', { name: 'Ask for 64' }).click();
    await expect(getHeading(page)).toHaveText('32 of 64 tasks fit');
    await page.getByRole('button', { name: '5 tasks of 2 CPUs and 16 GiB', exact: true }).click();
    await expect(getHeading(page)).toHaveText('5 of 64 tasks fit');
    await page.goBack();
    await expect(getField(page, 'Memory')).toHaveValue('4GiB');
  });

  test('diagnosing 100 tasks, applying a remedy and sharing it takes five interactions', async ({
    page,
    context,
    openInNewContext,
  }) => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    await page.goto(`${servers.vacancy.url}/c/mesos`);
    await page.getByRole('link', { name: 'Why not more?' }).click();
    await getField(page, 'Tasks').fill('100');
    await getField(page, 'Memory').fill('8GiB');
    await expect(getHeading(page)).toHaveText('13 of 100 tasks fit');
    // The most common agent has 64 GiB and fits 8 tasks, so 87 more tasks need 11 agents.
    const remedy = page.getByRole('list', { name: 'What would make room' }).getByRole('listitem').first();
    await expect(remedy).toContainText(/\+88 tasks.*Add 11 agents/);
    await remedy.getByRole('button', { name: 'Try it' }).click();
    await expect(page.getByRole('note', { name: 'Hypothetical' })).toContainText('11 agents more');
    await page.getByRole('button', { name: 'Copy link' }).click();

    const recipientPage = await openInNewContext(await page.evaluate(() => navigator.clipboard.readText()));
    await expect(getHeading(recipientPage)).toHaveText('What if: 100 of 100 tasks fit, with room for 101');
    await recipientPage.getByRole('button', { name: 'Back to the real cluster' }).click();
    await expect(getHeading(recipientPage)).toHaveText('13 of 100 tasks fit');
  });
});

test.describe('YARN', () => {
  test.describe('rounding', () => {
    const servers = serveYarnRecording('yarn/rounding');
    test('the requested and the granted size are both shown', async ({ page }) => {
      await page.goto(`${servers.vacancy.url}/c/yarn/fit?cpus=3&mem=1537&count=63`);
      await expect(getHeading(page)).toHaveText('15 of 63 containers fit');
      await expect(page.getByText('Asked 3 vcores and 1,537 MiB, granted 4 vcores and 3 GiB')).toBeVisible();
      await page.getByRole('button', { name: 'More', exact: true }).click();
      await expect(getField(page, 'User')).toBeVisible();
      await expect(getField(page, 'Ports')).toBeHidden();
    });
  });

  test.describe('labels', () => {
    const servers = serveYarnRecording('yarn/labels');
    test('the URL restores the queue and partition', async ({ page, openInNewContext }) => {
      await page.goto(`${servers.vacancy.url}/c/yarn/fit?queue=ml&cpus=1&mem=8GiB&count=30`);
      await expect(getHeading(page)).toHaveText('12 of 30 containers fit');
      await selectPickerOption(page, 'Queue', 'root.db');
      await selectPickerOption(page, 'Partition', 'gpu');
      await expect(getHeading(page)).toHaveText('8 of 30 containers fit');
      await expectSameWhenShared(page, openInNewContext);
    });
  });

  test.describe('user limits', () => {
    const servers = serveYarnRecording('yarn/user-limits');
    test('the URL restores the user', async ({ page, openInNewContext }) => {
      await page.goto(`${servers.vacancy.url}/c/yarn/fit?tenant=root.half&cpus=1&mem=4GiB&count=52`);
      await page.getByRole('button', { name: 'More', exact: true }).click();
      await getField(page, 'User').fill('ana');
      await expect(getHeading(page)).toHaveText(/^(Up to )?5 of 52 containers fit$/);
      await expectSameWhenShared(page, openInNewContext);
    });
  });
});
