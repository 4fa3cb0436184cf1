import { readFileSync } from 'node:fs';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { request } from 'undici';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type ReplayServer, startReplayServer } from '../../e2e/support/replay.ts';
import { runVacancy, startVacancy, type VacancyServer } from '../../e2e/support/server.ts';
import {
  expectPolled,
  startTestReplay,
  startTestServer,
  TOTAL_CPUS_BY_RECORDING,
} from '../../e2e/support/test-servers.ts';
import { ADAPTERS } from '../../src/core/adapters/index.ts';
import { loadResponses } from '../../src/core/adapters/testing/load-responses.ts';
import { fitSchema, reportSchema } from '../../src/core/api/schemas.ts';

/** Unlike fetch, it neither decodes the body nor follows a redirect, and can set Host. */
async function sendRawRequest(url: string, headers = {}, method = 'GET') {
  const response = await request(url, { headers, method });
  return {
    status: response.statusCode,
    headers: response.headers,
    body: Buffer.from(await response.body.arrayBuffer()),
  };
}

const fetchJson = async (url: string) => (await fetch(url)).json();

describe('a server of one cluster', () => {
  let master: ReplayServer;
  let vacancy: VacancyServer;
  let clusterUrl: string;

  beforeAll(async () => {
    master = await startReplayServer('mesos/fragmentation');
    vacancy = await startVacancy(['--mesos', master.url, '--refresh', '1h', '--allow-host', 'Wall.Example']);
    clusterUrl = `${vacancy.url}/api/clusters/mesos`;
  });
  afterAll(() => Promise.all([vacancy.stop(), master.stop()]));

  test('reports by the schema, with nodes only when requested', async () => {
    const [plain] = reportSchema.parse(await fetchJson(`${vacancy.url}/api/report`)).clusters;
    expect(plain).toMatchObject({
      name: 'mesos',
      stale: false,
      demo: false,
      total: { cpus: TOTAL_CPUS_BY_RECORDING.fragmentation },
    });
    expect(plain.nodes).toBeUndefined();
    expect((await fetchJson(`${vacancy.url}/api/report?nodes=true`)).clusters[0].nodes).toHaveLength(36);
  });

  test('fit returns the number of tasks that the real master launched', async () => {
    const fitResult = fitSchema.parse(await fetchJson(`${clusterUrl}/fit?role=*&cpus=1&mem=8GiB&count=100`));
    expect(fitResult).toMatchObject({ asked: 100, fits: 13 });
  });

  test.each([
    ['clusters/mesos/fit', 400, 'input'],
    ['clusters/mesos/fit?cpus=1&memory=8g', 400, 'input'],
    ['clusters/mesos/fit?cpus=1&mem=8&mem=192', 400, 'input'],
    ['clusters/mesos/fit?cpus=many', 400, 'input'],
    ['clusters/mesos/fit?cpus=1&where=host~(', 400, 'input'],
    ['clusters/mesos/details/flags', 400, 'input'],
    ['clusters/mesos/trend?range=ever', 400, 'input'],
    ['clusters/mesos/trend?points=1000000', 400, 'input'],
    ['clusters/mesos/trend?role=web', 400, 'input'],
    ['report?nodes=maybe', 400, 'input'],
    ['clusters/prod/fit?cpus=1', 404, 'not-found'],
    ['clusters/mesos/captures/old', 404, 'not-found'],
    ['clusters/mesos/responses/constructor', 404, 'not-found'],
    ['clusters/mesos/captures/old/queries/summary', 404, 'not-found'],
    ['slaves', 404, 'not-found'],
    ['clusters/mesos/captures/latest/queries/fit?cpus=many', 200, 'input'],
    ['clusters/mesos/captures/latest/queries/constructor', 200, 'input'],
  ])('api/%s is %i', async (path, status, kind) => {
    const response = await fetch(`${vacancy.url}/api/${path}`);
    expect([response.status, (await response.json()).error.kind]).toEqual([status, kind]);
  });

  test.each([
    ['fit?cpus=many', 'cpus'],
    ['captures/latest/queries/fit?cpus=1&count=0', 'count'],
    ['trend?points=0', 'points'],
    ['trend?range=ever', 'range'],
  ])('the error of %s has the field %s', async (path, field) => {
    expect((await fetchJson(`${clusterUrl}/${path}`)).error).toMatchObject({ kind: 'input', field });
  });

  test("serves the capture's response bodies byte for byte, in each encoding", async () => {
    const [{ captureId, summary }] = (await fetchJson(`${vacancy.url}/api/status`)).clusters;
    expect(await fetchJson(`${clusterUrl}/captures/${captureId}/queries/summary`)).toEqual({ result: summary });
    const { responses } = await fetchJson(`${clusterUrl}/captures/${captureId}`);
    const url = `${clusterUrl}/responses/${responses.slaves.digest}`;
    const plain = await sendRawRequest(url);
    expect(plain.body.toString()).toBe(
      ADAPTERS.mesos.endpoints.slaves.scrub(loadResponses('mesos/fragmentation')['/slaves'] as string),
    );
    expect(plain.headers['cache-control']).toContain('immutable');
    expect(brotliDecompressSync((await sendRawRequest(url, { 'accept-encoding': 'gzip, br' })).body)).toEqual(
      plain.body,
    );
    expect(gunzipSync((await sendRawRequest(url, { 'accept-encoding': 'br;q=0, GZIP;q=0.5' })).body)).toEqual(
      plain.body,
    );
  });

  test('responds 304 to a matching ETag', async () => {
    const { etag } = (await sendRawRequest(`${vacancy.url}/api/report`)).headers;
    const revalidation = await sendRawRequest(`${vacancy.url}/api/report`, { 'if-none-match': etag });
    expect([revalidation.status, revalidation.body.length]).toEqual([304, 0]);
  });

  test('has the first capture in its trend, and a gap before it', async () => {
    const { points } = await fetchJson(`${clusterUrl}/trend?range=1h`);
    expect(points[0].total).toBeNull();
    expect(points.at(-1).total.cpus).toBe(TOTAL_CPUS_BY_RECORDING.fragmentation);
  });

  test.each([
    ['localhost:1', 200],
    ['[::1]:8710', 200],
    ['wall.example', 200],
    ['rebound.example', 403],
    ['127.0.0.1.rebound.example', 403],
  ])('responds to the Host %s with %i', async (host, status) => {
    for (const path of ['/', '/api/report'])
      expect((await sendRawRequest(vacancy.url + path, { host })).status).toBe(status);
    expect((await sendRawRequest(`${vacancy.url}/healthz`, { host })).status).toBe(200);
  });

  test('accepts only GET and HEAD', async () => {
    expect((await sendRawRequest(`${vacancy.url}/api/report`, {}, 'POST')).status).toBe(405);
    expect((await sendRawRequest(`${vacancy.url}/api/report`, {}, 'HEAD')).status).toBe(200);
  });

  test.each(['/assets/gone.js', '/assets/..%2f..%2fnode%2fvacancy.js', '/package.json'])(
    'has no file %s',
    async (path) => {
      expect((await sendRawRequest(vacancy.url + path)).status).toBe(404);
    },
  );

  test('serves the OpenAPI file that is in the docs', async () => {
    expect(await fetchJson(`${vacancy.url}/api/openapi.json`)).toEqual(
      JSON.parse(readFileSync('docs/openapi.json', 'utf8')),
    );
  });

  test('a second server reports that the port is in use', async () => {
    const { code, stderr } = await runVacancy(['--listen', new URL(vacancy.url).host]);
    expect(code).toBe(2);
    expect(stderr).toMatch(/^vacancy: Cannot listen on .*the port is in use/m);
  });
});

