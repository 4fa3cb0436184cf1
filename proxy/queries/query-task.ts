/** The messages between `QueryPool` and its workers. */
import type { SerializedError } from '../../src/core/api/serialized-error.ts';
import type { Params } from '../../src/core/model/link.ts';
import type { StoredCapture } from '../history/capture-store.ts';
import type { CompressedBody } from '../response-body.ts';

export interface QueryTask {
  clusterName: string;
  capture: StoredCapture;
  /** Null only parses the capture, ahead of its queries. */
  query: { name: string; params: Params } | null;
  /** The results of on-demand endpoints, by endpoint name. */
  details: Record<string, CompressedBody | SerializedError>;
}

export type QueryOutcome =
  | { type: 'result'; json: Uint8Array }
  | { type: 'error'; error: SerializedError }
  /** The task must be run again with this endpoint in `details`. */
  | { type: 'missing-detail'; endpointName: string };

/** A worker posts this when it has parsed the capture and begins the query. */
export interface QueryStartedMessage {
  startedTaskId: number;
}
