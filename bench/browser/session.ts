import { setTimeout as sleep } from 'node:timers/promises';
import { type Browser, chromium, type Page } from '@playwright/test';
import config from '../../playwright.config.ts';

/** A page is ready once the text of an element that matches `selector` matches `pattern`. */
export interface ReadyCondition {
  selector: string;
  /** The source of a regular expression. */
  pattern: string;
}

export interface PageLink {
  url: string;
  readyCondition: ReadyCondition;
}

declare global {
  /** Resolves with `performance.now()` after `isReached` becomes true and the next frame is painted. */
  function waitForPaint(description: string, isReached: () => boolean): Promise<number>;
  var firstResultTime: Promise<number>;
}

/** Runs in the page before its own scripts. */
function observeReadyCondition({ selector, pattern }: ReadyCondition): void {
  globalThis.waitForPaint = (description, isReached) =>
    new Promise((resolve, reject) => {
      const observer = new MutationObserver(() => {
        if (!isReached()) return;
        observer.disconnect();
        // A task queued from an animation frame callback runs after that frame is painted.
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
      setTimeout(() => reject(new Error(`Timed out after 20 s waiting for ${description} at ${location}.`)), 20_000);
    });
  const regExp = new RegExp(pattern);
  globalThis.firstResultTime = waitForPaint(`${pattern} in ${selector}`, () =>
    [...document.querySelectorAll(selector)].some((element) => regExp.test(element.textContent)),
  );
}

/** Runs `callback` with a new browser and profile, then closes the browser. */
export async function withBrowser<Result>(callback: (browser: Browser) => Promise<Result>): Promise<Result> {
  const browser = await chromium.launch(config.use?.launchOptions);
  try {
    return await callback(browser);
  } finally {
    await browser.close();
  }
}

/** Opens `link` in a new context with an empty cache. `loadMs` is from navigation start to the painted result. */
export async function openPage(
  browser: Browser,
  link: PageLink,
  initScript?: () => void,
): Promise<{ page: Page; loadMs: number }> {
  const page = await browser.newPage({ viewport: config.use?.viewport });
  await page.addInitScript(observeReadyCondition, link.readyCondition);
  if (initScript) await page.addInitScript(initScript);
  // Excludes the browser's start-up from the measurement.
  await sleep(400);
  await page.goto(link.url, { waitUntil: 'commit' });
  return { page, loadMs: await page.evaluate(() => firstResultTime) };
}

export function timeColdLoad(link: PageLink): Promise<number> {
  return withBrowser(async (browser) => (await openPage(browser, link)).loadMs);
}
