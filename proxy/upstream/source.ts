import type { ClusterStatus } from '../../src/core/api/status.ts';
import type { Capture, EndpointResponse } from '../../src/core/model/capture.ts';
import type { ClusterSnapshot } from '../../src/core/queries/cluster-snapshot.ts';
import type { PollResponses } from './upstream.ts';

export interface PollResult extends Pick<PollResponses, 'optionalEndpointWaitMs' | 'hasTimeouts'> {
  capture: Capture;
  snapshot: ClusterSnapshot;
}

/** Produces the captures of one cluster. */
export interface Source {
  name: string;
  kind: string;
  /** Whether the cluster is live, the demo or a snapshot file. */
  origin: ClusterStatus['origin'];
  /** Also true for a snapshot of the demo. */
  isDemo: boolean;
  getNativeUiUrl(): string | null;
  /**
   * Polls once. An optional endpoint that has not responded in time is in `capture.failures`, and a later poll uses its
   * response. Throws MissingDataError, naming the cluster, the endpoint and the cause.
   */
  pollCluster(): Promise<PollResult>;
  /**
   * For one-shot commands: waits for slow optional endpoints, and with `loadsTasks` for the task list, then polls again
   * so that the node data is current.
   */
  pollForCommand(options?: { loadsTasks: boolean }): Promise<PollResult>;
  /** Fetches an on-demand endpoint, at most once per refresh interval. Throws InputError or MissingDataError. */
  fetchDetail(endpointName: string): Promise<EndpointResponse>;
}
