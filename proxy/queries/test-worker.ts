/** A worker for the tests of QueryPool. */
import { parentPort, threadId } from 'node:worker_threads';

interface TestTask {
  query: { name: string; params: { counter: BigInt64Array } };
}

/** The query "spin" increments `counter` in an endless loop. Any other query returns the ID of its thread. */
export default function runTask({ task: { query }, taskId }: { task: TestTask; taskId: number }): number {
  parentPort?.postMessage({ startedTaskId: taskId });
  while (query.name === 'spin') Atomics.add(query.params.counter, 0, 1n);
  return threadId;
}
