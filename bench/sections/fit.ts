import { createDemoDataset, getCluster, listTargetDatasets } from '../clusters/cluster.ts';
import type { Dataset } from '../clusters/protocol.ts';
import { createUpperBound, getMedian, recordResult } from '../results.ts';
import { withProxy } from '../vacancy-process.ts';

const QUERY_COUNT = 15;

async function timeFit(name: string, dataset: Dataset): Promise<void> {
  const cluster = await getCluster(dataset);
  // The long refresh interval prevents polls during the measurement.
  await withProxy([...cluster.sourceArgs, '--refresh', '10m'], async ({ url }) => {
    const requestFit = async (memGiB: number, count: number): Promise<{ durationMs: number; fits: number }> => {
      const taskQuery = `tenant=${cluster.tenant}&cpus=1&mem=${memGiB}GiB&count=${count}`;
      const startTime = performance.now();
      const response = await fetch(`${url}/api/clusters/${cluster.kind}/fit?${taskQuery}`);
      if (!response.ok) throw new Error(await response.text());
      const { fits } = await response.json();
      return { fits, durationMs: performance.now() - startTime };
    };
    const [singleTaskDurations, shortfallDurations, millionTaskDurations]: [number[], number[], number[]] = [
      [],
      [],
      [],
    ];
    // Each query is distinct, so that no result is cached.
    for (let memGiB = 1; memGiB <= QUERY_COUNT; memGiB++) {
      const { fits, durationMs } = await requestFit(memGiB, 1);
      singleTaskDurations.push(durationMs);
      shortfallDurations.push((await requestFit(memGiB, fits + 100)).durationMs);
      millionTaskDurations.push((await requestFit(memGiB, 1_000_000)).durationMs);
    }
    recordResult(`${name}: the first query`, singleTaskDurations[0] ?? Number.NaN, 'ms');
    recordResult(`${name}: fit with its account`, getMedian(singleTaskDurations), 'ms', createUpperBound(50));
    recordResult(`${name}: with remedies for 100 more`, getMedian(shortfallDurations), 'ms', createUpperBound(50));
    recordResult(`${name}: with remedies for a million`, getMedian(millionTaskDurations), 'ms');
  });
}

/** Measures fit queries at 10,000 nodes, on a proxy that already has a capture. */
export async function benchmarkFit(): Promise<void> {
  for (const [name, dataset] of listTargetDatasets()) await timeFit(name, dataset);
  await timeFit('yarn', createDemoDataset('yarn', 10_000));
}
