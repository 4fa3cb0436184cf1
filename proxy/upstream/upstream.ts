import { setTimeout as sleep } from 'node:timers/promises';
import type { Adapter } from '../../src/core/model/adapter.ts';
import type { Capture, EndpointResponse } from '../../src/core/model/capture.ts';
import type { Endpoint } from '../../src/core/model/endpoint.ts';
import { MissingDataError, ResponseError } from '../../src/core/model/errors.ts';
import { getOrCreate } from '../../src/core/model/lazy.ts';
import type { Address } from './address.ts';
import { IN_FLIGHT_FAILURE, isTimeout, OptionalRequests } from './optional-requests.ts';
import { findReplicaFailure, formatPollFailure, type ReplicaAttempt } from './replica-attempt.ts';
import { isResponse, type RequestFailure, type RequestResult, type Service } from './service.ts';

/** `fetchedAt` is the time of the oldest essential response. */
export interface PollResponses extends Pick<Capture, 'fetchedAt' | 'responses' | 'failures'> {
  /** The poll's duration beyond that of the slowest essential response. */
  optionalEndpointWaitMs: number;
  /** A request timed out or is still in flight. */
  hasTimeouts: boolean;
}

export interface UpstreamOptions {
  clusterName: string;
  adapter: Adapter;
  scheduler: Service;
  /** By `Endpoint.service`. */
  services: Readonly<Record<string, Service>>;
  refreshMs: number;
  getTime(): number;
}

interface PreviousPoll {
  address: Address;
  fetchedAt: number;
  respondedEndpoints: Set<string>;
  timedOutEndpoints: Set<string>;
  /** Of the endpoints that have `getReuseMs`. */
  reusableResponses: Map<string, EndpointResponse>;
}

/** After an essential endpoint has failed for this long, captures are built from the remaining endpoints. */
const ESSENTIAL_RETRY_PERIOD_MS = 5 * 60_000;
/** After a long parse, timers fire before responses that have already arrived are read. */
const IO_DELAY_MS = 100;

/** One cluster's services. Finds the leading replica, and sends all of a poll's scheduler requests to it. */
export class Upstream {
  /** The attempts of the latest poll, in order. */
  attempts: ReplicaAttempt[] = [];
  readonly adapter: Adapter;
  readonly scheduler: Service;
  readonly services: UpstreamOptions['services'];
  readonly optionalRequests: OptionalRequests;
  readonly #clusterName: string;
  readonly #getTime: () => number;
  #previousPoll: PreviousPoll | null = null;

  constructor({ clusterName, adapter, scheduler, services, refreshMs, getTime }: UpstreamOptions) {
    this.adapter = adapter;
    this.scheduler = scheduler;
    this.services = services;
    this.optionalRequests = new OptionalRequests(refreshMs);
    this.#clusterName = clusterName;
    this.#getTime = getTime;
  }

  /**
   * Tries each replica until `parse` accepts its responses, waiting `optionalTimeoutMs` for an optional endpoint.
   * Throws MissingDataError, naming the cluster, the endpoint and the cause.
   */
  async pollLeader<Result>(optionalTimeoutMs: number, parse: (responses: PollResponses) => Result): Promise<Result> {
    const attempts: ReplicaAttempt[] = [];
    const serviceRequests = new Map<string, Promise<RequestResult>>();
    const untried = new Set(this.scheduler.addresses);
    let address: Address | undefined = this.scheduler.currentAddress;
    this.attempts = attempts;
    while (address) {
      untried.delete(address);
      const attempt = await this.#pollReplica(address, optionalTimeoutMs, serviceRequests);
      attempts.push(attempt);
      try {
        if (!attempt.failure) return this.#acceptAttempt(attempt, parse);
      } catch (error) {
        if (error instanceof MissingDataError)
          throw new MissingDataError(`Cluster ${this.#clusterName}: ${error.message}`);
        if (!(error instanceof ResponseError)) throw error;
        attempt.failure = { endpointName: error.endpoint, kind: 'failed', message: error.message };
        attempt.results.set(error.endpoint, attempt.failure);
      }
      const leader: Address | undefined = attempt.failure.leader;
      address = leader && untried.has(leader) ? leader : [...untried][0];
    }
    throw new MissingDataError(`Cluster ${this.#clusterName}: ${formatPollFailure(this.adapter, attempts)}`);
  }

  /** Sends one request outside a poll, to the last leader. Returns null if the endpoint's service is not configured. */
  async requestEndpoint(name: string): Promise<RequestResult | null> {
    const { service } = this.#getEndpoint(name);
    if (!service) return this.scheduler.requestReplica(this.scheduler.currentAddress, name);
    return this.services[service]?.requestAnyReplica(name) ?? null;
  }

