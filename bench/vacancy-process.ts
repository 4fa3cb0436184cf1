/** Runs the built `vacancy` command in child processes. */

import { setTimeout as sleep } from 'node:timers/promises';
import { type ProcessOutput, runVacancy, startVacancy } from '../e2e/support/server.ts';
import type { ClusterStatus, Status } from '../src/core/api/status.ts';

/** A Node flag that makes the process write its peak resident set size, in KiB, to stderr on exit. */
const PEAK_RSS_FLAG = `--import=data:text/javascript,${encodeURIComponent(
  `import { writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(2, "peak-rss=" + process.resourceUsage().maxRSS));`,
)}`;

const parsePeakMB = ({ stderr }: ProcessOutput): number => (Number(/peak-rss=(\d+)/.exec(stderr)?.[1]) * 1024) / 1e6;

export interface CommandResult {
  exitCode: number | null;
  stderr: string;
  durationMs: number;
  peakMB: number;
}

export async function runCommand(args: string[], nodeFlag = ''): Promise<CommandResult> {
  const startTime = performance.now();
  const { code, ...output } = await runVacancy(args, { env: { NODE_OPTIONS: `${PEAK_RSS_FLAG} ${nodeFlag}` } });
  return { ...output, exitCode: code, durationMs: performance.now() - startTime, peakMB: parsePeakMB(output) };
}

export interface RunningProxy {
  url: string;
  /** Resolves when the proxy next publishes a capture. */
  waitForCapture(): Promise<void>;
}

export async function fetchClusterStatus(url: string): Promise<ClusterStatus> {
  const [cluster] = ((await (await fetch(`${url}/api/status`)).json()) as Status).clusters;
  if (!cluster || cluster.error) throw new Error(`The proxy has no capture: ${cluster?.error}`);
  return cluster;
}

/** Starts `vacancy serve`, runs `callback` after the first capture, and stops it. Returns the peak memory in MB. */
export async function withProxy(args: string[], callback: (proxy: RunningProxy) => Promise<void>): Promise<number> {
  const { url, output, stop } = await startVacancy(args, { env: { NODE_OPTIONS: PEAK_RSS_FLAG } });
  async function waitForCapture(): Promise<void> {
    const { capturedAt } = await fetchClusterStatus(url);
    while ((await fetchClusterStatus(url)).capturedAt === capturedAt) await sleep(100);
  }
  try {
    await fetchClusterStatus(url);
    await callback({ url, waitForCapture });
  } finally {
    await stop();
  }
  return parsePeakMB(output);
}
