import { expect, onTestFinished, test, vi } from 'vitest';
import { runVacancy } from '../e2e/support/server.ts';
import {
  createTestSource,
  expectPolled,
  fetchClusterReport,
  startTestReplay,
  startTestServer,
  TOTAL_CPUS_BY_RECORDING,
} from '../e2e/support/test-servers.ts';
import { createLog } from './log.ts';
import { startServer } from './server.ts';
import { DEFAULT_LIMITS, DEFAULT_SETTINGS } from './settings.ts';

const MARATHON_RESPONSES = { '/v2/queue': '{"queue":[]}', '/v2/info': '{"marathon_config":{}}' };

const fetchJson = async (url: string) => (await fetch(url)).json();

async function fetchManifest(url: string) {
  const [{ captureId }] = (await fetchJson(`${url}/api/status`)).clusters;
  return fetchJson(`${url}/api/clusters/mesos/captures/${captureId}`);
}

test('a hanging Marathon is a failure in the capture, and the master is still polled', async () => {
  const [master, marathon] = [await startTestReplay('mesos/reservations'), await startTestReplay(MARATHON_RESPONSES)];
  const vacancy = await startTestServer(
    '--mesos',
    master.url,
    '--marathon',
    marathon.url,
    '--refresh',
    '300ms',
    '--timeout',
    '5m',
  );
  marathon.setFault('hang', /queue/);
  await expectPolled(async () => Object.keys((await fetchManifest(vacancy.url)).failures ?? {})).toEqual(['queue']);

  master.setResponses('mesos/fragmentation');
  await expectPolled(() => fetchClusterReport(vacancy, 'mesos')).toMatchObject({
    stale: false,
    total: { cpus: TOTAL_CPUS_BY_RECORDING.fragmentation },
  });
  expect(marathon.maxInFlightCount).toBe(1);
});

test('the log has one line when an endpoint starts failing, and one when it recovers', async () => {
  const [master, marathon] = [await startTestReplay('mesos/reservations'), await startTestReplay(MARATHON_RESPONSES)];
  const vacancy = await startTestServer('--mesos', master.url, '--marathon', marathon.url, '--refresh', '200ms');
  const waitForPolls = (pollCount: number) => {
    const expectedCount = marathon.requests.length + 2 * pollCount;
    return expectPolled(
      async () => (await fetch(`${vacancy.url}/api/status`)) && marathon.requests.length,
    ).toBeGreaterThanOrEqual(expectedCount);
  };
  marathon.setFault(503, /queue/);
  await waitForPolls(4);
  marathon.setFault(null);
  await waitForPolls(4);
  const lines = vacancy.output.stderr
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.filter(({ endpoint }) => endpoint === 'queue')).toMatchObject([
    {
      level: 'warn',
      msg: 'endpoint is failing',
      cluster: 'mesos',
      path: '/v2/queue',
      cause: expect.stringContaining('HTTP 503'),
    },
    { level: 'info', msg: 'endpoint recovered', cluster: 'mesos', path: '/v2/queue' },
  ]);
});

test('a slow Marathon reaches a later capture', async () => {
  const [master, marathon] = [await startTestReplay('mesos/reservations'), await startTestReplay(MARATHON_RESPONSES)];
  marathon.delayMs = 3000;
  const { url } = await startTestServer('--mesos', master.url, '--marathon', marathon.url, '--refresh', '500ms');
  await expectPolled(async () => (await fetchManifest(url)).responses).toHaveProperty('queue');
});

test("a capture's time is that of its essential response, not of a later optional one", async () => {
  const [master, marathon] = [await startTestReplay('mesos/reservations'), await startTestReplay(MARATHON_RESPONSES)];
  marathon.delayMs = 2000;
  const source = createTestSource('mesos', [master.url], { services: { marathon: { addresses: [marathon.url] } } });
  const { fetchedAt, responses } = (await source.pollCluster()).capture;
  expect(fetchedAt).toBe(responses.slaves.fetchedAt);
  expect(fetchedAt).toBeLessThan(responses.queue.fetchedAt);
});

test.each([
  ['mesos/reservations', /flags/, 'flags'],
  ['yarn/labels', /get-node-labels/, 'labels'],
])(
  'in %s, a hanging optional endpoint does not wait for the request timeout',
  async (recording, path, endpointName) => {
    const scheduler = await startTestReplay(recording);
    scheduler.setFault('hang', path);
    const source = createTestSource(recording.split('/')[0], [scheduler.url], { timeoutMs: 600_000 });
    for (let pollIndex = 0; pollIndex < 3; pollIndex++) {
      expect((await source.pollCluster()).capture.failures).toHaveProperty(endpointName);
    }
    expect(scheduler.maxInFlightCount).toBe(1);
  },
);

