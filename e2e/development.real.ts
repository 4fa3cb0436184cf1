import { expect as browserExpect, chromium } from '@playwright/test';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findFreePort } from '../lab/ports.ts';
import playwright from '../playwright.config.ts';
import { startServerProcess } from './production/servers.ts';
import { startTestReplay, TOTAL_CPUS_BY_RECORDING } from './support/test-servers.ts';

test("Vite's development server shows the cluster in VACANCY_SOURCES", async () => {
  vi.stubEnv('VACANCY_SOURCES', `--yarn ${(await startTestReplay('yarn/labels')).url}`);
  vi.stubEnv('NODE_ENV', 'development');
  onTestFinished(() => void vi.unstubAllEnvs());
  const port = await findFreePort();
  await startServerProcess('node_modules/.bin/vite', ['--host', '127.0.0.1', '--port', String(port)], port);
  const url = `http://127.0.0.1:${port}`;
  expect((await (await fetch(`${url}/api/report`)).json()).clusters[0].total.cpus).toBe(TOTAL_CPUS_BY_RECORDING.labels);

  const browser = await chromium.launch(playwright.use?.launchOptions);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${url}/c/yarn/partitions`, { timeout: 120_000 });
  await browserExpect(page.getByRole('row').filter({ hasText: 'gpu' }).first()).toBeVisible({ timeout: 120_000 });
});
