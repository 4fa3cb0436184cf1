import { loadResponses } from '../src/core/adapters/testing/load-responses.ts';
import { expect, test, waitUntilLoaded } from './support/page.ts';
import { startReplayServer } from './support/replay.ts';
import { startVacancy } from './support/server.ts';
import { exportCsv, getTable, readTable } from './support/table.ts';

/** 5,000 copies of one recorded agent of 16 CPUs; `generation` decreases as the host number increases. */
function buildResponses(os) {
  const responses = loadResponses('mesos/reservations');
  const agent = JSON.parse(responses['/slaves']).slaves.find(({ hostname }) => hostname.startsWith('agent-10'));
  const slaves = Array.from({ length: 5000 }, (_, index) => ({
    ...agent,
    id: `S${index}`,
    hostname: `host-${index + 1}`,
    attributes: { os, generation: 5000 - index },
  }));
  return { ...responses, '/slaves': JSON.stringify({ slaves }) };
}

test('totals, sort, search and export cover all rows of a virtualized table, and a refresh keeps scroll and focus', async ({
  page,
}) => {
  const replay = await startReplayServer(buildResponses('before'));
  const vacancy = await startVacancy(['--mesos', replay.url, '--refresh', '2s']);
  try {
    await page.goto(`${vacancy.url}/c/mesos/nodes`);
    await waitUntilLoaded(page);
    const listHosts = async () => Object.keys(await readTable(page, 'Agents'));
    expect((await readTable(page, 'Agents')).Total).toMatchObject({ State: '5,000 agents', 'Total CPUs': '80,000' });
    expect((await listHosts()).length).toBeLessThan(60);

    await getTable(page, 'Agents').getByRole('button', { name: 'generation' }).click();
    await expect.poll(async () => (await listHosts())[0]).toBe('host-5000');
    expect(await exportCsv(page)).toHaveLength(5000);

    const scroller = page.getByRole('region', { name: 'Agents, scrolling' });
    await scroller.evaluate((element) => element.scrollTo({ top: 36 * 2995 }));
    const link = page.getByRole('link', { name: 'host-2000', exact: true });
    await link.focus();
    const originalBox = await link.boundingBox();
    replay.setResponses(buildResponses('after'));
    await expect(getTable(page, 'Agents')).toContainText('after', { timeout: 60_000 });
    await expect(link).toBeFocused();
    expect(await link.boundingBox()).toEqual(originalBox);

    await page.getByRole('combobox', { name: 'Where' }).fill('host-4999');
    await expect.poll(listHosts).toEqual(['host-4999', 'Total']);
  } finally {
    await page.close();
    await vacancy.stop();
    await replay.stop();
  }
});
