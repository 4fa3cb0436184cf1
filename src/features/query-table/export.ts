import Papa from 'papaparse';
import { UNKNOWN_TEXT } from '../../core/messages/format.ts';
import { isSizeResource } from '../../core/model/amounts.ts';
import type { Cell, Column } from '../../core/queries/table/types.ts';

export interface ExportTable {
  columns: readonly Column[];
  rows: readonly { cells: Cell[] }[];
}

/** Matches text that a spreadsheet evaluates as a formula. Leading spaces are ignored, and some accept full-width signs. */
const FORMULA_PATTERN = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

function formatHeader({ group, label, kind, resource = '', isAttribute }: Column): string {
  const unit = kind === 'duration' ? ' (s)' : isSizeResource(resource) ? ' (MiB)' : '';
  return (group && !isAttribute ? `${group} ${label}` : label) + unit;
}

function omitActionColumns({ columns, rows }: ExportTable): { columns: Column[]; rows: Cell[][] } {
  const isDataColumn = (_: unknown, index: number): boolean => columns[index]?.kind !== 'action';
  return { columns: columns.filter(isDataColumn), rows: rows.map((row) => row.cells.filter(isDataColumn)) };
}

/** The output starts with a byte order mark, which Excel needs to detect UTF-8. */
export function serializeCsv(table: ExportTable): string {
  const { columns, rows } = omitActionColumns(table);
  const data = rows.map((cells) =>
    cells.map((cell) => (Array.isArray(cell) ? cell.join(', ') : (cell ?? UNKNOWN_TEXT))),
  );
  return `\ufeff${Papa.unparse([columns.map(formatHeader), ...data], { escapeFormulae: FORMULA_PATTERN })}\r\n`;
}

/** Serializes each row as an object by column key. Unknown cells are null; inapplicable cells are omitted. */
export function serializeJson(table: ExportTable): string {
  const { columns, rows } = omitActionColumns(table);
  const objects = rows.map((cells) =>
    Object.fromEntries(columns.map(({ key }, index) => [key, cells[index]]).filter(([, cell]) => cell !== '')),
  );
  return `${JSON.stringify(objects, null, 2)}\n`;
}
