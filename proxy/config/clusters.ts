/** Converts a cluster entry of the configuration file to `ClusterSettings`. */
import type { z } from 'zod';
import { ADAPTERS } from '../../src/core/adapters/index.ts';
import type { Adapter } from '../../src/core/model/adapter.ts';
import { InputError } from '../../src/core/model/errors.ts';
import { type ClusterSettings, DEFAULT_LIMITS, type ServiceSettings } from '../settings.ts';
import { type Address, parseAddress } from '../upstream/address.ts';
import { runOrAddIssue } from './fields.ts';
import type { ConfigCluster, ConfigFile } from './schema.ts';
import type { Secret } from './secret.ts';

export interface ConfigDependencies {
  /** Resolves `path` relative to the configuration file's directory. */
  resolvePath(path: string): string;
  readHadoopConf(directory: string): string[];
}

const SOURCE_KEYS = ['mesos', 'yarn', 'hadoop-conf', 'snapshot'] as const;

export const resolveSecretPath = (secret: Secret, { resolvePath }: ConfigDependencies): Secret =>
  'file' in secret ? { file: resolvePath(secret.file) } : secret;

export function buildClusterSettings(
  config: ConfigFile,
  index: number,
  dependencies: ConfigDependencies,
  context: z.RefinementCtx,
): ClusterSettings {
  const cluster = config.clusters[index] as ConfigCluster;
  const parseAtPath = <Value>(path: PropertyKey[], parse: () => Value): Value =>
    runOrAddIssue(context, parse, ['clusters', index, ...path]);
  const addIssue = (path: PropertyKey[], message: string): never =>
    parseAtPath(path, (): never => {
      throw new InputError(message);
    });

  const [sourceKey, extraSourceKey] = SOURCE_KEYS.filter((key) => cluster[key] !== undefined);
  if (!sourceKey || extraSourceKey)
    return addIssue(
      extraSourceKey ? [extraSourceKey] : [],
      `give each cluster exactly one of ${SOURCE_KEYS.join(', ')}`,
    );
  if (cluster.marathon && sourceKey !== 'mesos')
    return addIssue(['marathon'], 'it is valid only together with mesos; remove it');

  const { name, shapes: clusterShapes = [] } = cluster;
  const shapes = [
    ...clusterShapes,
    ...(config.shapes ?? []).filter((shared) => clusterShapes.every((shape) => shape.name !== shared.name)),
  ];
  if (sourceKey === 'snapshot')
    return { origin: 'snapshot', name, file: dependencies.resolvePath(cluster.snapshot as string), shapes };

  const kind = sourceKey === 'mesos' ? 'mesos' : 'yarn';
  const parseAddresses = (path: string[], settings: ServiceSettings, service?: string): Address[] =>
    settings.addresses.map((text, addressIndex) =>
      parseAtPath([...path, addressIndex], () =>
        parseServiceAddress(text, settings, ADAPTERS[kind] as Adapter, service),
      ),
    );

  const initialIssueCount = context.issues.length;
  const addresses =
    cluster[kind] ??
    parseAtPath([sourceKey], () => dependencies.readHadoopConf(dependencies.resolvePath(cluster[sourceKey] as string)));
  if (context.issues.length > initialIssueCount) return undefined as never;
  const scheduler = buildServiceSettings(addresses, cluster, config, dependencies);
  const origins = parseAddresses([sourceKey], scheduler).map(({ origin }) => origin);

  const services: Record<string, ServiceSettings> = {};
  if (cluster.marathon) {
    const marathon = buildServiceSettings(cluster.marathon.url, cluster.marathon, config, dependencies);
    // Marathon inherits the scheduler's credentials only on the same origin, as behind the DC/OS gateway.
    const isSameOrigin = parseAddresses(['marathon', 'url'], marathon, 'marathon').every(({ origin }) =>
      origins.includes(origin),
    );
    services.marathon = isSameOrigin ? { ...scheduler, ...marathon } : marathon;
  }
  return {
    origin: 'live',
    name,
    kind,
    scheduler,
    services,
    shapes,
    timeoutMs: cluster.timeout ?? config.timeout ?? DEFAULT_LIMITS.timeoutMs,
    maxResponseBytes: cluster['max-answer'] ?? config['max-answer'] ?? DEFAULT_LIMITS.maxResponseBytes,
  };
}

function parseServiceAddress(text: string, { tls }: ServiceSettings, adapter: Adapter, service?: string): Address {
  const address = parseAddress(text, adapter, service);
  // With `tls` set, the operator expects the credentials to be encrypted in transit.
  if (tls && !address.origin.startsWith('https:')) {
    throw new InputError(`tls is set, but ${address.base} is not encrypted; write https://HOST:PORT, or remove tls`);
  }
  return address;
}

function buildServiceSettings(
  addresses: string[],
  { auth, tls }: Pick<ConfigCluster, 'auth' | 'tls'>,
  { kerberos }: ConfigFile,
  dependencies: ConfigDependencies,
): ServiceSettings {
  /** Every object-valued field of `part` is a `Secret`. */
  const resolveSecretPaths = <Part extends object>(part: Part): Part =>
    Object.fromEntries(
      Object.entries(part).map(([key, value]) => [
        key,
        typeof value === 'object' ? resolveSecretPath(value, dependencies) : value,
      ]),
    ) as Part;
  return {
    addresses,
    ...(auth && {
      auth: auth.type === 'kerberos' ? { ...auth, principal: kerberos?.principal } : resolveSecretPaths(auth),
    }),
    ...(tls && { tls: resolveSecretPaths(tls) }),
  };
}
