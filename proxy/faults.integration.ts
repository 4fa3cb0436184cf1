import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { type Fault, type ReplayServer, startReplayServer } from '../e2e/support/replay.ts';
import { startVacancy, type VacancyServer } from '../e2e/support/server.ts';
import {
  expectPolled,
  fetchClusterReport,
  startTestReplay,
  startTestServer,
  TOTAL_CPUS_BY_RECORDING,
} from '../e2e/support/test-servers.ts';

const FAULTS: [Fault | 'refused', cause: RegExp][] = [
  ['refused', /the connection was refused/],
  ['hang', /timed out with no response after 2 s/],
  ['slow', /too slow and timed out after 2 s/],
  ['cut-off', /the response was cut off/],
  ['short', /the JSON is cut off/],
  ['oversized', /larger than the size limit of 4 MiB/],
  [{ status: 200, body: '['.repeat(1000) }, /nests deeper than the limit/],
  ['html', /an HTML or XML page, not JSON/],
  [401, /HTTP 401 Unauthorized; the credentials/],
  [{ status: 401, headers: { 'www-authenticate': 'Negotiate' } }, /HTTP 401 .*set "auth: kerberos"/],
  [403, /HTTP 403 Forbidden/],
  [404, /HTTP 404 Not Found/],
  [500, /HTTP 500 Internal Server Error/],
  [503, /HTTP 503 Service Unavailable; there is no leader/],
  ['redirect-loop', /redirects to itself, in a loop/],
];

describe.each([
  { name: 'mesos', otherName: 'yarn', path: '/slaves', cpus: TOTAL_CPUS_BY_RECORDING.reservations, brokenPaths: /./ },
  // One failing essential endpoint fails the poll, although the others would give a partial capture.
  {
    name: 'yarn',
    otherName: 'mesos',
    path: '/ws/v1/cluster/nodes',
    cpus: TOTAL_CPUS_BY_RECORDING.labels,
    brokenPaths: /nodes/,
  },
])('when $name fails', ({ name, otherName, path, cpus, brokenPaths }) => {
  let replays: Record<string, ReplayServer>;
  let vacancy: VacancyServer;

  beforeAll(async () => {
    replays = { mesos: await startReplayServer('mesos/reservations'), yarn: await startReplayServer('yarn/labels') };
    const limits = ['--refresh', '300ms', '--timeout', '2s', '--max-answer', '4MiB'];
    vacancy = await startVacancy(['--mesos', replays.mesos.url, '--yarn', replays.yarn.url, ...limits]);
    await vi.waitUntil(async () => !(await fetchClusterReport(vacancy, name)).stale, { timeout: 30_000 });
  });
  afterAll(() => Promise.all([vacancy.stop(), replays.mesos.stop(), replays.yarn.stop()]));

  test.each(FAULTS)(
    '%s reports its cause, keeps the last capture, does not affect the other cluster, and recovers',
    async (fault, cause) => {
      const replay = replays[name];
      const healthyReport = await fetchClusterReport(vacancy, name);
      // The node list fails first. Otherwise a poll in progress could get it, lose the rest, and replace the capture.
      replay.setFault(fault === 'refused' ? 502 : fault, /slaves|state(?!-)|nodes/);
      await expectPolled(async () => (await fetchClusterReport(vacancy, name)).error).not.toBeNull();
      if (fault === 'refused') await replay.stop();
      else replay.setFault(fault, brokenPaths);

      await expectPolled(async () => (await fetchClusterReport(vacancy, name)).error ?? '').toMatch(cause);
      const staleReport = await fetchClusterReport(vacancy, name);
      expect(staleReport.error).toContain(`Cluster ${name}: GET ${path}`);
      expect(staleReport.error).toContain(replay.url);
      expect(staleReport).toMatchObject({
        stale: true,
        total: { cpus },
        tenants: healthyReport.tenants,
        notes: healthyReport.notes,
      });
      expect((await fetch(`${vacancy.url}/api/clusters/${name}/fit?cpus=1`)).status).toBe(503);
      await expectPolled(async () => {
        const { stale: otherIsStale, fetchedAt } = await fetchClusterReport(vacancy, otherName);
        return !otherIsStale && fetchedAt > staleReport.fetchedAt;
      }).toBe(true);

      replay.setFault(null);
      if (fault === 'refused') await replay.resume();
      await expectPolled(() => fetchClusterReport(vacancy, name)).toMatchObject({
        stale: false,
        error: null,
        failedEndpoints: healthyReport.failedEndpoints,
        total: { cpus },
      });
    },
  );
});

test('a cluster that was never reached has an error and no figures, and is not ready', async () => {
  const replay = await startTestReplay('mesos/reservations');
  replay.setFault(500);
  const vacancy = await startTestServer('--mesos', replay.url, '--refresh', '200ms');
  expect(await fetchClusterReport(vacancy, 'mesos')).toMatchObject({
    error: expect.stringContaining('HTTP 500'),
    fetchedAt: null,
    total: null,
    idle: null,
    offerable: null,
  });
  expect((await fetch(`${vacancy.url}/healthz`)).status).toBe(200);
  expect((await fetch(`${vacancy.url}/readyz`)).status).toBe(503);
  replay.setFault(null);
  await expectPolled(async () => (await fetch(`${vacancy.url}/readyz`)).status).toBe(200);
});

test('200 viewers cause as many scheduler requests as one', async () => {
  const replay = await startTestReplay('mesos/reservations');
  replay.delayMs = 20;
  const startedAt = Date.now();
  const vacancy = await startTestServer('--mesos', replay.url, '--refresh', '1s');
  const paths = [
    'status',
    'report',
    ...['details/frameworks', 'snapshot', 'captures/latest/queries/summary', 'fit?cpus=1'].map(
      (path) => `clusters/mesos/${path}`,
    ),
  ];
  const simulateViewer = async () => {
    for (const path of paths) {
      const response = await fetch(`${vacancy.url}/api/${path}`);
      expect(response.status, path).toBe(200);
      await response.arrayBuffer();
    }
  };
  await Promise.all(Array.from({ length: 200 }, simulateViewer));

  const refreshCount = Math.ceil((Date.now() - startedAt) / 1000);
  const requestedPaths = replay.requests.map(({ path }) => path);
  expect(requestedPaths).toContain('/frameworks');
  for (const path of new Set(requestedPaths))
    expect(requestedPaths.filter((requestedPath) => requestedPath === path).length, path).toBeLessThanOrEqual(
      refreshCount,
    );
  expect(replay.maxInFlightCount).toBe(1);
  expect(new Set(replay.requests.map(({ method }) => method))).toEqual(new Set(['GET']));
});
