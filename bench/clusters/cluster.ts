import { fork } from 'node:child_process';
import { once } from 'node:events';
import { getOrCreate } from '../../src/core/model/lazy.ts';
import { settings } from '../settings.ts';
import { runCommand } from '../vacancy-process.ts';
import { type ClusterCommand, type ClusterProcessStatus, type Dataset, MARATHON_PREFIX } from './protocol.ts';

export interface Cluster {
  kind: Dataset['kind'];
  url: string;
  /** The `vacancy` arguments that select this cluster. */
  sourceArgs: string[];
  /** The URLs that `vacancy report` requests. */
  endpointUrls: string[];
  /** From the cluster's metrics endpoint. A page is ready when it displays this number. */
  totalCpus: number;
  /** A tenant that has available resources, for fit queries. */
  tenant: string;
  sendCommand(command: ClusterCommand): Promise<ClusterProcessStatus>;
}

async function fetchTotalCpus(kind: Dataset['kind'], url: string): Promise<number> {
  const metrics = await (await fetch(url + (kind === 'mesos' ? '/metrics/snapshot' : '/ws/v1/cluster/metrics'))).json();
  return metrics['master/cpus_total'] ?? metrics.clusterMetrics.totalClusterResourcesAcrossPartition.vCores;
}

async function startCluster(dataset: Dataset): Promise<Cluster> {
  const { kind, recordingDirectory } = dataset;
  const child = fork(new URL('./process.ts', import.meta.url), [
    JSON.stringify(dataset),
    settings.nativeUiDirectory ?? '',
  ]);
  const waitForStatus = async (): Promise<ClusterProcessStatus> => (await once(child, 'message'))[0];
  const sendCommand = (command: ClusterCommand): Promise<ClusterProcessStatus> => {
    child.send(command);
    return waitForStatus();
  };
  const url = `http://127.0.0.1:${(await waitForStatus()).port}`;
  const sourceArgs = [
    `--${kind}`,
    url,
    ...(kind === 'mesos' && !recordingDirectory ? ['--marathon', url + MARATHON_PREFIX] : []),
  ];
  // The first report warms the response cache, so that no timed run includes generating the bodies.
  const firstReport = await runCommand(['report', ...sourceArgs]);
  if (firstReport.exitCode !== 0) throw new Error(`vacancy report failed: ${firstReport.stderr}`);
  const endpointUrls = Object.keys((await sendCommand({ serveStep: 0 })).requestCounts).map((path) => url + path);
  const tenant = kind === 'yarn' ? 'root.prod.reporting' : recordingDirectory ? '*' : 'web';
  return { kind, url, sourceArgs, endpointUrls, tenant, totalCpus: await fetchTotalCpus(kind, url), sendCommand };
}

const clustersByDataset = new Map<string, Promise<Cluster>>();

/** Returns the cluster, reset to time step 0. Sections share its process, which is idle between requests. */
export async function getCluster(dataset: Dataset): Promise<Cluster> {
  const cluster = await getOrCreate(clustersByDataset, JSON.stringify(dataset), () => startCluster(dataset));
  await cluster.sendCommand({ serveStep: 0 });
  return cluster;
}

export function createDemoDataset(kind: Dataset['kind'], nodeCount: number): Dataset {
  return { kind, options: { nodes: nodeCount } };
}

/** Returns the names and datasets of the 10,000-agent Mesos clusters to which the performance targets apply. */
export function listTargetDatasets(): [string, Dataset][] {
  const { recordingDirectory, datasetName } = settings;
  const datasets: [string, Dataset][] = [['demo', createDemoDataset('mesos', 10_000)]];
  if (recordingDirectory) datasets.push(['recording', { kind: 'mesos', recordingDirectory }]);
  return datasets.filter(([name]) => !datasetName || name === datasetName);
}
