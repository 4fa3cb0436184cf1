import { expect, onTestFinished, test, vi } from 'vitest';
import { QUERY_LIMITS, type QueryLimits, QueryPool } from './query-pool.ts';

function startPool(limits: Partial<QueryLimits>) {
  const workerUrl = new URL('test-worker.ts', import.meta.url);
  const pool = new QueryPool(workerUrl, expect.unreachable, { ...QUERY_LIMITS, ...limits });
  onTestFinished(() => pool.stop());
  return (name: string) => {
    const controller = new AbortController();
    const counter = new BigInt64Array(new SharedArrayBuffer(8));
    const task = { clusterName: 'prod', capture: null, query: { name, params: { counter } }, details: {} };
    const outcome = pool.runTask(task, controller.signal).catch((error) => error);
    return { outcome, controller, getCount: () => Atomics.load(counter, 0) };
  };
}

const waitUntil = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 30_000 });

const waitUntilStopped = (getCount: () => bigint) =>
  waitUntil(async () => {
    const count = getCount();
    await new Promise((resolve) => setTimeout(resolve, 300));
    return getCount() === count;
  });

test('a query is terminated at the time limit, and the pool continues', async () => {
  const startQuery = startPool({ timeoutMs: 300 });
  const { outcome, getCount } = startQuery('spin');
  expect(await outcome).toMatchObject({
    name: 'QueryTimeoutError',
    message: expect.stringMatching(/time limit of 0.3 s; lower "count"/),
  });
  await waitUntilStopped(getCount);
  expect(await startQuery('fast').outcome).toBeTypeOf('number');
});

test('a running query is terminated when its signal aborts, and a queued one never starts', async () => {
  const startQuery = startPool({ timeoutMs: 600_000, slowAfterMs: 200 });
  const [running, queued] = [startQuery('spin'), startQuery('spin')];
  queued.controller.abort();
  await waitUntil(running.getCount);
  running.controller.abort();
  for (const { outcome } of [running, queued]) expect((await outcome).name).toBe('AbortError');
  await waitUntilStopped(running.getCount);
  expect(queued.getCount()).toBe(0n);
});

test('fast queries share one thread, which survives an abort', async () => {
  const startQuery = startPool({ slowAfterMs: 30_000 });
  const queries = Array.from({ length: 20 }, () => startQuery('fast'));
  queries[0].controller.abort();
  expect(new Set(await Promise.all(queries.map(({ outcome }) => outcome))).size).toBe(1);
});

test('eight slow queries leave a thread to other queries', async () => {
  const startQuery = startPool({ timeoutMs: 600_000, slowAfterMs: 50 });
  const slowQueries = Array.from({ length: 8 }, () => startQuery('spin'));
  await waitUntil(slowQueries[1].getCount);
  expect(await startQuery('fast').outcome).toBeTypeOf('number');
  expect(slowQueries.filter(({ getCount }) => getCount() > 0n)).toHaveLength(2);
});

test('the queue is bounded in length and in waiting time', async () => {
  const startQuery = startPool({ slowAfterMs: 30_000, maxQueueLength: 1, queueTimeoutMs: 200 });
  const [, queued, rejected] = [startQuery('spin'), startQuery('fast'), startQuery('fast')];
  expect(await rejected.outcome).toMatchObject({
    name: 'BusyError',
    message: expect.stringContaining('queue is full'),
  });
  expect(await queued.outcome).toMatchObject({ name: 'BusyError', message: expect.stringContaining('waited 0.2 s') });
});