test.each([
  ['hangs', 4000, []],
  ['is slow', 30_000, ['queue']],
])('a single read returns current node data when Marathon %s', async (_, timeoutMs, expectedEndpoints) => {
  const [master, marathon] = [await startTestReplay('mesos/reservations'), await startTestReplay(MARATHON_RESPONSES)];
  marathon.delayMs = 5000;
  const source = createTestSource('mesos', [master.url], {
    services: { marathon: { addresses: [marathon.url] } },
    timeoutMs,
  });
  const read = source.pollForCommand();
  await expectPolled(() => master.requests.map(({ path }) => path)).toContain('/flags');
  master.setResponses('mesos/fragmentation');
  const { capture, snapshot } = await read;
  expect(snapshot.cluster.totals.total[0] / 1000).toBe(TOTAL_CPUS_BY_RECORDING.fragmentation);
  expect(Object.keys(capture.responses).filter((name) => name === 'queue')).toEqual(expectedEndpoints);
});

test("report polls a cluster again after waiting for another cluster's Marathon", async () => {
  const [master, marathon] = [await startTestReplay('mesos/reservations'), await startTestReplay(MARATHON_RESPONSES)];
  const otherMaster = await startTestReplay('mesos/reservations');
  marathon.setFault('hang');
  const sourceFlags = ['--mesos', master.url, '--marathon', marathon.url, '--mesos', otherMaster.url];
  const run = runVacancy(['report', '--json', '--timeout', '9s', ...sourceFlags]);
  await expectPolled(() => otherMaster.requests.map(({ path }) => path)).toContain('/flags');
  otherMaster.setResponses('mesos/fragmentation');
  expect(JSON.parse((await run).stdout).clusters[1].total.cpus).toBe(TOTAL_CPUS_BY_RECORDING.fragmentation);
});

test('fit --without polls the master again after waiting for /frameworks', async () => {
  const master = await startTestReplay('mesos/fragmentation');
  const countRequests = (prefix: string) => master.requests.filter(({ path }) => path.startsWith(prefix)).length;
  const runFit = () => runVacancy(['fit', '--json', '--mesos', master.url, '--cpus', '1', '--without', 'rack=r3']);
  const expected = JSON.parse((await runFit()).stdout);
  expect([countRequests('/slaves'), countRequests('/frameworks')]).toEqual([1, 1]);

  master.setResponses('mesos/reservations');
  master.delayMs = 3000;
  master.delayedPaths = /frameworks/;
  const slowRun = runFit();
  await expectPolled(() => countRequests('/frameworks')).toBe(2);
  master.setResponses('mesos/fragmentation');
  expect(JSON.parse((await slowRun).stdout)).toEqual({ ...expected, fetchedAt: expect.any(String) });
  expect([countRequests('/slaves'), countRequests('/frameworks')]).toEqual([3, 2]);
});

test('after an idle minute, the report and metrics wait for a master that takes 6 s', async () => {
  const master = await startTestReplay('mesos/reservations');
  const cluster = {
    origin: 'live',
    name: 'mesos',
    kind: 'mesos',
    scheduler: { addresses: [master.url] },
    services: {},
    shapes: [],
    ...DEFAULT_LIMITS,
  } as const;
  const { url, stop } = await startServer(
    { ...DEFAULT_SETTINGS, listen: { host: '127.0.0.1', port: 0 }, clusters: [cluster] },
    { log: createLog('error'), webFiles: null, onCrash: expect.unreachable },
  );
  onTestFinished(stop);
  onTestFinished(() => void vi.useRealTimers());
  await fetchJson(`${url}api/report`);

  // Only this thread's clock jumps, so the new capture would look a minute old unless it is set back during the poll.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 });
  const requestCount = master.requests.length;
  master.delayMs = 6000;
  const responses = Promise.all([fetchJson(`${url}api/report`), fetch(`${url}metrics`)]);
  await expectPolled(() => master.requests.length).toBeGreaterThan(requestCount + 1);
  vi.useRealTimers();
  master.delayMs = 0;
  master.setResponses('mesos/fragmentation');
  const [report, metrics] = await responses;
  expect(report.clusters[0]).toMatchObject({ stale: false, total: { cpus: TOTAL_CPUS_BY_RECORDING.fragmentation } });
  expect(await metrics.text()).toContain('vacancy_cluster_stale{cluster="mesos"} 0');
});
