/** Installs and builds a fresh clone. Uses no package, since it runs before any is installed. */
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const ROOT_DIRECTORY = fileURLToPath(new URL('..', import.meta.url));
export const CLI_FILE = join(ROOT_DIRECTORY, 'dist/node/vacancy.js');

const SOURCE_HASH_FILE = join(ROOT_DIRECTORY, '.cache/source-hash');
const LOCK_DIRECTORY = join(ROOT_DIRECTORY, '.cache/build-lock');
const LOCK_TIMEOUT_MS = 180_000;
const BUILD_INPUT_PATTERN = /^(src|proxy|cli|demo|public|index\.html|vite\..*|package(-lock)?\.json|tsconfig\.json)$/;

/** Redirects the program's stdout to stderr, so that stdout has only Vacancy's output. Returns true on exit code 0. */
export function tryCommand(program, args, env = {}) {
  const path = join(ROOT_DIRECTORY, 'node_modules/.bin') + delimiter + process.env.PATH;
  const options = { cwd: ROOT_DIRECTORY, stdio: ['ignore', 2, 2], shell: process.platform === 'win32' };
  return spawnSync(program, args, { ...options, env: { ...process.env, PATH: path, ...env } }).status === 0;
}

/** Exits this process with code 2 if the program fails. */
export function runCommand(program, args, env) {
  if (tryCommand(program, args, env)) return;
  console.error(`"${[program, ...args].join(' ')}" failed; its output is above.`);
  process.exit(2);
}

/** Returns null if there is no file at `relativePath`. */
export function readJson(relativePath) {
  const path = join(ROOT_DIRECTORY, relativePath);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : null;
}

/** npm only warns about `engines`, and an older Node would fail later with an unrelated error. */
function checkNodeVersion() {
  const minMajorVersion = Number(/\d+/.exec(readJson('package.json').engines.node)[0]);
  if (Number.parseInt(process.versions.node, 10) >= minMajorVersion) return;
  console.error(
    `Vacancy requires Node.js ${minMajorVersion} or later, but ${process.execPath} is version ${process.versions.node}. ` +
      'Install a newer release from https://nodejs.org/ and run the command again.',
  );
  process.exit(2);
}

export function ensureInstalled() {
  checkNodeVersion();
  const { packages } = readJson('package-lock.json');
  const packageNames = Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies });
  const isInstalled = (name) =>
    readJson(`node_modules/${name}/package.json`)?.version === packages[`node_modules/${name}`].version;
  if (packageNames.every(isInstalled)) return;
  // These override what an outer `npm install --global`, `npm pack --dry-run` or NODE_ENV sets in the environment.
  const overrides = ['--include=dev', '--no-global', '--no-dry-run', `--prefix=${ROOT_DIRECTORY}`];
  runCommand('npm', ['ci', '--no-audit', '--no-fund', ...overrides]);
}

function computeSourceHash() {
  const hash = createHash('sha256');
  const addPath = (relativePath) => {
    const path = join(ROOT_DIRECTORY, relativePath);
    if (statSync(path).isDirectory()) {
      for (const name of readdirSync(path).sort()) addPath(join(relativePath, name));
    } else if (!/\.(test|integration|real)\.tsx?$/.test(path)) {
      hash.update(`${relativePath}\0`).update(readFileSync(path));
    }
  };
  for (const name of readdirSync(ROOT_DIRECTORY).sort()) if (BUILD_INPUT_PATTERN.test(name)) addPath(name);
  return hash.digest('hex');
}

/** Serializes the builds of concurrent test processes. A lock older than LOCK_TIMEOUT_MS is treated as abandoned. */
async function acquireBuildLock() {
  mkdirSync(join(ROOT_DIRECTORY, '.cache'), { recursive: true });
  for (;;) {
    try {
      return mkdirSync(LOCK_DIRECTORY);
    } catch (error) {
      if (error.code !== 'EEXIST') throw error;
      const lockedAtMs = statSync(LOCK_DIRECTORY, { throwIfNoEntry: false })?.mtimeMs;
      if (Date.now() - lockedAtMs > LOCK_TIMEOUT_MS) releaseBuildLock();
      await sleep(200);
    }
  }
}

function releaseBuildLock() {
  rmSync(LOCK_DIRECTORY, { recursive: true, force: true });
}

/** Installs and builds, unless dist was built from exactly these sources. */
export async function ensureBuilt({ force = false } = {}) {
  checkNodeVersion();
  const sourceHash = computeSourceHash();
  const isUpToDate = () =>
    !force &&
    [SOURCE_HASH_FILE, CLI_FILE, join(ROOT_DIRECTORY, 'dist/web/index.html')].every(existsSync) &&
    readFileSync(SOURCE_HASH_FILE, 'utf8') === sourceHash;
  if (isUpToDate()) return;
  ensureInstalled();
  await acquireBuildLock();
  process.once('exit', releaseBuildLock);
  try {
    if (isUpToDate()) return;
    rmSync(SOURCE_HASH_FILE, { force: true });
    // Vitest sets NODE_ENV, which would bundle React's slow development build.
    const productionEnv = { NODE_ENV: 'production' };
    runCommand('vite', ['build', '--logLevel', 'warn', '--config', 'vite.node.config.ts'], productionEnv);
    chmodSync(CLI_FILE, 0o755);
    runCommand('vite', ['build', '--logLevel', 'warn'], productionEnv);
    writeFileSync(SOURCE_HASH_FILE, sourceHash);
  } finally {
    process.off('exit', releaseBuildLock);
    releaseBuildLock();
  }
}
