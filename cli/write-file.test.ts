import * as fs from 'node:fs';
import { chown, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { writeFileAtomically } from './write-file.ts';

vi.mock('node:fs/promises', { spy: true });

let directory: string;
let path: string;

beforeEach(() => {
  directory = fs.mkdtempSync(join(tmpdir(), 'vacancy-write-'));
  path = join(directory, 'snapshot.json');
  fs.writeFileSync(path, 'old');
});

afterEach(() => {
  vi.resetAllMocks();
  fs.rmSync(directory, { recursive: true });
});

const getMode = (file) => (fs.statSync(file).mode & 0o777).toString(8);

test.each(['600', '640', '400', '666'])('preserves mode %s, and writes the content with mode 600', async (mode) => {
  fs.chmodSync(path, mode);
  let temporaryMode: string;
  vi.mocked(writeFile).mockImplementationOnce(async (file, content, options) => {
    fs.writeFileSync(file, content, options);
    temporaryMode = getMode(file);
  });
  await writeFileAtomically(path, 'new');
  expect([fs.readFileSync(path, 'utf8'), getMode(path), temporaryMode]).toEqual(['new', mode, '600']);
  expect(fs.readdirSync(directory)).toEqual(['snapshot.json']);
});

test('clears the group bits if the group cannot be preserved', async () => {
  fs.chmodSync(path, '640');
  vi.mocked(chown).mockRejectedValue(new Error('EPERM'));
  await writeFileAtomically(path, 'new');
  expect(getMode(path)).toBe('600');
});

test('a new file gets the default mode', async () => {
  const newPath = join(directory, 'new.json');
  await writeFileAtomically(newPath, 'new');
  expect(getMode(newPath)).toBe(getMode(path));
});

test('replaces the target of a symbolic link', async () => {
  const linkPath = join(directory, 'latest.json');
  fs.symlinkSync(path, linkPath);
  await writeFileAtomically(linkPath, 'new');
  expect([fs.readlinkSync(linkPath), fs.readFileSync(path, 'utf8')]).toEqual([path, 'new']);
});

test('a failed write leaves the existing file and no temporary file', async () => {
  vi.mocked(writeFile).mockImplementationOnce(async (file) => {
    fs.writeFileSync(file, 'ne');
    throw new Error('ENOSPC');
  });
  await expect(writeFileAtomically(path, 'new')).rejects.toThrow('ENOSPC');
  expect([fs.readdirSync(directory), fs.readFileSync(path, 'utf8')]).toEqual([['snapshot.json'], 'old']);
});
