import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Poller } from './poller.ts';

beforeEach(() => {
  vi.useFakeTimers({ now: 0 });
});
afterEach(() => {
  vi.useRealTimers();
});

/** With a refresh interval of 10 s. `startTimes` are in seconds. */
function startPoller(poll: { durationMs: number; hasSucceeded?: boolean; optionalEndpointWaitMs?: number }) {
  const startTimes: number[] = [];
  const poller = new Poller(async () => {
    startTimes.push(Date.now() / 1000);
    if (poll.durationMs > 0) await new Promise((resolve) => setTimeout(resolve, poll.durationMs));
    return { hasSucceeded: true, optionalEndpointWaitMs: 0, ...poll };
  }, 10_000);
  const simulateClients = async (seconds: number, clientCount = 1) => {
    for (let second = 0; second < seconds; second++) {
      for (let client = 0; client < clientCount; client++) poller.recordClientRequest();
      await vi.advanceTimersByTimeAsync(1000);
    }
  };
  return { poller, startTimes, simulateClients };
}

test.each([1, 200])('%i clients cause one poll per refresh interval', async (clientCount) => {
  const { startTimes, simulateClients } = startPoller({ durationMs: 300 });
  await simulateClients(59, clientCount);
  expect(startTimes).toEqual([0, 10, 20, 30, 40, 50]);
});

test('an idle poller polls once a minute', async () => {
  const { startTimes } = startPoller({ durationMs: 0 });
  await vi.advanceTimersByTimeAsync(210_000);
  expect(startTimes).toEqual([0, 10, 20, 80, 140, 200]);
});

test('a client of an idle poller starts a poll at once, and waits for it', async () => {
  const { poller, startTimes } = startPoller({ durationMs: 1000 });
  await vi.advanceTimersByTimeAsync(125_000);
  poller.recordClientRequest();
  const resolvedAt = poller.waitForCatchUpPoll(60_000).then(() => Date.now());
  await vi.advanceTimersByTimeAsync(12_000);
  expect(startTimes).toEqual([0, 10, 20, 80, 125, 135]);
  expect(await resolvedAt).toBe(126_000);
});

test('a client that arrives just after a poll causes no extra poll', async () => {
  const { startTimes, simulateClients } = startPoller({ durationMs: 0 });
  await vi.advanceTimersByTimeAsync(83_000);
  await simulateClients(10);
  expect(startTimes).toEqual([0, 10, 20, 80, 90]);
});

test('a slow poll causes a backoff of twice its duration, and raises staleAfterMs', async () => {
  const poll = { durationMs: 8000 };
  const { poller, startTimes, simulateClients } = startPoller(poll);
  await simulateClients(40);
  expect(poller.staleAfterMs).toBe(48_000);
  poll.durationMs = 100;
  await simulateClients(30);
  expect(startTimes).toEqual([0, 24, 48, 58, 68]);
  expect(poller.staleAfterMs).toBe(30_000);
});

test('waiting for optional endpoints causes no backoff', async () => {
  const { poller, startTimes, simulateClients } = startPoller({ durationMs: 8000, optionalEndpointWaitMs: 7900 });
  await simulateClients(39);
  expect(startTimes).toEqual([0, 10, 20, 30]);
  expect(poller.staleAfterMs).toBe(30_000);
});

test('the backoff after a failure is at most three refresh intervals', async () => {
  const { poller, startTimes, simulateClients } = startPoller({ durationMs: 30_000, hasSucceeded: false });
  await simulateClients(130);
  expect(startTimes).toEqual([0, 60, 120]);
  expect(poller.staleAfterMs).toBe(30_000);
});

test('a stopped poller starts no poll', async () => {
  const { poller, startTimes, simulateClients } = startPoller({ durationMs: 500 });
  poller.stop();
  await simulateClients(100);
  expect(startTimes).toEqual([0]);
});
