import { LRUCache } from 'lru-cache';
import {
  type Capture,
  type CaptureHistory,
  EMPTY_HISTORY,
  type EndpointResponse,
  type NamedShape,
} from '../../src/core/model/capture.ts';
import { InputError, MissingDataError } from '../../src/core/model/errors.ts';
import { computeNextHistory } from '../../src/core/model/history.ts';
import { type ClusterSnapshot, openCapture } from '../../src/core/queries/cluster-snapshot.ts';
import { isResponse, type RequestResult } from './service.ts';
import type { PollResult, Source } from './source.ts';
import { type PollResponses, Upstream, type UpstreamOptions } from './upstream.ts';

/** After a longer gap between captures, no condition is known to have held continuously. */
const MAX_HISTORY_GAP_MS = 5 * 60_000;
/** How long a poll waits for an optional endpoint: half of `refreshMs`, within these bounds. */
const OPTIONAL_TIMEOUT_MS = { min: 1000, max: 5000 };
/** A single read that waits longer than this for an optional or on-demand endpoint requests the essential ones again. */
const SINGLE_READ_OPTIONAL_TIMEOUT_MS = 2000;

interface PolledSourceOptions extends UpstreamOptions {
  kind: string;
  origin: 'live' | 'demo';
  shapes: NamedShape[];
}

/** Builds a capture from each poll of a cluster, with the history of the earlier captures. */
export class PolledSource implements Source {
  readonly name: string;
  readonly kind: string;
  readonly origin: Source['origin'];
  readonly isDemo: boolean;
  readonly upstream: Upstream;
  readonly #options: PolledSourceOptions;
  #previousSnapshot: ClusterSnapshot | null = null;
  /** Disables the TTL in a single read, so that a slow on-demand endpoint is not requested again after the last poll. */
  #retainsOnDemandResults = false;

  /** Failures are cached too, and slow responses for longer, so that viewers cannot overload a slow scheduler. */
  readonly #onDemandResults = new LRUCache<string, RequestResult>({
    max: 16,
    ttlAutopurge: true,
    fetchMethod: async (endpointName, _, { options }) => {
      const startedAt = Date.now();
      const result = await this.upstream.requestEndpoint(endpointName);
      options.ttl = this.#retainsOnDemandResults ? 0 : Math.max(this.#options.refreshMs, 2 * (Date.now() - startedAt));
      return result ?? { kind: 'absent', message: 'its service is not configured' };
    },
  });

  constructor(options: PolledSourceOptions) {
    this.upstream = new Upstream(options);
    this.#options = options;
    this.name = options.clusterName;
    this.kind = options.kind;
    this.origin = options.origin;
    this.isDemo = options.origin === 'demo';
  }

  getNativeUiUrl(): string | null {
    return this.isDemo ? null : this.upstream.scheduler.currentAddress.base;
  }

  pollCluster(): Promise<PollResult> {
    const { min, max } = OPTIONAL_TIMEOUT_MS;
    const timeoutMs = Math.min(Math.max(this.#options.refreshMs / 2, min), max);
    return this.upstream.pollLeader(timeoutMs, (responses) => this.#buildCapture(responses));
  }

  async pollForCommand({ loadsTasks = false } = {}): Promise<PollResult> {
    const pollOnce = (): Promise<PollResult> =>
      this.upstream.pollLeader(SINGLE_READ_OPTIONAL_TIMEOUT_MS, (responses) => this.#buildCapture(responses));
    const result = await pollOnce();
    const polledAt = Date.now();
    if (loadsTasks) {
      this.#retainsOnDemandResults = true;
      // The query that needs the task list receives the same error.
      await result.snapshot.listTasks().catch(() => {});
    }
    if (!result.hasTimeouts && Date.now() - polledAt <= SINGLE_READ_OPTIONAL_TIMEOUT_MS) return result;
    await this.upstream.optionalRequests.waitForPendingRequests();
    return pollOnce();
  }

  async fetchDetail(endpointName: string): Promise<EndpointResponse> {
    const { endpoints } = this.upstream.adapter;
    const endpoint = Object.hasOwn(endpoints, endpointName) ? endpoints[endpointName] : undefined;
    if (!endpoint?.isOnDemand) {
      throw new InputError(`Cluster ${this.name} has no on-demand endpoint "${endpointName.slice(0, 40)}".`);
    }
    const result = await this.#onDemandResults.forceFetch(endpointName);
    if (isResponse(result)) return result;
    throw new MissingDataError(`Cluster ${this.name}: GET ${endpoint.path}: ${result.message}.`);
  }

  #buildCapture({ fetchedAt, responses, failures, optionalEndpointWaitMs, hasTimeouts }: PollResponses): PollResult {
    const capture: Capture = {
      // The random suffix keeps IDs distinct among servers behind one load balancer.
      id: `${fetchedAt.toString(36)}-${Math.random().toString(36).slice(2, 8)}`,
      cluster: this.name,
      kind: this.kind,
      fetchedAt,
      responses,
      failures,
      history: this.#getHistory(fetchedAt),
      shapes: this.#options.shapes,
    };
    const snapshot = openCapture(capture, this.#fetchDetailText);
    // A new leader lists no nodes until they reregister. `isSettled` is false for as long as that can take.
    const { isSettled, nodes } = snapshot.cluster;
    const { terminology } = snapshot.formatter;
    if (!isSettled && nodes?.length === 0 && this.#previousSnapshot?.cluster.nodes?.length) {
      throw new MissingDataError(`the leader is new, and no ${terminology.node[0]} has registered with it yet.`);
    }
    this.#previousSnapshot = snapshot;
    return { capture, snapshot, optionalEndpointWaitMs, hasTimeouts };
  }

  readonly #fetchDetailText = async (endpointName: string): Promise<string> =>
    (await this.fetchDetail(endpointName)).text;

  #getHistory(fetchedAt: number): CaptureHistory {
    if (!this.#previousSnapshot) return EMPTY_HISTORY;
    const history = computeNextHistory(this.#previousSnapshot);
    const gapMs = fetchedAt - this.#previousSnapshot.capture.fetchedAt;
    return gapMs <= Math.max(MAX_HISTORY_GAP_MS, 3 * this.#options.refreshMs)
      ? history
      : { ...history, firstSeenAt: {} };
  }
}
