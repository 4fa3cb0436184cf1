import { readFile } from 'node:fs/promises';
import type { Locator, Page } from '@playwright/test';
import Papa from 'papaparse';

export const getTable = (page: Page, name: string): Locator => page.getByRole('table', { name, exact: true });

/** Returns the text of the rendered rows, keyed by row header and then by column header, such as "Reserved Memory". */
export function readTable(page: Page, name: string): Promise<Record<string, Record<string, string>>> {
  return getTable(page, name).evaluate((table: HTMLTableElement) => {
    const [groupHeaders, subheaders] = [...(table.tHead?.rows ?? [])].map((row) => [...row.cells]);
    const headings = (groupHeaders ?? []).flatMap((cell) =>
      cell.scope === 'colgroup'
        ? (subheaders ?? []).splice(0, cell.colSpan).map((subheader) => `${cell.textContent} ${subheader.textContent}`)
        : [cell.textContent],
    );
    const rows = [...table.querySelectorAll<HTMLTableRowElement>(':not(thead) > tr[aria-rowindex]')];
    return Object.fromEntries(
      rows.map(({ cells }) => [
        cells[0]?.textContent,
        Object.fromEntries([...cells].map((cell, index) => [headings[index], cell.textContent?.trim()])),
      ]),
    );
  });
}

async function exportText(page: Page, format: string): Promise<string> {
  const download = page.waitForEvent('download');
  await page
    .getByRole('button', { name: `Export ${format}` })
    .first()
    .click();
  return readFile(await (await download).path(), 'utf8');
}

export const exportCsv = async (page: Page): Promise<Record<string, string>[]> =>
  Papa.parse<Record<string, string>>(await exportText(page, 'CSV'), { header: true, skipEmptyLines: true }).data;

export const exportJson = async (page: Page): Promise<Record<string, unknown>[]> =>
  JSON.parse(await exportText(page, 'JSON'));
