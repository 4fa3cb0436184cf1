import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { afterEach, describe, expect, test, vi } from 'vitest';
import type { MockResponses } from '../../e2e/support/replay.ts';
import { createTestSource, startTestReplay, TOTAL_CPUS_BY_RECORDING } from '../../e2e/support/test-servers.ts';
import { loadResponses } from '../../src/core/adapters/testing/load-responses.ts';
import type { Source } from './source.ts';

afterEach(() => {
  vi.useRealTimers();
});

/** What a real master sent, as `curl -i` showed it. */
function loadTranscript(name: string) {
  const text = gunzipSync(readFileSync(`fixtures/transcripts/${name}.http.gz`)).toString();
  const [head, body] = text.split(/\r?\n\r?\n/);
  const location = /^Location: (.*)/m.exec(head)?.[1];
  return { status: Number(head.split(' ')[1]), headers: location ? { location } : {}, body };
}

/** A real standby serves these three paths itself, and all others with `defaultResponse`. */
const createStandbyResponses =
  (defaultResponse: ReturnType<typeof loadTranscript>): MockResponses =>
  (path) => {
    const localPath = /^(?:\/master)?\/(flags|version|metrics\/snapshot)/.exec(path)?.[1];
    return localPath ? loadTranscript(`standby-${localPath.replace('/', '-')}`) : defaultResponse;
  };

function createRedirectResponses(leaderUrl: string): MockResponses {
  const { status, headers, body } = loadTranscript('307-standby-slaves');
  const location = headers.location.replace('master-1.example.org:5050', new URL(leaderUrl).host);
  return createStandbyResponses({ status, headers: { location }, body });
}

const pollTotalCpus = async (source: Source) => (await source.pollCluster()).snapshot.cluster.totals.total[0] / 1000;

describe('among Mesos masters', () => {
  test.each([
    [0, 1, 2],
    [1, 0, 2],
    [2, 0, 1],
  ])('the leader is found in the order %i %i %i, and remembered', async (...order) => {
    const leader = await startTestReplay('mesos/reservations');
    const masters = [
      await startTestReplay(createRedirectResponses(leader.url)),
      leader,
      await startTestReplay(createRedirectResponses(leader.url)),
    ];
    const source = createTestSource(
      'mesos',
      order.map((index) => masters[index].url),
    );
    expect(await pollTotalCpus(source)).toBe(TOTAL_CPUS_BY_RECORDING.reservations);
    expect(source.getNativeUiUrl()).toBe(leader.url);
    // A redirect leads straight to the leader, past the other standby.
    expect([masters[0], masters[2]].filter(({ requests }) => requests.length > 0).length).toBeLessThan(2);

    const previousRequestCount = masters[0].requests.length + masters[2].requests.length;
    await source.pollCluster();
    expect(masters[0].requests.length + masters[2].requests.length).toBe(previousRequestCount);
  });

  test("an election fails the poll, and the next capture has only the new leader's responses", async () => {
    const second = await startTestReplay('mesos/reservations');
    const [first, third] = [
      await startTestReplay(createRedirectResponses(second.url)),
      await startTestReplay(createRedirectResponses(second.url)),
    ];
    const source = createTestSource('mesos', [first.url, second.url, third.url]);
    await source.pollCluster();

    await second.stop();
    for (const master of [first, third])
      master.setResponses(createStandbyResponses(loadTranscript('503-no-leader-slaves')));
    await expect(source.pollCluster()).rejects.toThrow(/^Cluster prod: .*no leader/);

    first.setResponses(createRedirectResponses(third.url));
    third.setResponses('mesos/fragmentation');
    const expectedPoll = await createTestSource('mesos', [third.url]).pollCluster();
    const { capture, snapshot } = await source.pollCluster();
    expect(snapshot.cluster.totals.total[0] / 1000).toBe(TOTAL_CPUS_BY_RECORDING.fragmentation);
    for (const [endpointName, { text }] of Object.entries(capture.responses))
      expect(text).toBe(expectedPoll.capture.responses[endpointName].text);
  });

  test('a redirect to an address that is not configured is not followed, and names the address to add', async () => {
    const leader = await startTestReplay('mesos/reservations');
    const standby = await startTestReplay(createRedirectResponses(leader.url));
    const source = createTestSource('mesos', [standby.url.replace('//', '//ops:hunter2@')]);
    const { message } = await source.pollCluster().catch((error) => error);
    expect(message).toContain(`add ${leader.url} to the cluster's addresses`);
    expect(message).not.toContain('hunter2');
    expect(standby.requests[0].headers.authorization).toBe(`Basic ${btoa('ops:hunter2')}`);
    expect(leader.requests).toEqual([]);
  });

  test('a leader that the redirect names by an alias is found among the other addresses', async () => {
    const [leader, alias] = [await startTestReplay('mesos/reservations'), await startTestReplay({})];
    const standby = await startTestReplay(createRedirectResponses(alias.url));
    expect(await pollTotalCpus(createTestSource('mesos', [standby.url, leader.url]))).toBe(
      TOTAL_CPUS_BY_RECORDING.reservations,
    );
    expect(alias.requests).toEqual([]);
  });

  test('two replicas that redirect to each other are each requested once', async () => {
    const first = await startTestReplay({});
    const second = await startTestReplay(createRedirectResponses(first.url));
    first.setResponses(createRedirectResponses(second.url));
    await expect(createTestSource('mesos', [first.url, second.url]).pollCluster()).rejects.toThrow(
      'redirect in a loop',
    );
    for (const { requests } of [first, second])
      expect(requests.filter(({ path }) => /slaves/.test(path))).toHaveLength(1);
  });

  test("an old standby's empty 200 is not an empty cluster", async () => {
    const state = {
      ...JSON.parse(loadTranscript('empty-state').body),
      pid: 'master@127.0.0.1:1',
      leader: 'master@127.0.0.1:2',
    };
    const { elected_time: _, ...unelected } = state;
    const standbyWithOnlyState = await startTestReplay({ '/state.json': JSON.stringify(unelected) });
    await expect(createTestSource('mesos', [standbyWithOnlyState.url]).pollCluster()).rejects.toThrow('standby');

    const standbyWithEmptySlaves = await startTestReplay(
      createStandbyResponses({ status: 200, headers: {}, body: '{"slaves":[],"roles":[]}' }),
    );
    await expect(createTestSource('mesos', [standbyWithEmptySlaves.url]).pollCluster()).rejects.toThrow('standby');
    const leader = await startTestReplay('mesos/reservations');
    expect(await pollTotalCpus(createTestSource('mesos', [standbyWithEmptySlaves.url, leader.url]))).toBe(
      TOTAL_CPUS_BY_RECORDING.reservations,
    );
  });

  test('a dead or hanging first address costs one timeout', async () => {
    const [hanging, leader] = [await startTestReplay({}), await startTestReplay('mesos/reservations')];
    hanging.setFault('hang');
    expect(await pollTotalCpus(createTestSource('mesos', [hanging.url, leader.url], { timeoutMs: 1000 }))).toBe(
      TOTAL_CPUS_BY_RECORDING.reservations,
    );
    expect(hanging.requests.map(({ path }) => path).join()).not.toMatch(/state(\.json)?(,|$)/);
  });

  test("a real 401 is the cause, rather than a fallback's 404", async () => {
    const master = await startTestReplay({ '/slaves': loadTranscript('401-no-credentials') });
    await expect(createTestSource('mesos', [master.url]).pollCluster()).rejects.toThrow(/GET \S*\/slaves .*HTTP 401/);
  });
});

