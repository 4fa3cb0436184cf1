import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Command } from 'commander';
import { RECORDINGS_DIRECTORY } from '../src/core/adapters/yarn/testing/recordings.ts';
import { DEFAULT_HADOOP_VERSION } from './build.ts';
import { Cluster } from './cluster.ts';
import { runExperiment } from './experiment.ts';
import { loadScenario } from './scenarios/index.ts';

interface CommandOptions {
  hadoop: string;
  port?: string;
  record?: boolean;
}

async function serveScenario(name: string, { hadoop, port }: CommandOptions): Promise<void> {
  const scenario = await loadScenario(name);
  const cluster = await Cluster.start(scenario, { hadoopVersion: hadoop, port: port ? Number(port) : undefined });
  console.log(`${scenario.name}: ${scenario.about}\nHadoop ${hadoop} is at ${cluster.url}; Ctrl-C stops it.`);
  // npm forwards the signal too, so it arrives twice; `once` would let the second one kill the process.
  await new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  await cluster.stop();
}

async function recordScenario(name: string, { hadoop }: CommandOptions): Promise<void> {
  const recording = await runExperiment(await loadScenario(name), hadoop);
  const file = `${recording.scenario.name}-${hadoop}.json.gz`;
  await writeFile(join(RECORDINGS_DIRECTORY, file), gzipSync(JSON.stringify(recording), { level: 9 }));
  console.log(`${file}: granted ${recording.probes.map((probe) => probe.granted).join(', ')}`);
}

const program = new Command('lab:yarn')
  .description('Runs a real ResourceManager on loopback, with simulated nodes and applications.')
  .argument('[scenarios...]', 'a name, random-SEED, busy-SEED or a file; several with --record', ['labels'])
  .option('--hadoop <version>', 'the release to fetch from Maven Central', DEFAULT_HADOOP_VERSION)
  .option('--port <port>', 'the web port (default: any free one)')
  .option('--record', 'run the probes and write fixtures/yarn/NAME-VERSION.json.gz')
  .action(async (names: string[], options: CommandOptions) => {
    if (names.length > 1 && !options.record)
      throw new Error('More than one scenario was given, which requires --record.');
    for (const name of names) await (options.record ? recordScenario : serveScenario)(name, options);
  });

await program.parseAsync().catch((error: Error) => program.error(error.message));
