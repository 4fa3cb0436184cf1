import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Properties, Scenario } from '../src/core/adapters/yarn/testing/scenario.ts';
import { createRunDirectory, DEFAULT_HADOOP_VERSION } from './build.ts';
import { Cluster } from './cluster.ts';
import { buildAddressProperties, writeJvmFiles } from './configuration.ts';
import { Jvm } from './jvm.ts';
import { findFreePort } from './ports.ts';

/** ZooKeeper's session timeout, which is roughly the duration of a failover. */
const SESSION_TIMEOUT_MS = 10_000;

/** A standby queries the other replicas' admin ports to find the active one. */
interface ReplicaPorts {
  web: number;
  admin: number;
}

interface ZooKeeper {
  port: number;
  stop(): Promise<void>;
}

/** The ZooKeeper jar that Hadoop depends on includes the server. */
export async function startZooKeeper(): Promise<ZooKeeper> {
  const directory = await createRunDirectory();
  const port = await findFreePort();
  const settings = [
    `dataDir=${directory}`,
    'clientPortAddress=127.0.0.1',
    `clientPort=${port}`,
    'tickTime=1000',
    'admin.enableServer=false',
  ];
  await writeJvmFiles(directory);
  await writeFile(join(directory, 'zoo.cfg'), settings.join('\n'));
  const jvm = await Jvm.start(DEFAULT_HADOOP_VERSION, directory, [
    'org.apache.zookeeper.server.ZooKeeperServerMain',
    'zoo.cfg',
  ]);
  return {
    port,
    stop: async () => {
      await jvm.stop();
      await rm(directory, { recursive: true });
    },
  };
}

export async function findReplicaPorts(): Promise<ReplicaPorts> {
  return { web: await findFreePort(), admin: await findFreePort() };
}

/** Starts one of the ResourceManagers that elect their leader in ZooKeeper. It has no nodes yet. */
export function startReplica(
  scenario: Scenario,
  replicas: ReplicaPorts[],
  ownPorts: ReplicaPorts,
  zooKeeper: ZooKeeper,
): Promise<Cluster> {
  const getReplicaId = (ports: ReplicaPorts): string => `rm${replicas.indexOf(ports) + 1}`;
  const site: Properties = Object.assign(
    {
      'yarn.resourcemanager.ha.enabled': true,
      'yarn.resourcemanager.ha.rm-ids': replicas.map(getReplicaId).join(','),
      'yarn.resourcemanager.ha.id': getReplicaId(ownPorts),
      'yarn.resourcemanager.cluster-id': 'lab',
      'yarn.resourcemanager.zk-timeout-ms': SESSION_TIMEOUT_MS,
      'yarn.resourcemanager.zk-address': `127.0.0.1:${zooKeeper.port}`,
    },
    ...replicas.map((ports) => ({
      ...buildAddressProperties(ports.web, `.${getReplicaId(ports)}`),
      [`yarn.resourcemanager.admin.address.${getReplicaId(ports)}`]: `127.0.0.1:${ports.admin}`,
    })),
    scenario.site,
  );
  return Cluster.startEmpty({ ...scenario, site }, { port: ownPorts.web });
}
