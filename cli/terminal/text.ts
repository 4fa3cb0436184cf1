import stringWidth from 'string-width';

/** Control characters, bidirectional formatting characters and line separators. */
const UNSAFE_CHARACTERS = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;

const escapeCharacter = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Makes untrusted text a single line that contains no terminal control sequence. */
const escapeLine = (text: string): string => text.replace(UNSAFE_CHARACTERS, escapeCharacter);

/** Like `escapeLine`, but keeps line feeds. Escaping JSON does not change its values. */
export const escapeText = (text: string): string =>
  text.replace(UNSAFE_CHARACTERS, (character) => (character === '\n' ? character : escapeCharacter(character)));

export interface Column {
  title: string;
  align?: 'right';
}

/** In terminal cells. A wider value overflows its column instead of widening every row. */
const MAX_COLUMN_WIDTH = 60;

function padCell(text: string, width: number, align: Column['align']): string {
  const padding = ' '.repeat(Math.max(0, width - stringWidth(text)));
  return align === 'right' ? padding + text : text + padding;
}

export function formatTable(columns: readonly Column[], rows: readonly (readonly string[])[]): string[] {
  const escapedRows = [columns.map(({ title }) => title), ...rows].map((row) => row.map(escapeLine));
  const widths = columns.map((_, index) =>
    escapedRows.reduce((width, row) => Math.max(width, Math.min(MAX_COLUMN_WIDTH, stringWidth(row[index] ?? ''))), 0),
  );
  return escapedRows.map((row) =>
    row
      .map((cell, index) => padCell(cell, widths[index] as number, columns[index]?.align))
      .join('  ')
      .trimEnd(),
  );
}

/** Aligns the first column left and the others right. Omits a column whose `cells` is null. */
export function formatColumns(allColumns: readonly [title: string, cells: readonly string[] | null][]): string[] {
  const columns = allColumns.filter(([, cells]) => cells);
  return formatTable(
    columns.map(([title], index) => (index === 0 ? { title } : { title, align: 'right' })),
    (columns[0]?.[1] ?? []).map((_, rowIndex) => columns.map(([, cells]) => cells?.[rowIndex] ?? '')),
  );
}

export const listMessages = (items: readonly { message: string }[]): string[] => items.map(({ message }) => message);

/** Returns no lines if `items` is empty. */
export const formatBulletList = (heading: string, items: readonly string[]): string[] =>
  items.length === 0 ? [] : [heading, ...items.map((item) => `  - ${item}`)];

/** Escapes every line, and separates the non-empty blocks with a blank line. */
export const joinBlocks = (blocks: readonly (readonly string[])[]): string =>
  blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(escapeLine).join('\n'))
    .join('\n\n');
