/** The flags that name clusters, which every command shares. */
import type { Command } from 'commander';
import {
  type ClusterSettings,
  DEFAULT_LIMITS,
  parseDuration,
  parseMaxResponseBytes,
  type RequestLimits,
} from '../proxy/settings.ts';
import { InputError } from '../src/core/model/errors.ts';
import { formatList } from '../src/core/model/list.ts';
import { parseQuantity } from '../src/core/model/quantity.ts';
import { type ConfigOptions, getConfig } from './config-file.ts';

type SourceFlag = 'mesos' | 'marathon' | 'yarn' | 'hadoop-conf' | 'snapshot';

export interface SourceOptions extends ConfigOptions {
  /** In the order typed, which pairs each --marathon with its --mesos. */
  sources?: [flag: SourceFlag, value: string][];
  demo?: boolean;
  demoNodes?: string;
  timeout?: string;
  maxAnswer?: string;
}

const SOURCE_FLAGS: [SourceFlag, placeholder: string, description: string][] = [
  ['mesos', 'urls', 'a Mesos master; commas separate the replicas of one cluster'],
  ['marathon', 'urls', 'the Marathon of the --mesos before it, for pending demand'],
  ['yarn', 'urls', 'a YARN ResourceManager; commas separate the replicas of one cluster'],
  ['hadoop-conf', 'dir', "take the ResourceManagers from this directory's yarn-site.xml"],
  ['snapshot', 'file', 'a file from "vacancy capture", or a saved /state, /slaves or /nodes response'],
];

const MAX_DEMO_NODES = 100_000;

export const collectOptionValues = (value: string, previousValues: string[] = []): string[] => [
  ...previousValues,
  value,
];

export function addSourceOptions(command: Command): Command {
  command.optionsGroup('Sources (each may be repeated):');
  for (const [flag, placeholder, description] of SOURCE_FLAGS) {
    command.option(`--${flag} <${placeholder}>`, description);
    command.on(`option:${flag}`, (value: string) => {
      command.setOptionValue('sources', [...(command.getOptionValue('sources') ?? []), [flag, value]]);
    });
  }
  return command
    .option('--demo', 'a simulated cluster of each kind')
    .optionsGroup('Reading them:')
    .option('--config <file>', 'a YAML file of clusters, credentials and task shapes', collectOptionValues)
    .option('--cluster <name>', 'only this cluster', collectOptionValues)
    .option('--demo-nodes <n>', 'nodes in each demo cluster (default: 100)')
    .option('--timeout <time>', 'for each request to a cluster (default: 30s)')
    .option('--max-answer <size>', 'the largest response body, after decompression (default: 256MiB)')
    .optionsGroup('Options:');
}

/** With no source, `defaultsToDemo` gives the demo; otherwise that is an error, so that no script gets demo figures by accident. */
export async function resolveClusters(options: SourceOptions, defaultsToDemo = false): Promise<ClusterSettings[]> {
  const config = await getConfig(options);
  const limits = parseLimits(options);
  const clusters = [...(config?.clusters ?? []), ...(await parseSourceFlags(options))].map((cluster) =>
    cluster.origin === 'live' ? { ...cluster, ...limits } : cluster,
  );
  if (options.demo || options.demoNodes !== undefined || (defaultsToDemo && !config && clusters.length === 0)) {
    clusters.push(...(await createDemoSettings(options.demoNodes)));
  }
  if (!config && clusters.length === 0) {
    throw new InputError(
      'Name a source: --mesos URL, --yarn URL, --hadoop-conf DIR, --snapshot FILE, --config FILE or --demo.',
    );
  }
  return selectClusters(clusters, options.cluster, config?.names ?? []);
}

export async function resolveSingleCluster(options: SourceOptions): Promise<ClusterSettings> {
  const [cluster, ...others] = await resolveClusters(options);
  if (cluster && others.length === 0) return cluster;
  const names = formatList(
    [cluster, ...others].map((candidate) => candidate?.name ?? ''),
    12,
  );
  throw new InputError(
    `This command reads one cluster, and the sources give ${names}; choose one with --cluster NAME.`,
  );
}

