import { styleText } from 'node:util';
import { escapeText } from './text.ts';

/** Only results go to stdout. */
export function printText(text: string): void {
  process.stdout.write(`${escapeText(text)}\n`);
}

/** On a color terminal, the first line of each block is bold. */
export function printBlocks(text: string): void {
  const escaped = escapeText(text);
  const hasColors = process.stdout.isTTY && process.stdout.hasColors();
  process.stdout.write(
    `${hasColors ? escaped.replace(/(?<=^|\n\n).+/g, (line) => styleText('bold', line)) : escaped}\n`,
  );
}

export function printJson(value: unknown): void {
  printText(JSON.stringify(value, null, process.stdout.isTTY ? 2 : undefined));
}

export function printToStderr(message: string): void {
  process.stderr.write(`vacancy: ${escapeText(message)}\n`);
}

/** Exiting before this resolves would truncate the output on a pipe with a slow reader. */
export async function flushOutput(): Promise<void> {
  await Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((resolve) => stream.write('', resolve))),
  );
}
