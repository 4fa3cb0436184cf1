/** npm runs this for `npm pack` and for an install from a git URL or a directory, which all need dist. */
import { resolve } from 'node:path';
import { undoGlobalLink } from './global-git-install.js';
import { ensureBuilt, ROOT_DIRECTORY } from './setup.js';

// npm also runs it after the `npm ci` that ensureBuilt starts, where building would recurse.
const isOwnInstall =
  process.env.npm_command === 'ci' && resolve(process.env.INIT_CWD ?? '') === resolve(ROOT_DIRECTORY);
if (!isOwnInstall) {
  undoGlobalLink();
  await ensureBuilt();
}
