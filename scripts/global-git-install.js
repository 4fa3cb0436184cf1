/**
 * Works around a bug in `npm install --global GIT_URL` (npm 11). npm prepares its temporary clone with a nested
 * `npm install`, which inherits npm_config_global. That one moves the outer install's target directory aside and
 * replaces it with a symlink to the clone. The outer install then extracts into the clone, and deletes it.
 */
import { existsSync, readdirSync, realpathSync, renameSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT_DIRECTORY, readJson } from './setup.js';

/** Removes the nested install's symlink and restores the target directory. Does nothing in any other install. */
export function undoGlobalLink() {
  const { _PACOTE_NO_PREPARE_: preparedGitUrls, npm_config_global, npm_config_global_prefix } = process.env;
  if (!preparedGitUrls || npm_config_global !== 'true') return;
  const { name: packageName } = readJson('package.json');
  const modulesDirectory = join(npm_config_global_prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules');
  const target = join(modulesDirectory, packageName);
  if (!existsSync(target) || realpathSync(target) !== realpathSync(ROOT_DIRECTORY)) return;
  unlinkSync(target);
  // npm renames a directory that it replaces to .NAME-HASH.
  const backupName = readdirSync(modulesDirectory).find((name) => name.startsWith(`.${packageName}-`));
  if (backupName) renameSync(join(modulesDirectory, backupName), target);
}