test.each([
  ['/', ''],
  ['/mesos-ui/', '/mesos-ui'],
  ['/ops/capacity', '/ops/capacity'],
])('one build serves everything under %s', async (basePath, prefix) => {
  const { url } = await startTestServer(
    '--mesos',
    (await startTestReplay('mesos/reservations')).url,
    '--base-path',
    basePath,
  );
  const { origin } = new URL(url);
  for (const path of ['', '/', '?where=a', '/wall', '/c/mesos/nodes/host.example:8041?where=rack%3Dr1']) {
    const response = await fetch(origin + prefix + path);
    const page = await response.text();
    expect(page).toContain(`<base href="${prefix}/">`);
    expect(new URL(response.url).search).toBe(new URL(origin + path).search);
    for (const [, file] of page.matchAll(/(?:src|<link[^>]* href)="([^"]+)"/g)) {
      const asset = await fetch(new URL(file, `${origin}${prefix}/`));
      expect([asset.status, asset.url.startsWith(`${origin}${prefix}/`)], file).toEqual([200, true]);
      if (file.endsWith('.js')) expect(asset.headers.get('cache-control')).toContain('immutable');
    }
  }
  for (const path of ['/api/report', '/healthz', '/readyz'])
    expect((await fetch(origin + prefix + path)).status).toBe(200);
  expect((await fetch(`${origin}/api/report`)).status).toBe(prefix ? 404 : 200);
});

