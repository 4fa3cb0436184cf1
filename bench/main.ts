/** `npm run bench -- [SECTION...] [--runs N] [--data demo|recording]`. See docs/performance.md. */

import { availableParallelism, loadavg, totalmem } from 'node:os';
import { runMeasurement, verdictCounts } from './results.ts';
import { benchmarkCli } from './sections/cli.ts';
import { benchmarkFit } from './sections/fit.ts';
import { benchmarkGrowth } from './sections/growth.ts';
import { benchmarkExtremes, benchmarkInteractions } from './sections/interactions.ts';
import { benchmarkLimits } from './sections/limits.ts';
import { benchmarkOverview } from './sections/overview.ts';
import { benchmarkRefresh } from './sections/refresh.ts';
import { benchmarkViewers } from './sections/viewers.ts';
import { benchmarkViews } from './sections/views.ts';
import { benchmarkWallHeap } from './sections/wall-heap.ts';
import { settings } from './settings.ts';
import { runCommand } from './vacancy-process.ts';

const SECTIONS = new Map(
  Object.entries({
    overview: benchmarkOverview,
    refresh: benchmarkRefresh,
    interactions: benchmarkInteractions,
    extremes: benchmarkExtremes,
    fit: benchmarkFit,
    cli: benchmarkCli,
    viewers: benchmarkViewers,
    views: benchmarkViews,
    growth: benchmarkGrowth,
    limits: benchmarkLimits,
    'wall-heap': benchmarkWallHeap,
  }),
);

const selectedNames = settings.sections.length > 0 ? settings.sections : [...SECTIONS.keys()];
const unknownName = selectedNames.find((name) => !SECTIONS.has(name));
if (unknownName) {
  console.error(`There is no section "${unknownName}". Choose from: ${[...SECTIONS.keys()].join(', ')}.`);
  process.exit(2);
}

const machineDescription = `${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, load ${loadavg()[0]?.toFixed(1)}`;
console.log(`${machineDescription}; Node ${process.version}; medians of ${settings.runCount}`);
if (!settings.nativeUiDirectory) console.log('BENCH_STOCK_UI is not set, so nothing is compared with the native UI.');
if (!settings.recordingDirectory) console.log('BENCH_RECORDING is not set, so only the demo generator is used.');

// Builds the product if it is out of date, before anything is timed.
await runCommand(['--version']);

for (const [name, runSection] of SECTIONS) {
  if (!selectedNames.includes(name)) continue;
  console.log(`\n${name}`);
  const startTime = Date.now();
  await runMeasurement(name, runSection);
  console.log(`  (${Math.round((Date.now() - startTime) / 1000)} s)`);
}
console.log(`\n${verdictCounts.pass} passed, ${verdictCounts.MISS} missed, ${verdictCounts.FAILED} failed to run.`);
// The cluster processes exit when their IPC channel disconnects.
process.exit(verdictCounts.MISS + verdictCounts.FAILED > 0 ? 1 : 0);
