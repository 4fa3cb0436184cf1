import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { type Cluster, createDemoDataset, getCluster, listTargetDatasets } from '../clusters/cluster.ts';
import type { Dataset } from '../clusters/protocol.ts';
import { createUpperBound, measureInterleaved, recordResult } from '../results.ts';
import { type CommandResult, runCommand } from '../vacancy-process.ts';

const BASELINE_SCRIPT = 'Promise.all(process.argv.slice(1).map(async (url) => (await fetch(url)).json()))';

async function timeBaseline({ endpointUrls }: Cluster): Promise<number> {
  const startTime = performance.now();
  await promisify(execFile)(process.execPath, ['--eval', BASELINE_SCRIPT, ...endpointUrls]);
  return performance.now() - startTime;
}

export function getDurationMs({ exitCode, stderr, durationMs }: CommandResult): number {
  // Exit code 1 is a valid result: the requested tasks do not fit.
  if (exitCode !== 0 && exitCode !== 1) throw new Error(`vacancy exited with code ${exitCode}: ${stderr}`);
  return durationMs;
}

function buildFitArgs({ sourceArgs, tenant }: Cluster): string[] {
  return ['fit', ...sourceArgs, '--tenant', tenant, '--cpus', '1', '--mem', '8GiB', '--count', '100'];
}

async function compareWithBaseline(name: string, dataset: Dataset, hasTarget: boolean): Promise<void> {
  const cluster = await getCluster(dataset);
  const durations = await measureInterleaved({
    baseline: () => timeBaseline(cluster),
    report: async () => getDurationMs(await runCommand(['report', ...cluster.sourceArgs])),
    'report --json': async () => getDurationMs(await runCommand(['report', ...cluster.sourceArgs, '--json'])),
    fit: async () => getDurationMs(await runCommand(buildFitArgs(cluster))),
  });
  const baselineMs = durations.get('baseline') ?? Number.NaN;
  durations.delete('baseline');
  recordResult(`${name}: Node, only fetching and parsing`, baselineMs, 'ms');
  for (const [command, durationMs] of durations) {
    recordResult(
      `${name}: ${command}, ${Math.round(durationMs)} ms, slower by`,
      durationMs / baselineMs,
      'x',
      hasTarget ? createUpperBound(2) : undefined,
    );
  }
}

/** Compares each command with a Node script that only fetches and parses the same endpoints. */
export async function benchmarkCli(): Promise<void> {
  for (const [name, dataset] of listTargetDatasets()) await compareWithBaseline(name, dataset, true);
  await compareWithBaseline('yarn 10,000', createDemoDataset('yarn', 10_000), true);
  await compareWithBaseline('mesos 100', createDemoDataset('mesos', 100), false);
  await compareWithBaseline('yarn 100', createDemoDataset('yarn', 100), false);
}
