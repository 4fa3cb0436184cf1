import type { Adapter } from '../../src/core/model/adapter.ts';
import type { Address } from './address.ts';
import { isResponse, type RequestFailure, type RequestResult } from './service.ts';

export type NamedRequestFailure = RequestFailure & { endpointName: string };

/** The results of polling one replica of a scheduler. */
export interface ReplicaAttempt {
  address: Address;
  /** By endpoint name. */
  results: Map<string, RequestResult>;
  /** The failure that makes the results unusable. */
  failure: NamedRequestFailure | null;
  optionalEndpointWaitMs: number;
}

/** Returns the most informative failure if the replica is a standby, or lacks a required or any essential response. */
export function findReplicaFailure(
  { endpoints }: Adapter,
  results: ReplicaAttempt['results'],
  isRequired: (endpointName: string) => boolean,
): NamedRequestFailure | null {
  const requested = Object.keys(endpoints).filter((name) => results.has(name) && !endpoints[name]?.service);
  const failures = requested.flatMap((endpointName) => {
    const result = results.get(endpointName) as RequestResult;
    return isResponse(result) ? [] : [{ ...result, endpointName }];
  });
  const essentialFailures = failures.filter(({ endpointName }) => endpoints[endpointName]?.isEssential);
  const standbyFailures = [...essentialFailures, ...failures].filter(({ isStandby }) => isStandby);
  if (standbyFailures[0]) return standbyFailures.find(({ leader }) => leader) ?? standbyFailures[0];

  const requiredFailure = essentialFailures.find(({ endpointName }) => isRequired(endpointName));
  if (requiredFailure) return requiredFailure;
  if (requested.filter((name) => endpoints[name]?.isEssential).length > essentialFailures.length) return null;
  return essentialFailures.find(({ kind }) => kind !== 'absent') ?? essentialFailures[0] ?? failures[0] ?? null;
}

/** Names the endpoint, the address and the cause for each replica. */
export function formatPollFailure(adapter: Adapter, attempts: ReplicaAttempt[]): string {
  const failures = attempts.flatMap(({ address, failure }) => (failure ? [{ address, ...failure }] : []));
  const causes = failures.map(({ address, endpointName, message }) => {
    const path = adapter.endpoints[endpointName]?.path.split('?')[0] ?? endpointName;
    return `GET ${path} at ${address.base}: ${message}.`;
  });
  if (failures.every(({ leader }) => leader)) causes.unshift('no leader, as the replicas redirect in a loop.');
  else if (failures.some(({ isStandby }) => isStandby)) causes.unshift('no leader among the configured addresses.');
  return causes.join(' ');
}
