/** Plants a canary in every response and in the credentials, and searches every output of the built product for it. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runVacancy } from '../e2e/support/server.ts';
import { expectPolled, fetchClusterReport, startTestReplay, startTestServer } from '../e2e/support/test-servers.ts';
import { ADAPTERS } from '../src/core/adapters/index.ts';
import { CANARY, plantCanaries, SYNTHETIC_MESOS_RESPONSES } from '../src/core/adapters/testing/canary.ts';
import { loadResponses } from '../src/core/adapters/testing/load-responses.ts';
import { QUERY_NAMES } from '../src/core/queries/run-query.ts';

const directory = mkdtempSync(join(tmpdir(), 'vacancy-secrets-'));
afterAll(() => rmSync(directory, { recursive: true }));

const addCanariesToResponses = (responses) =>
  Object.fromEntries(
    Object.entries(responses).flatMap(([path, body]) =>
      typeof body === 'string' && body.startsWith('{') && path !== '/truth' ? [[path, plantCanaries(body)]] : [],
    ),
  );

const MESOS_RESPONSES = addCanariesToResponses(loadResponses('mesos/reservations'));
const SYNTHETIC_RESPONSES = addCanariesToResponses(SYNTHETIC_MESOS_RESPONSES);
const YARN_RESPONSES = addCanariesToResponses(loadResponses('yarn/wait-queue-maximum'));

const LIVE_CLUSTERS = ['mesos', 'mesos-2', 'mesos-3', 'yarn'];
const FILE_CLUSTERS = ['snapshot', 'snapshot-2', 'snapshot-3'];

/** A snapshot whose responses were stored without an allow-list. */
function createUnscrubbedSnapshot() {
  const responses = { ...MESOS_RESPONSES, ...SYNTHETIC_RESPONSES };
  const endpointNames = ['slaves', 'roles', 'flags', 'summary', 'maintenance', 'frameworks', 'queue', 'info'];
  const storedResponses = endpointNames.map((name) => [
    name,
    { text: responses[ADAPTERS.mesos.endpoints[name].path], at: 1, bytes: 1, note: CANARY },
  ]);
  return JSON.stringify({
    format: 'vacancy-snapshot',
    version: 1,
    cluster: 'old',
    kind: 'mesos',
    at: 1,
    demo: false,
    history: { since: {}, peak: null, note: CANARY },
    shapes: [],
    failures: {},
    answers: { ...Object.fromEntries(storedResponses), unknown: { text: CANARY, at: 1, bytes: 1 } },
    note: CANARY,
  });
}

async function startSources() {
  const sources = [
    ['--mesos', MESOS_RESPONSES],
    ['--marathon', SYNTHETIC_RESPONSES],
    ['--mesos', { '/state': MESOS_RESPONSES['/state'] }],
    ['--mesos', SYNTHETIC_RESPONSES],
    ['--yarn', YARN_RESPONSES],
  ];
  const replays = await Promise.all(sources.map(([, responses]) => startTestReplay(responses)));
  const args = replays.flatMap(({ url }, index) => [sources[index][0], url.replace('//', `//ops:${CANARY}@`)]);
  [MESOS_RESPONSES['/state'], YARN_RESPONSES['/ws/v1/cluster/nodes'], createUnscrubbedSnapshot()].forEach(
    (content, index) => {
      const path = join(directory, `${FILE_CLUSTERS[index]}.json`);
      writeFileSync(path, content);
      args.push('--snapshot', path);
    },
  );
  return { replays, args };
}

function expectNoCanary(text: string, outputName: string) {
  expect(text, outputName).not.toContain(CANARY);
  expect(text, outputName).not.toContain(btoa(`ops:${CANARY}`));
}

test('no canary is in an HTTP response or the log, whether the clusters respond or fail', async () => {
  const { replays, args } = await startSources();
  const vacancy = await startTestServer(...args, '--refresh', '3s', '--log-level', 'debug');
  const fetchAndExpectNoCanary = async (path: string) => {
    const response = await fetch(`${vacancy.url}/${path}`);
    const text = await response.text();
    expectNoCanary(text + JSON.stringify([...response.headers]), path);
    return text;
  };
  const checkAllRoutes = async () => {
    for (const path of ['', 'api/report?nodes=true', 'metrics']) await fetchAndExpectNoCanary(path);
    for (const name of [...LIVE_CLUSTERS, ...FILE_CLUSTERS]) {
      const { clusters } = JSON.parse(await fetchAndExpectNoCanary('api/status'));
      const { kind, captureId } = clusters.find((cluster) => cluster.name === name);
      const fetchClusterRoute = (path: string) => fetchAndExpectNoCanary(`api/clusters/${name}/${path}`);
      const { responses } = JSON.parse(await fetchClusterRoute(`captures/${captureId}`));
      for (const { digest } of Object.values(responses)) await fetchClusterRoute(`responses/${digest}`);
      for (const endpoint of Object.keys(ADAPTERS[kind].endpoints)) await fetchClusterRoute(`details/${endpoint}`);
      for (const query of QUERY_NAMES) await fetchClusterRoute(`captures/latest/queries/${query}?cpus=1`);
      for (const path of ['fit?cpus=1', 'trend']) await fetchClusterRoute(path);
      expect(await fetchClusterRoute('snapshot')).toContain('vacancy-snapshot');
    }
  };

  await checkAllRoutes();
  const requestedPaths = replays.flatMap(({ requests }) => requests.map(({ path }) => path.split('?')[0]));
  expect(requestedPaths).toEqual(
    expect.arrayContaining(['/flags', '/frameworks', '/state', '/v2/queue', '/conf', '/ws/v1/cluster/apps']),
  );

  for (const [status, expectedError] of [
    [200, 'JSON'],
    [500, 'HTTP 500'],
    [302, 'redirects'],
  ] as const) {
    for (const replay of replays) {
      const location = `${replay.url.replace('//', `//ops:${CANARY}@`)}/login?token=${CANARY}`;
      replay.setFault({ status, headers: { location }, body: `{"token": ${CANARY}}` });
    }
    for (const name of LIVE_CLUSTERS) {
      await expectPolled(async () => (await fetchClusterReport(vacancy, name)).error ?? '').toContain(expectedError);
    }
    await checkAllRoutes();
  }
  expectNoCanary(JSON.stringify(vacancy.output), 'log');
}, 180_000);

test('no canary is in the output of a command', async () => {
  const { args } = await startSources();
  const commands = [
    ['report'],
    ['report', '--json'],
    ['doctor'],
    ['fit', '--cpus', '0.1', '--mem', '32', '--cluster', 'mesos'],
    ...[...LIVE_CLUSTERS, ...FILE_CLUSTERS].map((name) => ['capture', '-', '--cluster', name]),
  ];
  for (const command of commands) {
    const { stdout, stderr } = await runVacancy([...command, ...args]);
    expect(stdout.length, `${command.join(' ')}: ${stderr}`).toBeGreaterThan(100);
    expectNoCanary(stdout + stderr, command.join(' '));
  }
  for (const invalidArgs of [[args[1]], [`--master=${args[1]}`]]) {
    expectNoCanary((await runVacancy(invalidArgs)).stderr, 'usage error');
  }
}, 180_000);
