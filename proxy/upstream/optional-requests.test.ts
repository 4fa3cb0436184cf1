import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { IN_FLIGHT_FAILURE, OptionalRequests } from './optional-requests.ts';
import { isResponse } from './service.ts';

beforeEach(() => {
  vi.useFakeTimers({ now: 0 });
});
afterEach(() => {
  vi.useRealTimers();
});

const sleep = (durationMs: number) => new Promise<void>((resolve) => setTimeout(resolve, durationMs));

/**
 * Polls at `pollTimes` with a deadline of 5 s. Request N takes `durations[N]`, and times out if that is 30 s. Returns
 * each poll's end time with the time of its response, or null for a failure. All times are in seconds.
 */
async function simulatePolls(pollTimes: number[], durations: number[]) {
  const requests = new OptionalRequests(10_000);
  const sendRequest = async () => {
    const duration = durations.shift();
    await sleep(duration * 1000);
    return duration === 30
      ? { ...IN_FLIGHT_FAILURE, message: 'timed out' }
      : { text: '{}', fetchedAt: Date.now(), byteCount: 2 };
  };
  const polls = pollTimes.map(async (time) => {
    await sleep(time * 1000);
    const result = await requests.getResult('queue', sendRequest, sleep(5000));
    return [Date.now() / 1000, isResponse(result) ? result.fetchedAt / 1000 : null];
  });
  await vi.runAllTimersAsync();
  return Promise.all(polls);
}

test('an endpoint that starts hanging fails in the same poll, delays only that poll, and recovers', async () => {
  expect(await simulatePolls([0, 10, 20, 30, 41, 51], [1, 30, 1, 1])).toEqual([
    [1, 1],
    [15, null],
    [20, null],
    [30, null],
    [41, null],
    [52, 52],
  ]);
});

test('a slow response is used by the following polls, which do not wait', async () => {
  expect(await simulatePolls([0, 10, 20, 30, 40], [15, 15, 15])).toEqual([
    [5, null],
    [10, null],
    [20, 15],
    [30, 15],
    [40, 35],
  ]);
});

test('the response of a slow endpoint is dropped once the next request hangs', async () => {
  expect(await simulatePolls([0, 10, 20], [6, 30])).toEqual([
    [5, null],
    [10, 6],
    [20, null],
  ]);
});

test('after an idle minute, a poll waits for a slow endpoint instead of using its old response', async () => {
  expect(await simulatePolls([0, 60], [8, 8])).toEqual([
    [5, null],
    [68, 68],
  ]);
});
