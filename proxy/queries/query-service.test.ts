import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { QueryPool } from './query-pool.ts';
import { QueryService } from './query-service.ts';
import { createResponseCache, evictOtherCaptures } from './response-cache.ts';

afterEach(() => {
  vi.restoreAllMocks();
});

/** Each task that reaches the pool is added to `tasks`, where the test completes it. */
function startService() {
  const tasks: { signal: AbortSignal; complete(): void }[] = [];
  vi.spyOn(QueryPool.prototype, 'runTask').mockImplementation(
    (_, signal) =>
      new Promise((resolve, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason));
        tasks.push({ signal, complete: () => resolve({ type: 'result', json: Buffer.from('7') }) });
      }),
  );
  const cache = createResponseCache(1e6);
  const service = new QueryService({ cache, fetchDetail: expect.unreachable, onThreadError: expect.unreachable });
  onTestFinished(() => service.stop());
  const startQuery = (params = {}) => {
    const controller = new AbortController();
    const request = { clusterName: 'prod', capture: { manifest: { id: 'c1' } }, name: 'fit', params, isWrapped: true };
    const result = service.runQuery(request, controller.signal).then(
      ({ plain }) => plain.toString(),
      ({ name }) => name,
    );
    return { result, controller };
  };
  return { tasks, cache, startQuery };
}

test('equal queries share one task, and its result is cached until the next capture', async () => {
  const { tasks, cache, startQuery } = startService();
  const queries = [startQuery({ cpus: '1', mem: '2' }), startQuery({ mem: '2', cpus: '1' })];
  tasks[0].complete();
  for (const { result } of queries) expect(await result).toBe('{"result":7}');
  evictOtherCaptures(cache, 'other-cluster', 'c2');
  expect(await startQuery({ cpus: '1', mem: '2' }).result).toBe('{"result":7}');
  expect(tasks).toHaveLength(1);
  evictOtherCaptures(cache, 'prod', 'c2');
  expect(cache.size).toBe(0);
});

test('a shared task is aborted only when its last client aborts, and a new client starts another', async () => {
  const { tasks, startQuery } = startService();
  const [first, second] = [startQuery(), startQuery()];
  first.controller.abort();
  expect(tasks[0].signal.aborted).toBe(false);
  second.controller.abort();
  const third = startQuery();
  expect(await second.result).toBe('AbortError');
  tasks[1].complete();
  expect(await third.result).toBe('{"result":7}');
});