describe('among ResourceManagers', () => {
  const info = (loadResponses('yarn/labels')['/ws/v1/cluster/info'] as string).replace('"ACTIVE"', '"STANDBY"');

  test.each([
    ['a redirect', (location: string) => ({ status: 307, headers: { location } })],
    ['a redirect with no address', () => ({ status: 307, headers: { refresh: '10' } })],
    ['a 200 with text', (location: string) => `This is standby RM. The redirect url is: ${location}`],
    ['an empty 200', () => '{"nodes":null}'],
  ])('a standby that responds with %s is skipped', async (_, createResponse) => {
    const active = await startTestReplay('yarn/labels');
    const standby = await startTestReplay((path) =>
      path.endsWith('/info') ? info : createResponse(active.url + path),
    );
    expect(await pollTotalCpus(createTestSource('yarn', [standby.url, active.url]))).toBe(
      TOTAL_CPUS_BY_RECORDING.labels,
    );
    await expect(createTestSource('yarn', [standby.url]).pollCluster()).rejects.toThrow(
      'no leader among the configured addresses',
    );
  });
});

test('a 403 from an optional endpoint is a failure in the capture', async () => {
  const master = await startTestReplay({
    ...loadResponses('mesos/reservations'),
    '/flags': loadTranscript('403-flags'),
  });
  const { capture } = await createTestSource('mesos', [master.url]).pollCluster();
  expect(capture.failures.flags.kind).toBe('denied');
});

test('after an essential endpoint has failed for five minutes, captures are built without it', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const manager = await startTestReplay('yarn/labels');
  const source = createTestSource('yarn', [manager.url]);
  await source.pollCluster();
  manager.setFault(500, /scheduler$/);
  await expect(source.pollCluster()).rejects.toThrow('GET /ws/v1/cluster/scheduler');
  vi.advanceTimersByTime(5 * 60_000);
  const { capture } = await source.pollCluster();
  expect(capture.failures.scheduler.message).toContain('HTTP 500');
});

test('only on-demand endpoints can be requested by name', async () => {
  const master = await startTestReplay('mesos/reservations');
  const source = createTestSource('mesos', [master.url]);
  for (const endpointName of ['flags', 'constructor', '../teardown'])
    await expect(source.fetchDetail(endpointName)).rejects.toThrow('no on-demand endpoint');
  expect(master.requests).toEqual([]);
});
