import { createLazyGetter } from '../../src/core/model/lazy.ts';
import { createResponder, type DemoCluster, type ResolvedOptions, type Routes } from '../cluster.ts';
import { serializeApps } from './apps.ts';
import {
  serializeClusterInfo,
  serializeConf,
  serializeMetrics,
  serializeNodeLabels,
  serializeNodes,
  serializeSchedulerOverview,
} from './cluster.ts';
import { serializeScheduler } from './scheduler.ts';
import { buildYarnSpec } from './spec.ts';
import { type ClusterState, computeYarnState } from './state.ts';

const ROUTES: Routes<ClusterState> = {
  '/ws/v1/cluster/info': serializeClusterInfo,
  '/ws/v1/cluster/metrics': serializeMetrics,
  '/ws/v1/cluster/nodes': serializeNodes,
  '/ws/v1/cluster/scheduler': serializeScheduler,
  '/ws/v1/cluster/apps': serializeApps,
  '/ws/v1/cluster/get-node-labels': serializeNodeLabels,
  '/ws/v1/cluster/scheduler-overview': serializeSchedulerOverview,
  '/conf': serializeConf,
};

export function createYarnCluster(options: ResolvedOptions): DemoCluster {
  const getSpec = createLazyGetter(() => buildYarnSpec(options));
  return {
    name: 'yarn',
    kind: 'yarn',
    services: [],
    shapes: [
      { name: 'ETL executor', params: { tenant: 'root.prod.etl', cpus: '2', mem: '8GiB' } },
      { name: 'Flink task manager', params: { tenant: 'root.prod.streaming', cpus: '2', mem: '8GiB' } },
    ],
    getResponse: createResponder(ROUTES, (now) => computeYarnState(getSpec(), now)),
  };
}