  #getEndpoint(name: string): Endpoint {
    return this.adapter.endpoints[name] as Endpoint;
  }

  #acceptAttempt<Result>(attempt: ReplicaAttempt, parse: (responses: PollResponses) => Result): Result {
    const { address, results, optionalEndpointWaitMs } = attempt;
    const responses: Capture['responses'] = {};
    const failures: Capture['failures'] = {};
    let fetchedAt = this.#getTime();
    // In the adapter's order, so that equal responses always give an equal capture.
    for (const [name, { isEssential }] of Object.entries(this.adapter.endpoints)) {
      const result = results.get(name);
      if (!result) continue;
      if (isResponse(result)) {
        responses[name] = result;
        if (isEssential) fetchedAt = Math.min(fetchedAt, result.fetchedAt);
      } else {
        failures[name] = { kind: result.kind, message: result.message };
      }
    }
    const timedOutEndpoints = new Set([...results].flatMap(([name, result]) => (isTimeout(result) ? name : [])));
    const parsed = parse({
      fetchedAt,
      responses,
      failures,
      optionalEndpointWaitMs,
      hasTimeouts: timedOutEndpoints.size > 0,
    });
    this.#previousPoll = {
      address,
      fetchedAt,
      respondedEndpoints: new Set(Object.keys(responses)),
      timedOutEndpoints,
      reusableResponses: new Map(Object.entries(responses).filter(([name]) => this.#getEndpoint(name).getReuseMs)),
    };
    this.scheduler.preferAddress(address);
    // `attempts` outlives the poll, and must not keep the response bodies in memory.
    for (const [name, response] of Object.entries(responses)) results.set(name, { ...response, text: '' });
    return parsed;
  }

  /** `serviceRequests` shares the requests to secondary services among the attempts of one poll. */
  async #pollReplica(
    address: Address,
    optionalTimeoutMs: number,
    serviceRequests: Map<string, Promise<RequestResult>>,
  ): Promise<ReplicaAttempt> {
    const startedAt = Date.now();
    const previous = this.#previousPoll?.address === address ? this.#previousPoll : null;
    const results = new Map<string, RequestResult>();
    const schedulerRequests = new Map<string, Promise<RequestResult>>();
    const essentialRequests: Promise<void>[] = [];
    let essentialDurationMs = 0;
    /** Once this is set, no further request is sent to the replica. */
    let fatalFailure: RequestFailure | undefined;
    let hasResponded = false;
    const replicaFailed = Promise.withResolvers<RequestResult>();

    const requestScheduler = async (name: string): Promise<RequestResult> => {
      const result = fatalFailure ?? (await this.scheduler.requestReplica(address, name));
      hasResponded ||= isResponse(result) || !(result.transportReason === 'unreachable' || isTimeout(result));
      if (!isResponse(result) && (result.isStandby || !hasResponded || this.#isRequired(name))) {
        fatalFailure ??= result;
        replicaFailed.resolve(IN_FLIGHT_FAILURE);
      }
      return result;
    };

    const requestEssentialEndpoint = (name: string): Promise<RequestResult> => {
      const sentAt = Date.now();
      const request = requestScheduler(name);
      const recordDuration = (result: RequestResult): void => {
        if (isResponse(result)) essentialDurationMs = Math.max(essentialDurationMs, Date.now() - sentAt);
      };
      essentialRequests.push(request.then(recordDuration, () => {}));
      return request;
    };

    /** A scheduler whose essential endpoints are slow gets that much more time for its optional ones. */
    const waitForDeadline = async ({ service }: Endpoint): Promise<void> => {
      await sleep(optionalTimeoutMs, undefined, { ref: false });
      await Promise.all(essentialRequests);
      await sleep(IO_DELAY_MS + (service ? 0 : essentialDurationMs), undefined, { ref: false });
    };

    const startRequest = async (name: string, endpoint: Endpoint, service: Service): Promise<RequestResult> => {
      const reusable = previous?.reusableResponses.get(name);
      if (reusable && this.#canReuse(endpoint, reusable)) return reusable;
      // An essential endpoint that timed out without failing the previous poll is treated as optional.
      if (endpoint.isEssential && !previous?.timedOutEndpoints.has(name)) return requestEssentialEndpoint(name);
      return this.optionalRequests.getResult(
        `${name} ${endpoint.service ?? address.base}`,
        () => (endpoint.service ? service.requestAnyReplica(name) : requestScheduler(name)),
        waitForDeadline(endpoint),
      );
    };

    await this.adapter.poll(async (name) => {
      const endpoint = this.#getEndpoint(name);
      const service = endpoint.service ? this.services[endpoint.service] : this.scheduler;
      if (!service) return null;
      const requests = endpoint.service ? serviceRequests : schedulerRequests;
      const request = getOrCreate(requests, name, () => startRequest(name, endpoint, service));
      // Failover to the next replica does not wait for a secondary service.
      const result = await (endpoint.service ? Promise.race([request, replicaFailed.promise]) : request);
      results.set(name, result);
      return result;
    });
    const failure = findReplicaFailure(this.adapter, results, (name) => this.#isRequired(name));
    // A timeout on a failed replica does not indicate that the endpoint is slow.
    if (failure)
      for (const name of schedulerRequests.keys()) this.optionalRequests.clearPreviousResult(`${name} ${address.base}`);
    return { address, results, failure, optionalEndpointWaitMs: Date.now() - startedAt - essentialDurationMs };
  }

  #canReuse(endpoint: Endpoint, response: EndpointResponse): boolean {
    const ageMs = this.#getTime() - response.fetchedAt;
    return ageMs >= 0 && ageMs < (endpoint.getReuseMs?.(response) ?? 0);
  }

  /** Whether the endpoint is essential and the last capture had its response, so that its failure fails the poll. */
  #isRequired(name: string): boolean {
    const previous = this.#previousPoll;
    if (!previous?.respondedEndpoints.has(name) || !this.#getEndpoint(name).isEssential) return false;
    return this.#getTime() - previous.fetchedAt < ESSENTIAL_RETRY_PERIOD_MS;
  }
}
