import { chromium, type Page, expect as playwrightExpect } from '@playwright/test';
import { expect, onTestFinished } from 'vitest';
import config from '../playwright.config.ts';

/** Playwright's retrying assertions, with a timeout that covers a leader election. */
export const expectPage = playwrightExpect.configure({ timeout: 60_000 });

/** Opens `url` in a browser that closes when the current test finishes. An uncaught page error fails the test. */
export async function openPage(url: string): Promise<Page> {
  const browser = await chromium.launch(config.use?.launchOptions);
  const errors: Error[] = [];
  onTestFinished(async () => {
    await browser.close();
    expect(errors).toEqual([]);
  });
  const page = await browser.newPage({ viewport: config.use?.viewport });
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(url);
  return page;
}
