import { test as base, expect, type Page } from '@playwright/test';
import axe from 'axe-core';

/** The browser logs this for every failed request, and a page cannot suppress it. */
const FAILED_REQUEST_PATTERN = /^Failed to load resource/;

interface Fixtures {
  /** Set with `test.use` where a test breaks the network or sends bad input on purpose. */
  allowFailedRequests: boolean;
  watchConsole: (page: Page) => void;
  /** Opens `url` in a new browser context, like the recipient of a shared link. */
  openInNewContext: (url: string) => Promise<Page>;
}

/** Playwright's `test`, failing on any console error or uncaught exception. */
export const test = base.extend<Fixtures>({
  allowFailedRequests: [false, { option: true }],
  watchConsole: async ({ allowFailedRequests }, use) => {
    const errors: string[] = [];
    await use((page) => {
      page.on('pageerror', (error) => errors.push(String(error.stack ?? error)));
      page.on('console', (message) => {
        if (message.type() !== 'error' || (allowFailedRequests && FAILED_REQUEST_PATTERN.test(message.text()))) return;
        errors.push(`${message.text()} (${message.location().url})`);
      });
    });
    expect(errors, 'console errors').toEqual([]);
  },
  page: async ({ page, watchConsole }, use) => {
    watchConsole(page);
    await use(page);
    await page.close();
  },
  openInNewContext: async ({ browser, viewport, watchConsole }, use) => {
    const pages: Page[] = [];
    await use(async (url) => {
      const page = await browser.newPage({ viewport });
      pages.push(page);
      watchConsole(page);
      await page.goto(url);
      return page;
    });
    await Promise.all(pages.map((page) => page.close()));
  },
});

export { expect };

/** Waits until the page has a heading and nothing on it is loading. */
export async function waitUntilLoaded(page: Page): Promise<void> {
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
}

export async function expectAccessible(page: Page): Promise<void> {
  // The content security policy would block a script tag.
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');
  const messages = violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 160)}: ${node.failureSummary}`),
  );
  expect.soft(messages, `accessibility of ${page.url()}`).toEqual([]);
}
