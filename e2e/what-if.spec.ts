import { expect, expectAccessible, test, waitUntilLoaded } from './support/page.ts';
import { serveMesosRecording, serveYarnRecording } from './support/page-servers.ts';
import { expectSameWhenShared, getField, getHeading, readExport } from './support/query-views.ts';

test.describe('a fragmented Mesos cluster', () => {
  const servers = serveMesosRecording('mesos/fragmentation', ['--refresh', '5m']);

  test('simulating a rack outage takes two interactions', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/c/mesos`);
    await page.getByRole('link', { name: 'What if' }).click();
    await page.getByRole('button', { name: 'rack r3 9 agents' }).click();

    await expect(getHeading(page)).toHaveText(/^\d+ of 29 tasks cannot be rescheduled$/);
    // No packing moves more than ten: one each to agents 01, 02 and 30, two each to 29 and 36, and three to 28.
    const unschedulableCount = Number.parseInt(await getHeading(page).innerText(), 10);
    expect(unschedulableCount).toBeGreaterThanOrEqual(19);
    expect(unschedulableCount).toBeLessThan(29);
    await expect(page.getByText('enough in total')).toBeVisible();
    await expect(page.getByRole('note', { name: 'Hypothetical' })).toContainText('without 9 agents');
    // Three agents of 32 CPUs, four of 16 and two of 8.
    await expect(page.getByRole('table', { name: 'CPUs' }).getByRole('row', { name: 'Total' })).toContainText('−176');
    const groups = JSON.parse(
      await readExport(page.getByRole('region', { name: 'Tasks that cannot be rescheduled' }), 'JSON'),
    );
    expect(groups.reduce((sum: number, group: { tasks: number }) => sum + group.tasks, 0)).toBe(unschedulableCount);
    await expectAccessible(page);
  });

  test('added agents increase the fit count, and the URL restores every control', async ({
    page,
    openInNewContext,
  }) => {
    await page.goto(`${servers.vacancy.url}/c/mesos/what-if`);
    await getField(page, 'Memory').fill('8GiB');
    await getField(page, 'Add agents').fill('2');
    // The most common agent has 64 GiB, which fits 8 tasks.
    await expect(getHeading(page)).toHaveText('There would be room for 29 tasks of 1 CPU and 8 GiB, against 13 now');
    await page.getByRole('combobox', { name: 'Like' }).fill('agent-15');
    await page.keyboard.press('Enter');
    // agent-15 has 16 CPUs and 128 GiB.
    await expect(getHeading(page)).toContainText('room for 45 tasks');
    await page.getByRole('button', { name: /^rack r1 / }).click();
    await page.getByRole('button', { name: /^rack r2 / }).click();
    await expect(page.getByRole('combobox', { name: 'Take out' })).toHaveValue('rack=r1,r2');
    await expect(page.getByRole('note', { name: 'Hypothetical' })).toContainText('without 18 agents');
    await expectSameWhenShared(page, openInNewContext);

    await page.getByRole('button', { name: 'Back to the real cluster' }).click();
    await expect(page.getByRole('note', { name: 'Hypothetical' })).toBeHidden();
    await expect(getField(page, 'Add agents')).toHaveValue('');
  });

  test('a filter that matches nothing is an error, not a safe result', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/c/mesos/what-if?without=rack=r3`);
    await waitUntilLoaded(page);
    await page.getByRole('combobox', { name: 'Take out' }).fill('rack=r9');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alert')).toContainText('no agent matches "rack=r9"');
    await expect(page.getByRole('group', { name: 'The last result' })).toContainText('of 29 tasks');
  });
});

test.describe('reservations', () => {
  const servers = serveMesosRecording('mesos/reservations');

  test('volumes and reservations that would be lost are listed', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/c/mesos/what-if?without=agent-05`);
    const lostTable = page.getByRole('table', { name: 'Volumes and reservations lost' });
    await expect(lostTable.getByRole('row').nth(1)).toContainText(/Volume.*db.*agent-05/);
    await expect(lostTable).toContainText('Reservation');
  });
});

test.describe('YARN', () => {
  const servers = serveYarnRecording('yarn/labels');

  test('assumed container sizes are noted, and rescheduled containers stay allocated', async ({ page }) => {
    await page.goto(`${servers.vacancy.url}/c/yarn/what-if?without=gpu-1`);
    // The other GPU node fits everything that runs in the partition: 4 vcores and 25 GiB.
    await expect(getHeading(page)).toHaveText(/could move$/);
    await expect(page.getByRole('list', { name: 'Notes' })).toContainText('assumed to be of even size');
    const cpuTable = page.getByRole('table', { name: 'Vcores' });
    await expect(cpuTable.getByRole('row', { name: 'Total' }).getByRole('cell')).toHaveText(['64', '48', '−16']);
    await expect(cpuTable.getByRole('row', { name: 'Allocated' }).getByRole('cell').last()).toBeEmpty();
  });
});
