import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** The directory is removed when the current test finishes. */
export function createTemporaryDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), 'vacancy-production-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

/** Returns the file's path. */
export function writeTextFile(directory: string, name: string, content: string): string {
  const path = join(directory, name);
  writeFileSync(path, content);
  return path;
}

/** Writes vacancy.yaml as JSON, which is valid YAML, and returns its path. */
export function writeConfig(directory: string, config: object): string {
  return writeTextFile(directory, 'vacancy.yaml', JSON.stringify({ version: 1, ...config }));
}
