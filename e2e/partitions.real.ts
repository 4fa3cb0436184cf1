import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import playwright from '../playwright.config.ts';
import { startReplayServer } from './support/replay.ts';
import { startVacancy } from './support/server.ts';
import { readTable } from './support/table.ts';

const SAMPLE_DIRECTORY = fileURLToPath(new URL('../../shared/data/yarn-public/pai-2.9.0-labels', import.meta.url));

test('a Hadoop 2.9 cluster with labels shows each partition, and demand for one that has no node', async () => {
  const replay = await startReplayServer(SAMPLE_DIRECTORY);
  onTestFinished(replay.stop);
  const vacancy = await startVacancy(['--yarn', replay.url]);
  onTestFinished(async () => void (await vacancy.stop()));
  const browser = await chromium.launch(playwright.use?.launchOptions);
  onTestFinished(() => browser.close());

  const page = await browser.newPage();
  await page.goto(`${vacancy.url}/c/yarn/partitions?units=MiB`);
  await page.getByRole('link', { name: 'label_non', exact: true }).waitFor();
  expect(await readTable(page, 'Partitions')).toMatchObject({
    '(default)': { 'Allocated Memory': '3,072 MiB', 'Pending Memory': '2,048 MiB' },
    test_vc: { 'Allocated Memory': '1,024 MiB' },
    label_non: { Status: 'no node', 'Nodes Counted': '0', 'Pending Memory': '8,192 MiB' },
  });
});
