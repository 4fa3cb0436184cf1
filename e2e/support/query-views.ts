/** Shared helpers for the tests of the capacity, fit and what-if views. */
import { readFile } from 'node:fs/promises';
import type { Locator, Page } from '@playwright/test';
import { expect, waitUntilLoaded } from './page.ts';

export const getHeading = (page: Page): Locator => page.getByRole('heading', { level: 1 });

export const getField = (page: Page, name: string): Locator => page.getByRole('textbox', { name, exact: true });

export const getAccountLine = (page: Page, label: string | RegExp): Locator =>
  page
    .getByRole('table', { name: 'Account' })
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader', { name: label }) });

export async function selectPickerOption(page: Page, picker: string, name: string): Promise<void> {
  await page.getByRole('button', { name: new RegExp(`^${picker} `) }).click();
  await page.getByRole('option', { name, exact: true }).click();
}

export async function readExport(card: Locator, format: 'CSV' | 'JSON'): Promise<string> {
  const download = card.page().waitForEvent('download');
  await card.getByRole('button', { name: `Export ${format}` }).click();
  return readFile(await (await download).path(), 'utf8');
}

async function readViewState(page: Page): Promise<{ resultText: string; controls: unknown[] }> {
  await waitUntilLoaded(page);
  return {
    resultText: await page.getByRole('group', { name: 'The result' }).innerText(),
    controls: await page
      .locator('main :is(input:not([type=file]), select, [aria-pressed=true])')
      .evaluateAll((controls: HTMLInputElement[]) =>
        controls
          .map((control) => (control.type === 'checkbox' ? control.checked : control.value || control.textContent))
          .filter(Boolean),
      ),
  };
}

export async function expectSameWhenShared(
  page: Page,
  openInNewContext: (url: string) => Promise<Page>,
): Promise<void> {
  await waitUntilLoaded(page);
  const recipientPage = await openInNewContext(page.url());
  await expect(async () => expect(await readViewState(recipientPage)).toEqual(await readViewState(page))).toPass({
    timeout: 30_000,
  });
}
