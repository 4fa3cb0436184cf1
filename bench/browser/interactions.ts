/** User interactions with a view's controls, and the measurement of their latency. */

import type { Page } from '@playwright/test';

export interface Interaction {
  /** Untimed setup. */
  prepare?(page: Page, runIndex: number): Promise<unknown>;
  /** Must vary with `runIndex`, so that no result is cached. */
  perform(page: Page, runIndex: number): Promise<unknown>;
}

function createTextInteraction(label: RegExp, getText: (runIndex: number) => string): Interaction {
  return {
    prepare: (page) => page.getByLabel(label).first().selectText(),
    perform: (page, runIndex) => page.keyboard.insertText(getText(runIndex)),
  };
}

// Each run's filter excludes more nodes than the previous one, so that the result always changes.
export const FILTER_INTERACTION = createTextInteraction(
  /^Where$/,
  (runIndex) => `os!=none host!~^[a-z]+-0[0-${runIndex}] `,
);
export const SEARCH_INTERACTION = createTextInteraction(/^Find$/, (runIndex) => `${runIndex + 1}${runIndex + 2}`);
export const SHAPE_INTERACTION = createTextInteraction(/^Memory/, (runIndex) => `${runIndex + 2}GiB`);

export const SORT_INTERACTION: Interaction = {
  prepare: (page) => page.locator('table[aria-rowcount]').first().scrollIntoViewIfNeeded(),
  perform: (page, runIndex) =>
    page
      .locator('table[aria-rowcount] thead button')
      .nth(runIndex + 1)
      .click(),
};

/** Skips the first option, which is "none" or the default. */
export const GROUP_INTERACTION: Interaction = {
  async perform(page, runIndex) {
    const select = page.getByLabel('Group by').first();
    await select.selectOption({ index: 1 + (runIndex % ((await select.locator('option').count()) - 1)) });
  },
};

export const TENANT_INTERACTION: Interaction = {
  async prepare(page) {
    await page
      .getByRole('button', { name: /^(Role|Queue) / })
      .first()
      .click();
    await page.getByRole('listbox', { name: 'Matches' }).getByRole('option').nth(3).waitFor();
  },
  // Counts from the end, because the first options may be parent queues, which accept no applications.
  perform: (page, runIndex) =>
    page
      .getByRole('listbox', { name: 'Matches' })
      .getByRole('option')
      .filter({ hasNotText: 'chosen' })
      .nth(-1 - runIndex)
      .click(),
};

export interface InteractionTiming {
  /** The time until the new result is painted in the view's main table. */
  resultMs: number;
  /** The time until all panels are updated, including the node map and the size grid. */
  allPanelsMs: number;
}

declare global {
  var interactionTiming: Promise<InteractionTiming>;
}

/** Runs in the page. Timing starts at the next input event. */
function observeInteraction(): void {
  const findMainTable = (): HTMLElement | null =>
    document.querySelector('main table:is([aria-rowcount], [aria-label=Account])');
  const getHeadingText = (): unknown => document.querySelector('h1')?.parentElement?.textContent;
  const getResultText = (): string =>
    `${getHeadingText()} ${findMainTable()?.textContent} ${findMainTable()?.querySelector('[aria-sort]')?.outerHTML}`;
  const initialText = getResultText();
  let startTime = Number.NaN;
  for (const type of ['pointerdown', 'beforeinput', 'input']) {
    addEventListener(type, ({ timeStamp }) => (startTime ||= timeStamp), { capture: true, once: true });
  }
  const hasNewResult = (): boolean =>
    startTime > 0 && !findMainTable()?.closest('[aria-busy=true]') && getResultText() !== initialText;
  const isSettled = (): boolean => !document.querySelector('main [aria-busy=true]') && hasNewResult();
  globalThis.interactionTiming = Promise.all([
    waitForPaint('a new result', hasNewResult),
    waitForPaint('all panels', isSettled),
  ]).then(([resultTime, allPanelsTime]) => ({
    resultMs: resultTime - startTime,
    allPanelsMs: allPanelsTime - startTime,
  }));
}

export async function timeInteraction(
  page: Page,
  interaction: Interaction,
  runIndex: number,
): Promise<InteractionTiming> {
  await interaction.prepare?.(page, runIndex);
  // Lets the work that `prepare` triggered finish.
  await page.waitForTimeout(250);
  await page.evaluate(observeInteraction);
  await interaction.perform(page, runIndex);
  const timing = await page.evaluate(() => interactionTiming);
  await page.keyboard.press('Escape');
  return timing;
}

/** Returns the frames per second while the main table scrolls by about one row per frame. */
export async function measureScrollFps(page: Page): Promise<number> {
  const scrollContainer = page.locator(':has(> table[aria-rowcount])').first();
  await scrollContainer.scrollIntoViewIfNeeded();
  return scrollContainer.evaluate(async (element) => {
    const FRAME_COUNT = 90;
    const waitForFrame = (): Promise<number> => new Promise(requestAnimationFrame);
    const [startTime, initialScrollTop] = [await waitForFrame(), element.scrollTop];
    let now = startTime;
    for (let frame = 0; frame < FRAME_COUNT; frame++) {
      element.scrollTop += 40;
      now = await waitForFrame();
    }
    if (element.scrollTop === initialScrollTop) throw new Error('The table did not scroll.');
    return (FRAME_COUNT * 1000) / (now - startTime);
  });
}
