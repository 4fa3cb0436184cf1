import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Status } from '../../src/core/api/status.ts';

const CLI_FILE = fileURLToPath(new URL('../../dist/node/vacancy.js', import.meta.url));
const SETUP_SCRIPT_URL = new URL('../../scripts/setup.js', import.meta.url).href;
const START_TIMEOUT_MS = 120_000;

export interface ProcessOutput {
  stdout: string;
  stderr: string;
}

export interface VacancyServer {
  /** Includes the base path, without a trailing slash. */
  url: string;
  pid: number;
  /** Accumulates while the process runs. */
  output: ProcessOutput;
  /** Sends SIGTERM, and resolves to the exit code. */
  stop(): Promise<number | null>;
}

interface ProcessOptions {
  env?: Record<string, string>;
  /** The path of a `vacancy` executable to run instead of this checkout's build. */
  command?: string;
}

let isBuilt = false;

function buildIfStale(): void {
  if (isBuilt) return;
  const build = spawnSync(process.execPath, [
    '-e',
    `import('${SETUP_SCRIPT_URL}').then((setup) => setup.ensureBuilt())`,
  ]);
  if (build.status !== 0) throw new Error(`The build failed:\n${build.stderr}`);
  isBuilt = true;
}

function spawnVacancy(
  args: string[],
  { env, command }: ProcessOptions,
): [ChildProcessWithoutNullStreams, ProcessOutput, Promise<number | null>] {
  if (!command) buildIfStale();
  const options = { env: { ...process.env, ...env } };
  const child = command ? spawn(command, args, options) : spawn(process.execPath, [CLI_FILE, ...args], options);
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => {
      output[stream] += text;
    });
  }
  const killChild = (): boolean => child.kill();
  process.once('exit', killChild);
  const exitCode = once(child, 'close').then(([code]) => {
    process.off('exit', killChild);
    return code as number | null;
  });
  return [child, output, exitCode];
}

/** Runs the built `vacancy` until it exits, building it first if the sources have changed. */
export async function runVacancy(
  args: string[],
  options: ProcessOptions = {},
): Promise<ProcessOutput & { code: number | null }> {
  const [, output, exitCode] = spawnVacancy(args, options);
  const code = await exitCode;
  return { ...output, code };
}

/**
 * Starts the built `vacancy serve`, on a free loopback port unless `args` has --listen. Unless `waitsForFirstPoll` is false, it
 * resolves once every cluster has a capture or an error.
 */
export async function startVacancy(
  args: string[] = [],
  options: ProcessOptions & { waitsForFirstPoll?: boolean } = {},
): Promise<VacancyServer> {
  const listen = args.includes('--listen') ? [] : ['--listen', '127.0.0.1:0'];
  const [child, output, exitCode] = spawnVacancy(['serve', ...listen, ...args], options);
  const stop = (): Promise<number | null> => {
    child.kill();
    return exitCode;
  };
  const deadlineMs = Date.now() + START_TIMEOUT_MS;
  while (child.exitCode === null && Date.now() < deadlineMs) {
    const url = /(http:\S+)\/\n/.exec(output.stdout)?.[1];
    if (url && (options.waitsForFirstPoll === false || (await hasPolledEveryCluster(url))))
      return { url, pid: child.pid as number, output, stop };
    await sleep(25);
  }
  await stop();
  throw new Error(`vacancy did not start:\n${output.stderr}`);
}

async function hasPolledEveryCluster(url: string): Promise<boolean> {
  const response = await fetch(`${url}/api/status`);
  // With an access token configured, /api/status returns 401 and the status is unavailable.
  if (!response.ok) return true;
  return ((await response.json()) as Status).clusters.every(({ captureId, error }) => captureId || error);
}
