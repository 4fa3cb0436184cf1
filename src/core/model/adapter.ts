import type { Capture, EndpointFailure, EndpointResponse } from './capture.ts';
import type { Cluster } from './cluster.ts';
import type { Endpoint } from './endpoint.ts';
import type { Simulator } from './simulator.ts';

/** Requests an endpoint by name. Resolves to null if its service is not configured. */
export type EndpointFetcher = (endpointName: string) => Promise<EndpointResponse | EndpointFailure | null>;

/** The interface between one scheduler and the rest of the product. */
export interface Adapter {
  endpoints: Readonly<Record<string, Endpoint>>;
  /** Returns the service's base path, with no trailing slash, from the path of any address that a user may paste. */
  getBasePath(pastedPath: string, service?: string): string;
  /** For an address that is only a host name. */
  getDefaultPort?(service?: string): number;
  /** Returns the path of `endpoint` behind the gateway at `basePath`, or null if the gateway does not serve it. */
  resolvePath?(basePath: string, endpoint: Endpoint): string | null;
  /** Requests the endpoints of one poll, with their fallbacks. */
  poll(fetchEndpoint: EndpointFetcher): Promise<void>;
  /** Whether a response with status 200 came from a replica that is not the leader. */
  isStandby(endpointName: string, text: string): boolean;
  /** Returns the name of the endpoint that a saved response came from, given its parsed body. */
  identifyEndpoint(body: unknown): string | null;
  /** Throws ResponseError if an essential response is malformed, and MissingDataError if no response gives a figure. */
  parseCapture(capture: Capture, simulator: Simulator): Cluster;
}
