import type { Logger } from 'pino';
import type { EndpointFailure } from '../../src/core/model/capture.ts';
import type { ClusterInfo } from './collector.ts';

/** Logs one line when an endpoint of a cluster starts failing, and one when it recovers. */
export class EndpointLog {
  readonly #failingEndpoints = new Set<string>();
  readonly #cluster: ClusterInfo;
  readonly #log: Logger;

  constructor(cluster: ClusterInfo, log: Logger) {
    this.#cluster = cluster;
    this.#log = log;
  }

  recordFailure(endpointName: string, { kind, message }: EndpointFailure): void {
    if (this.#failingEndpoints.has(endpointName)) return;
    this.#failingEndpoints.add(endpointName);
    // Older releases lack some endpoints, which needs no action.
    const level = kind === 'absent' ? 'info' : 'warn';
    this.#log[level]({ ...this.#getLogFields(endpointName), cause: message }, 'endpoint is failing');
  }

  recordSuccess(endpointName: string): void {
    if (this.#failingEndpoints.delete(endpointName))
      this.#log.info(this.#getLogFields(endpointName), 'endpoint recovered');
  }

  #getLogFields(endpointName: string): object {
    return { cluster: this.#cluster.name, endpoint: endpointName, path: this.#cluster.endpointPaths[endpointName] };
  }
}
