import { execFileSync, spawnSync } from 'node:child_process';
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runVacancy, startVacancy } from './support/server.ts';

const temporaryDirectory = mkdtempSync(join(tmpdir(), 'vacancy-'));
afterAll(() => rmSync(temporaryDirectory, { recursive: true }));

/** A user's environment: without the variables of the npm that runs this test, or this checkout's node_modules/.bin. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_(registry|cache))|INIT_CWD|NODE_ENV)/.test(name)),
  ),
  PATH: process.env.PATH?.replace(/[^:]*node_modules\/\.bin:/g, ''),
};

const runCommand = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

/** Clones HEAD, so uncommitted changes are not tested. */
function createClone(name: string): string {
  runCommand(temporaryDirectory, 'git', 'clone', '--quiet', resolve('.'), name);
  return join(temporaryDirectory, name);
}

async function expectReportAndServer(command: string) {
  const { code, stdout } = await runVacancy(['report', '--demo', '--json'], { command });
  expect([code, JSON.parse(stdout).clusters.length]).toEqual([0, 2]);
  const { url, stop } = await startVacancy([], { command });
  try {
    const [, scriptUrl] = /<script type="module"[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
    expect((await fetch(new URL(scriptUrl, `${url}/`))).headers.get('content-type')).toContain('javascript');
    expect((await fetch(`${url}/readyz`)).status).toBe(200);
  } finally {
    expect(await stop()).toBe(0);
  }
}

test('the tarball from npm pack installs globally and serves', async () => {
  const clone = createClone('packed');
  runCommand(clone, 'npm', 'pack', '--pack-destination', temporaryDirectory);
  rmSync(clone, { recursive: true });
  const tarball = readdirSync(temporaryDirectory).find((file) => file.endsWith('.tgz'));
  const prefix = join(temporaryDirectory, 'tarball-prefix');
  runCommand(temporaryDirectory, 'npm', 'install', '--global', '--prefix', prefix, `./${tarball}`);
  await expectReportAndServer(join(prefix, 'bin/vacancy'));
});

test('a git URL installs into a project and serves', async () => {
  const project = join(temporaryDirectory, 'project');
  mkdirSync(project);
  runCommand(project, 'npm', 'init', '--yes');
  runCommand(project, 'npm', 'install', `git+file://${createClone('local-repository')}`);
  await expectReportAndServer(join(project, 'node_modules/.bin/vacancy'));
});

test('a git URL installs globally and serves, also over an existing install', async () => {
  const prefix = join(temporaryDirectory, 'git-prefix');
  const gitUrl = `git+file://${createClone('global-repository')}`;
  for (const installKind of ['first install', 'reinstall']) {
    runCommand(temporaryDirectory, 'npm', 'install', '--global', '--prefix', prefix, gitUrl);
    expect(lstatSync(join(prefix, 'lib/node_modules/vacancy-dashboard')).isDirectory(), installKind).toBe(true);
    await expectReportAndServer(join(prefix, 'bin/vacancy'));
  }
});

test('npm start alone works in a fresh clone, and writes only the report to stdout', () => {
  const stdout = runCommand(createClone('started'), 'npm', 'start', '--silent', '--', 'report', '--demo', '--json');
  expect(JSON.parse(stdout).clusters).toHaveLength(2);
});

test.for(['start', 'test', 'build'])(
  'scripts/%s.js exits with code 2 on Node 24 and names the required version',
  (name) => {
    const versionMock = "data:text/javascript,Object.defineProperty(process.versions,'node',{value:'24.11.0'})";
    const { status, stderr } = spawnSync(process.execPath, ['--import', versionMock, `scripts/${name}.js`], {
      encoding: 'utf8',
      timeout: 20_000,
    });
    expect(stderr).toMatch(/^Vacancy requires Node\.js 26 or later, but .* is version 24\.11\.0\./);
    expect(status).toBe(2);
  },
);
