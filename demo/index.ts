import type { DemoCluster, DemoOptions } from './cluster.ts';
import { createMesosCluster } from './mesos/index.ts';
import { createYarnCluster } from './yarn/index.ts';

/** Creates one Mesos and one YARN cluster. Each is generated lazily, on its first request. */
export function createDemoClusters(options: DemoOptions = {}): DemoCluster[] {
  const resolvedOptions = { ...options, nodes: options.nodes ?? 100, seed: options.seed ?? 1 };
  return [createMesosCluster(resolvedOptions), createYarnCluster(resolvedOptions)];
}
