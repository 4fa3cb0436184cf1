import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { assertMatchesAllocator } from '../src/core/adapters/mesos/testing/probes.ts';
import { loadMesosSnapshot, loadResponseBodies } from '../src/core/adapters/mesos/testing/recorded.ts';
import { loadResponses } from '../src/core/adapters/testing/load-responses.ts';
import { startReplayServer } from './support/replay.ts';
import { runVacancy } from './support/server.ts';

const DATA_DIRECTORY = fileURLToPath(new URL('../../shared/data', import.meta.url));
const SAMPLES_DIRECTORY = join(DATA_DIRECTORY, 'mesos-public');

/** The agent count, then total and allocated CPUs and MiB, summed from the files independently of the adapter. */
const EXPECTED_TOTALS = {
  'asgard-1.4': [1, 8, 18000, 7.8, 17436],
  'bun-1.9': [5, 10, 33295, 0, 0],
  'dcos-go-1.5': [2, 8, 30052, 0.5, 544],
  'dcos-ui-0.22': [6, 240, 1540374, 141.11, 597396],
  'dcos-ui-0.27': [6, 24, 84114, 3.5, 16640],
  'dcos-ui-1.2': [2, 8, 28036, 2.51, 3822],
  // One of its four rows repeats an id.
  'dcos-ui-handmade': [3, 12, 8799, 0.3, 48],
  'dd-agent-0.22': [1, 1, 244, 1, 100],
  'megos-0.28': [1, 1, 1001, 0.2, 32],
  'mesos-cli-0.19': [2, 4, 2000, 0.2, 32],
  // One listed task was killed.
  'mesos-dns-0.19': [4, 32, 123892, 6.3, 7809 - 1024],
  'mesos_state-0.26': [0, 0, 0, 0, 0],
  'mesos_state-0.27': [3, 12, 42057, 1, 128],
  'sensu-1.2': [2, 8, 12074, 2.5, 7192],
};

/**
 * The tasks of 32 MiB that fit in the idle unreserved memory, summed per agent. No sample has a lower bound above 0:
 * each lacks /roles, /flags or the reservations, any of which could withhold all of that memory.
 */
const MAX_FITS = {
  'asgard-1.4': 17,
  'bun-1.9': 624,
  'dcos-go-1.5': 452,
  // An open offer holds 160,289 MiB of one agent.
  'dcos-ui-0.22': 29_464 - 5009,
  'dcos-ui-0.27': 1670,
  'dcos-ui-1.2': 318,
  // One of the three agents is deactivated.
  'dcos-ui-handmade': 2 * 91,
  'dd-agent-0.22': 4,
  'megos-0.28': 30,
  'mesos-cli-0.19': 61,
  'mesos-dns-0.19': 3658,
  'mesos_state-0.26': 0,
  'mesos_state-0.27': 434,
  // The 2,048 MiB in use on one agent may all be in a reservation, which leaves 64 more tasks.
  'sensu-1.2': 60 + 27 + 64,
};

async function createSampleRunner(sampleName, marathon = null) {
  const servers = await Promise.all(
    [join(SAMPLES_DIRECTORY, sampleName), marathon ?? []].flat().map((source) => startReplayServer(source)),
  );
  onTestFinished(() => Promise.all(servers.map((server) => server.stop())));
  const sources = servers.flatMap(({ url }, index) => [index ? '--marathon' : '--mesos', url]);
  return (command, ...flags) => runVacancy([command, ...sources, ...flags]);
}

const fetchReport = async (...sources) =>
  JSON.parse((await (await createSampleRunner(...sources))('report', '--json')).stdout).clusters[0];

test('every sample is checked', () => {
  const sampleNames = readdirSync(SAMPLES_DIRECTORY).filter((name) => !name.endsWith('.md'));
  expect(sampleNames.sort()).toEqual([...Object.keys(EXPECTED_TOTALS), 'marathon-docs'].sort());
});

test.for(Object.entries(EXPECTED_TOTALS))('%s gives its totals and its fit bounds', async ([sampleName, expected]) => {
  const runCommand = await createSampleRunner(sampleName);
  const runs = await Promise.all([
    runCommand('report', '--json'),
    runCommand('report'),
    runCommand('fit', '--mem', '32'),
    runCommand('fit', '--mem', '32', '--json'),
  ]);
  const [{ nodes, total, allocated, pending }] = JSON.parse(runs[0].stdout).clusters;
  expect([nodes.length, total.cpus, total.mem, allocated.cpus, allocated.mem]).toEqual(expected);
  expect(pending).toBeNull();
  expect([runs[0].code, runs[1].code]).toEqual([0, 0]);
  const fits = MAX_FITS[sampleName];
  const [exitCode, decision, headline] =
    fits > 0 ? [2, 'unknown', 'It is unknown whether 1 task fits'] : [1, 'no', '0 of 1 task fits'];
  expect([runs[2].code, runs[2].stdout.split('\n')[0]]).toEqual([exitCode, headline]);
  expect(JSON.parse(runs[3].stdout)).toMatchObject({ fitsAtLeast: 0, fits, decision });
  for (const { stdout, stderr } of runs.slice(1, 3)) expect(stdout + stderr).not.toMatch(/NaN|undefined|Infinity|null/);
});

test("Marathon's responses alone give a message and no figures", async () => {
  expect(await fetchReport('marathon-docs')).toMatchObject({
    total: null,
    error: expect.stringMatching(/slaves.*404/),
  });
});

test('executors that an old master places on no agent are named beside the figures', async () => {
  // The frameworks' sums come to 145.91 CPUs, and their tasks to 141.11.
  const { notes } = await fetchReport('dcos-ui-0.22');
  expect(notes).toContainEqual({ kind: 'unplaced-executors', message: expect.stringContaining('4.8 CPUs') });
});

const loadMarathonQueue = (sampleName) => {
  const bodies = loadResponses(join(SAMPLES_DIRECTORY, sampleName));
  return JSON.parse(bodies['/queue'] ?? `{"queue":${bodies['/queue-items']}}`);
};

test.for(['asgard-1.4', 'sensu-1.2', 'marathon-docs'])(
  "the demand in %s is each app's size times its count",
  async (sampleName) => {
    const { queue } = loadMarathonQueue(sampleName);
    const sumDemand = (name) => queue.reduce((total, { app, count }) => total + app[name] * count, 0);
    const { pending } = await fetchReport('bun-1.9', { '/v2/queue': JSON.stringify({ queue }) });
    expect(sumDemand('mem')).toBeGreaterThan(0);
    expect(pending).toMatchObject({ cpus: expect.closeTo(sumDemand('cpus'), 3), mem: sumDemand('mem') });
  },
);

test('at 2,000 agents, offerable and fit are what the allocator offered and launched', async () => {
  const { slaves, roles, flags, truth } = loadResponseBodies(join(DATA_DIRECTORY, 'mesos-recorded/scale'));
  expect(
    await assertMatchesAllocator(await loadMesosSnapshot({ slaves, roles, flags }), JSON.parse(truth)),
  ).toBeGreaterThan(0);
});
