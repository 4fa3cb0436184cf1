/** The JSON that the server sends to the page. Paths are under the base path. */

import type { Resources } from '../model/amounts.ts';
import type { Capture, EndpointResponse } from '../model/capture.ts';
import type { Summary } from '../queries/summary/types.ts';

/** A capture without its bodies. `GET api/clusters/NAME/responses/DIGEST` returns each body, which is immutable. */
export interface CaptureManifest extends Omit<Capture, 'responses'> {
  responses: Record<string, Omit<EndpointResponse, 'text'> & { digest: string }>;
}

export interface ClusterStatus {
  name: string;
  kind: string;
  origin: 'live' | 'demo' | 'snapshot';
  /** The scheduler's own page, with no credentials. */
  nativeUiUrl: string | null;
  /** The ID of the current capture, for `GET api/clusters/NAME/captures/ID`. Null until a poll succeeds. */
  captureId: string | null;
  /** Equal for two captures whose summaries are the same. */
  summaryId: string | null;
  /** When the oldest essential response of the capture arrived, in epoch ms. */
  capturedAt: number | null;
  /** By the server's clock, so that a wrong clock on a display cannot hide it. */
  ageMs: number | null;
  stale: boolean;
  /** Names the cluster, the endpoint and the cause. */
  error: string | null;
  /** Null until there is a capture, and where the request's `KNOWN_SUMMARIES_HEADER` names it. */
  summary: Summary | null;
}

/** A header of `GET api/status`: the `summaryId`s, joined by commas, of summaries that need not be sent again. */
export const KNOWN_SUMMARIES_HEADER = 'vacancy-known-summaries';

/** `GET api/status`. */
export interface Status {
  /** Changes with each release, which makes a wall reload. */
  build: string;
  refreshMs: number;
  clusters: ClusterStatus[];
}

export interface TrendPoint {
  /** Epoch ms. */
  at: number;
  total: Resources | null;
  allocated: Resources | null;
  offerable: Resources | null;
  pending: Resources | null;
}

/** `GET api/clusters/NAME/trend?range=6h&points=120`, with `tenant` or `partition` for one of those. During an outage the amounts are null. */
export interface Trend {
  stepMs: number;
  points: TrendPoint[];
}
