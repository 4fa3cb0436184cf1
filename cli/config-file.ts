import type { Config } from '../proxy/config/load.ts';
import { configureKeytab } from '../proxy/upstream/credentials/kerberos.ts';
import { InputError } from '../src/core/model/errors.ts';
import { getOrCreate } from '../src/core/model/lazy.ts';

export interface ConfigOptions {
  config?: string[];
  cluster?: string[];
}

/** The file may be a pipe, which can be read only once. */
const configCache = new Map<ConfigOptions, Promise<Config>>();

export async function getConfig(options: ConfigOptions): Promise<Config | null> {
  const [file, secondFile] = options.config ?? [];
  if (secondFile !== undefined) throw new InputError('--config: give it only once; one file holds many clusters.');
  return file === undefined ? null : getOrCreate(configCache, options, () => loadConfigFile(file, options.cluster));
}

async function loadConfigFile(file: string, selectedNames: string[] | undefined): Promise<Config> {
  const { loadConfig } = await import('../proxy/config/load.ts');
  const { readHadoopAddresses } = await import('./hadoop-conf.ts');
  const config = await loadConfig(file, {
    selectedNames,
    readHadoopConf: (directory) => readHadoopAddresses(directory, ''),
  });
  if (config.keytab) configureKeytab(config.keytab);
  return config;
}
