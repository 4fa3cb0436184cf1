import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ensureBuilt, ensureInstalled, runCommand, tryCommand } from './setup.js';

const isOnPath = (program) =>
  process.env.PATH.split(delimiter).some((directory) => existsSync(join(directory, program)));

/** The browser tests use `chromium` from PATH, or else the one that Playwright installed. */
async function ensureBrowser() {
  if (isOnPath('chromium')) return;
  if (existsSync((await import('@playwright/test')).chromium.executablePath())) return;
  if (process.getuid?.() === 0 && isOnPath('apt-get')) {
    tryCommand('apt-get', ['update', '-qq']);
    const installArgs = ['install', '-y', '-qq', '--no-install-recommends', 'chromium'];
    if (tryCommand('apt-get', installArgs, { DEBIAN_FRONTEND: 'noninteractive' }) && isOnPath('chromium')) return;
  }
  runCommand('playwright', ['install', 'chromium']);
}

ensureInstalled();
await ensureBrowser();
for (const check of ['lint', 'typecheck', 'knip']) runCommand('npm', ['run', check]);
await ensureBuilt();
for (const suite of ['test:unit', 'test:integration', 'test:browser']) runCommand('npm', ['run', suite]);