test("a cluster's text is escaped in the status that the page embeds", async () => {
  const version = "</script><script>alert(1)</script>$'<!--";
  const responses = { ...loadResponses('mesos/reservations'), '/version': JSON.stringify({ version }) };
  const { url } = await startTestServer('--mesos', (await startTestReplay(responses)).url);
  const page = await (await fetch(url)).text();
  const [, status] = /<script type="application\/json" id="status">(.*?)<\/script>/s.exec(page);
  expect(JSON.parse(status).clusters[0].summary.version).toBe(version);
});

test('a capture stays fetchable for a while after the next, and keeps its content id while nothing changes', async () => {
  const master = await startTestReplay('mesos/reservations');
  const { url } = await startTestServer('--mesos', master.url, '--refresh', '1s');
  const fetchStatus = async () => (await fetchJson(`${url}/api/status`)).clusters[0];
  const first = await fetchStatus();
  await expectPolled(async () => (await fetchStatus()).captureId).not.toBe(first.captureId);
  const fetchManifestStatus = async () => (await fetch(`${url}/api/clusters/mesos/captures/${first.captureId}`)).status;
  expect(await fetchManifestStatus()).toBe(200);
  expect((await fetchStatus()).summaryId).toBe(first.summaryId);
  master.setResponses('mesos/fragmentation');
  await expectPolled(async () => (await fetchStatus()).summaryId).not.toBe(first.summaryId);
  await expectPolled(fetchManifestStatus).toBe(404);
});

test('a query on the previous capture gives the result of that capture', async () => {
  const master = await startTestReplay('mesos/reservations');
  const { url } = await startTestServer('--mesos', master.url, '--refresh', '3s');
  const [first] = (await fetchJson(`${url}/api/status`)).clusters;
  master.setResponses('mesos/fragmentation');
  await expectPolled(async () => (await fetchJson(`${url}/api/status`)).clusters[0].summaryId).not.toBe(
    first.summaryId,
  );
  const { result } = await fetchJson(`${url}/api/clusters/mesos/captures/${first.captureId}/queries/summary`);
  expect(result).toEqual(first.summary);
});

test('a query fetches the on-demand endpoint that it needs, and recovers from its failure', async () => {
  const master = await startTestReplay('mesos/reservations');
  const { url } = await startTestServer('--mesos', master.url, '--refresh', '500ms');
  const [{ id }] = JSON.parse(loadResponses('mesos/reservations')['/slaves'] as string).slaves;
  const runQuery = () => fetchJson(`${url}/api/clusters/mesos/captures/latest/queries/nodeTasks?id=${id}`);
  master.setFault(500, /frameworks/);
  expect(JSON.stringify(await runQuery())).toContain('GET /frameworks: HTTP 500');
  master.setFault(null);
  await expectPolled(runQuery).toHaveProperty('result');
});

test('SIGTERM lets a request in flight finish, and the log is JSON', async () => {
  const master = await startTestReplay('mesos/reservations');
  const vacancy = await startVacancy(['--mesos', master.url, '--refresh', '1h']);
  master.delayMs = 500;
  const slowResponse = fetch(`${vacancy.url}/api/clusters/mesos/snapshot`);
  await expectPolled(() => master.requests.at(-1).path).toContain('frameworks');
  const stopped = vacancy.stop();
  expect((await (await slowResponse).json()).format).toBe('vacancy-snapshot');
  expect(await stopped).toBe(0);
  const lines = vacancy.output.stderr.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line)).at(-1)).toMatchObject({ level: 'info', msg: 'stopped' });
});

test('with no source it serves the demo, labelled, with a backfilled trend', async () => {
  const { url } = await startTestServer();
  const { clusters } = await fetchJson(`${url}/api/report`);
  expect(clusters.map(({ kind, demo, error }) => [kind, demo, error])).toEqual([
    ['mesos', true, null],
    ['yarn', true, null],
  ]);
  const { points } = await fetchJson(`${url}/api/clusters/${clusters[0].name}/trend?range=10m`);
  expect(points.filter(({ total }) => total).length).toBeGreaterThan(2);
});
