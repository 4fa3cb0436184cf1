import { createDemoClusters } from '../../demo/index.ts';
import { ADAPTERS } from '../../src/core/adapters/index.ts';
import { InputError } from '../../src/core/model/errors.ts';
import type { ClusterSettings } from '../settings.ts';
import { parseAddress } from './address.ts';
import { PolledSource } from './polled-source.ts';
import { Service } from './service.ts';
import type { Transport } from './transport.ts';

/** Polls a demo cluster through an in-process transport. `getTime` may return a time in the past. */
export function createDemoSource(
  { name, nodes }: ClusterSettings & { origin: 'demo' },
  refreshMs: number,
  getTime = (): number => Date.now(),
): PolledSource {
  const cluster = createDemoClusters({ nodes }).find((candidate) => candidate.name === name);
  const adapter = cluster && ADAPTERS[cluster.kind];
  if (!adapter) throw new InputError(`The demo has no cluster "${name}".`);

  const createService = (service?: string): Service => {
    const transport: Transport = async (url) => {
      const text = cluster.getResponse(url.pathname + url.search, service, getTime());
      return { status: text === null ? 404 : 200, location: null, text: text ?? '', byteCount: text?.length ?? 0 };
    };
    return new Service(adapter, [parseAddress('http://demo.invalid', adapter, service)], transport, getTime);
  };

  const services = Object.fromEntries(cluster.services.map((service) => [service, createService(service)]));
  const { kind, shapes } = cluster;
  return new PolledSource({
    clusterName: name,
    kind,
    origin: 'demo',
    shapes,
    adapter,
    scheduler: createService(),
    services,
    refreshMs,
    getTime,
  });
}