async function parseSourceFlags(options: SourceOptions): Promise<ClusterSettings[]> {
  const clusters: ClusterSettings[] = [];
  const counts = new Map<string, number>();
  const allocateName = (baseName: string): string => {
    const count = (counts.get(baseName) ?? 0) + 1;
    counts.set(baseName, count);
    return count === 1 ? baseName : `${baseName}-${count}`;
  };
  const addLiveCluster = (kind: string, addresses: string[]): void => {
    clusters.push({
      origin: 'live',
      name: allocateName(kind),
      kind,
      scheduler: { addresses },
      services: {},
      shapes: [],
      ...DEFAULT_LIMITS,
    });
  };

  const marathons: [precedingMesosCount: number, addresses: string[]][] = [];
  for (const [flag, value] of options.sources ?? []) {
    if (value.trim() === '' || value.startsWith('--')) throw new InputError(`--${flag} needs a value.`);
    const addresses = value.split(/[,\s]+/).filter(Boolean);
    if (flag === 'snapshot') clusters.push({ origin: 'snapshot', name: allocateName(flag), file: value, shapes: [] });
    else if (flag === 'hadoop-conf')
      addLiveCluster('yarn', (await import('./hadoop-conf.ts')).readHadoopAddresses(value));
    else if (flag === 'marathon') marathons.push([counts.get('mesos') ?? 0, addresses]);
    else addLiveCluster(flag, addresses);
  }

  const masters = clusters.flatMap((cluster) => (cluster.origin === 'live' && cluster.kind === 'mesos' ? cluster : []));
  for (const [precedingMesosCount, addresses] of marathons) {
    const master = masters[Math.max(0, precedingMesosCount - 1)];
    if (!master) throw new InputError('--marathon needs a --mesos to belong to.');
    if (master.services.marathon) {
      throw new InputError('Give one --marathon after each --mesos, with commas between its replicas.');
    }
    master.services.marathon = { addresses };
  }
  return clusters;
}

const parseLimits = ({ timeout, maxAnswer }: SourceOptions): Partial<RequestLimits> => ({
  ...(timeout !== undefined && { timeoutMs: parseDuration(timeout, '--timeout') }),
  ...(maxAnswer !== undefined && { maxResponseBytes: parseMaxResponseBytes(maxAnswer, '--max-answer') }),
});

async function createDemoSettings(nodesText: string | undefined): Promise<ClusterSettings[]> {
  const nodes = nodesText === undefined ? undefined : parseQuantity('nodes', nodesText, '--demo-nodes');
  if (nodes !== undefined && !(Number.isInteger(nodes) && nodes >= 1 && nodes <= MAX_DEMO_NODES)) {
    throw new InputError(`--demo-nodes: write a whole number from 1 to ${MAX_DEMO_NODES}.`);
  }
  const { createDemoClusters } = await import('../demo/index.ts');
  return createDemoClusters({ nodes }).map(({ name }) => ({ origin: 'demo', name, nodes }));
}

function selectClusters(
  clusters: ClusterSettings[],
  selectedNames: string[] | undefined,
  configuredNames: string[],
): ClusterSettings[] {
  const names = clusters.map(({ name }) => name);
  const duplicateName = names.find((name, index) => names.indexOf(name) !== index);
  if (duplicateName)
    throw new InputError(`Two sources give a cluster named "${duplicateName}"; leave one of them out.`);
  const unknownName = selectedNames?.find((name) => !names.includes(name));
  if (unknownName !== undefined) {
    const availableNames = formatList([...new Set([...configuredNames, ...names])], 12);
    throw new InputError(`There is no cluster "${unknownName.slice(0, 60)}"; the sources give ${availableNames}.`);
  }
  return selectedNames ? clusters.filter(({ name }) => selectedNames.includes(name)) : clusters;
}
