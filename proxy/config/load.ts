import { createReadStream } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { decodeFile } from '../../src/core/api/decode-file.ts';
import { InputError } from '../../src/core/model/errors.ts';
import { createFileError } from '../file-error.ts';
import { DEFAULT_SETTINGS, type Settings } from '../settings.ts';
import { buildClusterSettings, type ConfigDependencies, resolveSecretPath } from './clusters.ts';
import { parseConfigDocument } from './document.ts';
import { normalizeKey } from './fields.ts';
import { CONFIG_VERSION, type ConfigFile, configSchema } from './schema.ts';

export interface Config extends Settings {
  /** The names of all clusters in the file, including unselected ones. */
  names: string[];
  keytab?: string;
}

interface LoadOptions extends Pick<ConfigDependencies, 'readHadoopConf'> {
  /** The names of the clusters to load. The others are skipped, so their directories need not exist. */
  selectedNames?: string[];
}

/** 200 clusters with every key set need a third of this limit. */
const MAX_CONFIG_BYTES = 512 * 1024;

/** Reads no secret. Throws InputError, naming the line and the remedy of each issue. */
export async function loadConfig(file: string, { selectedNames, readHadoopConf }: LoadOptions): Promise<Config> {
  const bytes = await buffer(createReadStream(file, { end: MAX_CONFIG_BYTES })).catch((error) => {
    throw createFileError('read', file, error);
  });
  if (bytes.length > MAX_CONFIG_BYTES)
    throw new InputError(`${file} is larger than 512 KiB; name the configuration file.`);
  const resolvePath = (path: string): string => resolve(dirname(file), path.replace(/^~(?=\/)/, homedir));
  const schema = z
    .preprocess(checkVersion, configSchema)
    .transform((config, context) => buildSettings(config, { resolvePath, readHadoopConf }, selectedNames, context));
  return parseConfigDocument(decodeFile(bytes), file, schema);
}

/** Runs before the schema, which would report every key of another version as unknown. */
function checkVersion(data: unknown, context: z.RefinementCtx): unknown {
  const [, version] = Object.entries(data as object).find(([key]) => normalizeKey(key) === 'version') ?? [];
  const versionNumber = Number(String(version).replace(/^v/i, ''));
  if (versionNumber === CONFIG_VERSION) return data;
  const message =
    versionNumber > CONFIG_VERSION
      ? `this release reads version ${CONFIG_VERSION} of the file; upgrade Vacancy`
      : `start the file with "version: ${CONFIG_VERSION}"`;
  context.addIssue({ code: 'custom', path: ['version'], message });
  return z.NEVER;
}

function buildSettings(
  config: ConfigFile,
  dependencies: ConfigDependencies,
  selectedNames: string[] | undefined,
  context: z.RefinementCtx,
): Config {
  const { access, kerberos, metrics } = config;
  const defaults = DEFAULT_SETTINGS;
  return {
    listen: config.listen ?? defaults.listen,
    basePath: config['base-path'] ?? defaults.basePath,
    refreshMs: config.refresh ?? defaults.refreshMs,
    logLevel: config['log-level'] ?? defaults.logLevel,
    allowedHosts: config['allow-host'] ?? defaults.allowedHosts,
    frameAncestors: config['frame-ancestors'] ?? defaults.frameAncestors,
    access:
      typeof access === 'object'
        ? { token: resolveSecretPath(access.token, dependencies) }
        : (access ?? defaults.access),
    metrics: {
      tenants: metrics?.tenants ?? defaults.metrics.tenants,
      partitions: metrics?.partitions ?? defaults.metrics.partitions,
    },
    keytab: kerberos?.keytab && dependencies.resolvePath(kerberos.keytab),
    names: config.clusters.map(({ name }) => name),
    clusters: config.clusters.flatMap(({ name }, index) =>
      selectedNames && !selectedNames.includes(name) ? [] : buildClusterSettings(config, index, dependencies, context),
    ),
  };
}
