import type { Adapter } from '../../src/core/model/adapter.ts';
import type { EndpointFailure, EndpointResponse } from '../../src/core/model/capture.ts';
import type { Endpoint } from '../../src/core/model/endpoint.ts';
import { ResponseError } from '../../src/core/model/errors.ts';
import { type Address, buildEndpointUrl, findRedirectAddress } from './address.ts';
import { createStatusFailure, TransportError } from './request-errors.ts';
import type { HttpResponse, Transport } from './transport.ts';

/** A failure, with what it reveals about the replica. */
export interface RequestFailure extends EndpointFailure {
  /** The replica reported that it is not the leader. */
  isStandby?: boolean;
  /** The configured replica that it redirected to. */
  leader?: Address;
  transportReason?: TransportError['reason'];
}

export type RequestResult = EndpointResponse | RequestFailure;

export const isResponse = (result: RequestResult): result is EndpointResponse => 'text' in result;

const STANDBY_FAILURE: RequestFailure = { kind: 'failed', message: 'it is a standby, not the leader', isStandby: true };

/** Sends requests to the replicas of a scheduler or of a secondary service. */
export class Service {
  /** The replica that responded last comes first. */
  addresses: readonly Address[];
  readonly #adapter: Adapter;
  readonly #transport: Transport;
  readonly #getTime: () => number;

  constructor(adapter: Adapter, addresses: readonly Address[], transport: Transport, getTime: () => number) {
    this.addresses = addresses;
    this.#adapter = adapter;
    this.#transport = transport;
    this.#getTime = getTime;
  }

  get currentAddress(): Address {
    return this.addresses[0] as Address;
  }

  preferAddress(address: Address): void {
    this.addresses = [address, ...this.addresses.filter((other) => other !== address)];
  }

  async requestReplica(address: Address, endpointName: string): Promise<RequestResult> {
    const endpoint = this.#adapter.endpoints[endpointName] as Endpoint;
    const url = buildEndpointUrl(address, endpoint, this.#adapter);
    if (!url) return { kind: 'absent', message: 'the gateway at this address has no such endpoint' };
    try {
      const response = await this.#transport(url, address.authorization);
      const fetchedAt = this.#getTime();
      const { status, text, byteCount } = response;
      if (status >= 300 && status < 400) return this.#createRedirectFailure(address, url, response, endpoint);
      if (status !== 200) return createStatusFailure(status, response.requiresKerberos);
      if (!endpoint.service && this.#adapter.isStandby(endpointName, text)) return STANDBY_FAILURE;
      return { text: endpoint.scrub(text), fetchedAt, byteCount };
    } catch (error) {
      if (error instanceof ResponseError) return { kind: 'failed', message: error.message };
      if (!(error instanceof TransportError)) throw error;
      const kind = error.reason === 'too-large' ? 'too-large' : 'failed';
      return { kind, message: error.message, transportReason: error.reason };
    }
  }

  /** Tries each replica until one responds. For services whose replicas all give the same response. */
  async requestAnyReplica(endpointName: string): Promise<RequestResult> {
    const failures: RequestFailure[] = [];
    for (const address of this.addresses) {
      const result = await this.requestReplica(address, endpointName);
      if (isResponse(result)) {
        this.preferAddress(address);
        return result;
      }
      failures.push(result);
    }
    return (
      failures.find((failure) => !failure.transportReason && !failure.isStandby) ?? (failures[0] as RequestFailure)
    );
  }

  /** A redirect is never followed. It only selects the configured replica to try next. */
  #createRedirectFailure(
    address: Address,
    url: URL,
    { status, location }: HttpResponse,
    endpoint: Endpoint,
  ): RequestFailure {
    if (!location || !URL.canParse(location, url.href)) {
      return { ...STANDBY_FAILURE, message: `HTTP ${status} with no address; it is a standby and knows of no leader` };
    }
    const target = new URL(location, url);
    const leader = findRedirectAddress(target, this.addresses);
    if (leader && leader !== address) {
      return { kind: 'failed', message: `it redirects to ${leader.base}`, isStandby: true, leader };
    }
    if (leader) {
      const destination = target.pathname === url.pathname ? 'itself, in a loop' : target.pathname.slice(0, 80);
      return { kind: 'failed', message: `it redirects to ${destination}; check the address and the credentials` };
    }
    const endpointPath = url.pathname.slice(address.path.length);
    const prefix = target.pathname.endsWith(endpointPath) ? target.pathname.slice(0, -endpointPath.length) : '';
    const suggestedAddress = target.origin + this.#adapter.getBasePath(prefix || '/', endpoint.service);
    return {
      kind: 'failed',
      message: `it redirects to ${target.origin}, which is not a configured address; if that is a replica, add ${suggestedAddress} to the cluster's addresses`,
      isStandby: endpoint.isEssential,
    };
  }
}
