import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { startReplayServer } from './support/replay.ts';
import { runVacancy } from './support/server.ts';

const SAMPLES_DIRECTORY = fileURLToPath(new URL('../../shared/data/yarn-public', import.meta.url));

/** Total, allocated and pending MiB, summed from the files independently of the adapter. Null is unknown. */
const EXPECTED_MEMORY = {
  'ambari-2.1-jmx': [8192, 0, 0],
  // Its only node is NEW.
  'datadog-2.7': [0, 0, null],
  'hadoop-3.4.1-mixed': [32768, 0, 0],
  'hadoop-3.4.1-no-nodes': [0, 0, 0],
  'hadoop-3.4.1-users': [32768, 0, 1024 + 1024],
  'hadoop-3.4.1-weights': [32768, 0, 0],
  'knox-hdp-2.4.0': [8192, 0, null],
  'kylin-capacity-gpu-labels': [98304 + 49152, 19968, 1024],
  'kylin-capacity-vendor-labels': [null, 19968, 0],
  'kylin-fair': [185988, 22528 + 32768, null],
  'pai-2.9.0-labels': [1024 + 207872 + 3072 + 205824, 1024 + 3072, 2048 + 8192],
  'pai-2.9.0-one-node': [33792 + 150528, 33792, 0],
  'pai-no-nodes': [0, 0, null],
};
const SAMPLES_WITHOUT_FIGURES = ['eagle-2.x', 'hadoop-ui-label-maps'];

/** For one container of 1 GiB and 1 vcore: the queue, the bounds and the exit code. The other samples list no nodes. */
const EXPECTED_FITS = {
  'datadog-2.7': { queue: 'root.clientqueue', fitsAtLeast: 0, fits: 0, exitCode: 1 },
  // 8 GiB are idle, and unknown pending demand could take them all.
  'knox-hdp-2.4.0': { queue: 'root.default', fitsAtLeast: 0, fits: 8, exitCode: 2 },
  // 95% of 24 vcores less 2 in use, and 23 of a shared label. Pending requests may be served first.
  'pai-2.9.0-labels': { queue: 'root.default', fitsAtLeast: 0, fits: 20 + 23, exitCode: 2 },
  // 15 vcores are idle, and the minimum allocation is unknown.
  'pai-2.9.0-one-node': { queue: 'root.default', fitsAtLeast: 5, fits: 15, exitCode: 0 },
  'pai-no-nodes': { queue: null, fitsAtLeast: 0, fits: 0, exitCode: 1 },
};
const HEADLINES_BY_EXIT_CODE = [
  /^1 of 1 container fits/,
  /^0 of 1 container fits/,
  /^It is unknown whether 1 container fits/,
];

async function createSampleRunner(sampleName) {
  const server = await startReplayServer(join(SAMPLES_DIRECTORY, sampleName));
  onTestFinished(() => server.stop());
  return (command, ...flags) => runVacancy([command, '--yarn', server.url, ...flags]);
}

async function fetchReport(sampleName) {
  const runCommand = await createSampleRunner(sampleName);
  return JSON.parse((await runCommand('report', '--json')).stdout).clusters[0];
}

test('every sample is checked', () => {
  const sampleNames = readdirSync(SAMPLES_DIRECTORY).filter((name) => !name.endsWith('.md'));
  expect(sampleNames.sort()).toEqual([...Object.keys(EXPECTED_MEMORY), ...SAMPLES_WITHOUT_FIGURES].sort());
});

test.for(Object.entries(EXPECTED_MEMORY))('%s gives its totals', async ([sampleName, expected]) => {
  const runCommand = await createSampleRunner(sampleName);
  const [jsonRun, textRun] = [await runCommand('report', '--json'), await runCommand('report')];
  const invalidKeys = [];
  const [report] = JSON.parse(jsonRun.stdout, (key, value) => {
    if (typeof value === 'number' ? value < 0 : /NaN|undefined|Infinity/.test(String(value ?? '')))
      invalidKeys.push(key);
    return value;
  }).clusters;
  expect([report.total, report.allocated, report.pending].map((figure) => figure?.mem ?? null)).toEqual(expected);
  expect(invalidKeys).toEqual([]);
  expect([jsonRun.code, textRun.code]).toEqual([0, 0]);
  expect(textRun.stdout).not.toMatch(/NaN|undefined|Infinity|null/);
});

test.for(Object.entries(EXPECTED_FITS))(
  '%s gives its fit bounds',
  async ([sampleName, { queue, exitCode, ...bounds }]) => {
    const runCommand = await createSampleRunner(sampleName);
    const flags = ['--mem', '1GiB', ...(queue ? ['--queue', queue] : [])];
    const [jsonRun, textRun] = [await runCommand('fit', '--json', ...flags), await runCommand('fit', ...flags)];
    expect(JSON.parse(jsonRun.stdout)).toMatchObject(bounds);
    expect([jsonRun.code, textRun.code, textRun.stderr]).toEqual([exitCode, exitCode, '']);
    expect(textRun.stdout).toMatch(HEADLINES_BY_EXIT_CODE[exitCode]);
    expect(textRun.stdout).not.toMatch(/NaN|undefined|Infinity/);
  },
);

test.for(Object.keys(EXPECTED_MEMORY).filter((name) => !EXPECTED_FITS[name]))(
  '%s has no nodes to fit on',
  async (sampleName) => {
    const { tenants } = await fetchReport(sampleName);
    const leaf = tenants.find(({ name }) => !tenants.some((other) => other.name.startsWith(`${name}.`)));
    const runCommand = await createSampleRunner(sampleName);
    const { code, stderr } = await runCommand('fit', '--mem', '1GiB', ...(leaf ? ['--queue', leaf.name] : []));
    expect([code, stderr]).toEqual([2, expect.stringMatching(/^.*no list of nodes.*\n$/)]);
  },
);

test.for(SAMPLES_WITHOUT_FIGURES)('%s says that it has no figures', async (sampleName) => {
  const runCommand = await createSampleRunner(sampleName);
  const { code, stdout } = await runCommand('report', '--json');
  expect(code).toBe(2);
  expect(JSON.parse(stdout).clusters[0]).toMatchObject({
    total: null,
    error: expect.stringContaining('/ws/v1/cluster'),
  });
});

test('pai-2.9.0-labels has demand for a label with no node', async () => {
  const { partitions, total } = await fetchReport('pai-2.9.0-labels');
  expect(partitions.map(({ name, nodes, allocated, pending }) => [name, nodes, allocated.mem, pending.mem])).toEqual([
    ['', 1, 3072, 2048],
    ['label_ex', 0, 0, 0],
    ['label_non', 0, 0, 8192],
    ['test_vc', 1, 1024, 0],
  ]);
  expect(partitions[2]).toMatchObject({ nodesToAdd: null, nodeShape: null });
  expect(total.gpus).toBe(8);
});

test('a release that counts no vcores shows them as unknown', async () => {
  expect((await fetchReport('knox-hdp-2.4.0')).total).toEqual({ cpus: null, mem: 8192 });
});

test('responses that contradict each other are flagged', async () => {
  const { notes } = await fetchReport('datadog-2.7');
  expect(notes.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['stock-total', 'disagreement']));
});

test('queues with one short name keep their own paths', async () => {
  const names = (await fetchReport('hadoop-3.4.1-weights')).tenants.map(({ name }) => name);
  expect(new Set(names).size).toBe(names.length);
  expect(new Set(names.map((name) => name.split('.').at(-1))).size).toBeLessThan(names.length);
});
