import { ADAPTERS } from '../../src/core/adapters/index.ts';
import { InputError } from '../../src/core/model/errors.ts';
import type { LiveCluster, ServiceSettings } from '../settings.ts';
import { parseAddress } from './address.ts';
import { createCredentials } from './credentials/index.ts';
import { PolledSource } from './polled-source.ts';
import { Service } from './service.ts';
import { createHttpTransport } from './transport.ts';

export function createLiveSource(settings: LiveCluster, refreshMs: number): PolledSource {
  const { name, kind, shapes } = settings;
  const adapter = ADAPTERS[kind];
  if (!adapter) throw new InputError(`Cluster ${name}: "${kind}" is not a kind of scheduler that Vacancy knows.`);
  const getTime = (): number => Date.now();

  const createService = (service: ServiceSettings, serviceName?: string): Service => {
    const parsed = service.addresses.map((address) => parseAddress(address, adapter, serviceName));
    const addresses = [...new Map(parsed.map((address) => [address.base, address])).values()];
    if (addresses.length === 0) throw new InputError(`Cluster ${name}: give an address for ${serviceName ?? kind}.`);
    return new Service(adapter, addresses, createHttpTransport(settings, createCredentials(service)), getTime);
  };

  const services = Object.entries(settings.services).map(([key, service]) => [key, createService(service, key)]);
  return new PolledSource({
    clusterName: name,
    kind,
    origin: 'live',
    shapes,
    adapter,
    scheduler: createService(settings.scheduler),
    services: Object.fromEntries(services),
    refreshMs,
    getTime,
  });
}
