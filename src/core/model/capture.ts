import type { Resources } from './amounts.ts';
import type { Params } from './link.ts';

export interface EndpointResponse {
  /** The body after the endpoint's `scrub`. */
  text: string;
  /** Epoch ms. */
  fetchedAt: number;
  /** The size before scrubbing. */
  byteCount: number;
}

export interface EndpointFailure {
  /** absent: the server has no such endpoint (404, 405, 410, 501). denied: 401 or 403. */
  kind: 'absent' | 'denied' | 'too-large' | 'failed';
  /** The cause and the remedy, without the cluster's or the endpoint's name. */
  message: string;
}

/** What earlier captures add to this one. */
export interface CaptureHistory {
  /** When each of `Cluster.listOngoingConditions()` was first seen without a break, in epoch ms. */
  firstSeenAt: Record<string, number>;
  /** The largest total of the last hour. */
  peak: { total: Resources; observedAt: number } | null;
}

export const EMPTY_HISTORY: CaptureHistory = { firstSeenAt: {}, peak: null };

/** A task shape named in the configuration, as fit parameters. */
export interface NamedShape {
  name: string;
  params: Params;
}

/** The responses of one poll of one cluster. Every result is computed from one capture. */
export interface Capture {
  id: string;
  cluster: string;
  /** The name of its adapter. */
  kind: string;
  /** Epoch ms. */
  fetchedAt: number;
  /** By endpoint name. An endpoint that was not requested is in neither this nor `failures`. */
  responses: Record<string, EndpointResponse>;
  failures: Record<string, EndpointFailure>;
  history: CaptureHistory;
  shapes: NamedShape[];
}
