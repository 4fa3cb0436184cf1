/** The entry point of each thread in the query pool. A thread runs one task at a time. */
import { parentPort } from 'node:worker_threads';
import { deserializeError, serializeError } from '../../src/core/api/serialized-error.ts';
import { InputError } from '../../src/core/model/errors.ts';
import { type ClusterSnapshot, openCapture } from '../../src/core/queries/cluster-snapshot.ts';
import { QUERY_NAMES, runQuery } from '../../src/core/queries/run-query.ts';
import { decompressCapture, type StoredCapture } from '../history/capture-store.ts';
import { decompressText } from '../response-body.ts';
import type { QueryOutcome, QueryStartedMessage, QueryTask } from './query-task.ts';

/** By cluster name: the capture that was used last. */
const snapshots = new Map<string, ClusterSnapshot>();
/** A cached snapshot outlives its task, so it looks up on-demand responses here. */
let currentTask: { details: QueryTask['details']; missingEndpointName?: string } = { details: {} };

async function getDetailText(endpointName: string): Promise<string> {
  const detail = currentTask.details[endpointName];
  if (!detail) {
    currentTask.missingEndpointName = endpointName;
    throw new Error(`The task has no response of the on-demand endpoint "${endpointName}".`);
  }
  if ('digest' in detail) return decompressText(detail);
  throw deserializeError(detail);
}

function getSnapshot(clusterName: string, capture: StoredCapture): ClusterSnapshot {
  if (snapshots.get(clusterName)?.capture.id !== capture.manifest.id) {
    // Frees the previous capture first, so that the heap never holds both.
    if (snapshots.delete(clusterName)) globalThis.gc?.();
    snapshots.set(clusterName, openCapture(decompressCapture(capture), getDetailText));
  }
  return snapshots.get(clusterName) as ClusterSnapshot;
}

async function computeResult({ clusterName, capture, query }: QueryTask, taskId: number): Promise<unknown> {
  const name = QUERY_NAMES.find((candidate) => candidate === query?.name);
  if (query && !name) {
    throw new InputError(`There is no query "${query.name.slice(0, 40)}"; use ${QUERY_NAMES.join(', ')}.`);
  }
  const snapshot = getSnapshot(clusterName, capture);
  if (!query || !name) return null;
  parentPort?.postMessage({ startedTaskId: taskId } satisfies QueryStartedMessage);
  return runQuery(name, snapshot, query.params);
}

export default async function runTask({ task, taskId }: { task: QueryTask; taskId: number }): Promise<QueryOutcome> {
  currentTask = { details: task.details };
  const outcome = await computeResult(task, taskId).then(
    (result): QueryOutcome => ({ type: 'result', json: new TextEncoder().encode(JSON.stringify(result ?? null)) }),
    (error): QueryOutcome => ({ type: 'error', error: serializeError(error) }),
  );
  const { missingEndpointName: endpointName } = currentTask;
  return endpointName === undefined ? outcome : { type: 'missing-detail', endpointName };
}
