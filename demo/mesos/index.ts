import { createLazyGetter } from '../../src/core/model/lazy.ts';
import { createResponder, type DemoCluster, type ResolvedOptions, type Routes } from '../cluster.ts';
import { serializeSlaves } from './agents.ts';
import { MARATHON_INFO, serializeLaunchQueue } from './marathon.ts';
import {
  BUILD,
  FLAGS,
  serializeFrameworks,
  serializeMaintenanceStatus,
  serializeMetrics,
  serializeState,
  serializeStateSummary,
} from './master.ts';
import { serializeRoles } from './roles.ts';
import { buildMesosSpec } from './spec.ts';
import { type ClusterState, computeMesosState } from './state.ts';

const MASTER_ROUTES: Routes<ClusterState> = {
  '/slaves': serializeSlaves,
  '/roles': serializeRoles,
  '/flags': () => JSON.stringify({ flags: FLAGS }),
  '/state': serializeState,
  '/state-summary': serializeStateSummary,
  '/frameworks': serializeFrameworks,
  '/maintenance/status': serializeMaintenanceStatus,
};

const ROUTES: Routes<ClusterState> = {
  ...MASTER_ROUTES,
  ...Object.fromEntries(Object.entries(MASTER_ROUTES).map(([path, route]) => [`/master${path}`, route])),
  '/version': () => JSON.stringify(BUILD),
  '/metrics/snapshot': serializeMetrics,
  'marathon:/v2/queue': serializeLaunchQueue,
  'marathon:/v2/info': () => JSON.stringify(MARATHON_INFO),
};

export function createMesosCluster(options: ResolvedOptions): DemoCluster {
  const getSpec = createLazyGetter(() => buildMesosSpec(options));
  return {
    name: 'mesos',
    kind: 'mesos',
    services: ['marathon'],
    shapes: [
      { name: 'Web service', params: { tenant: 'web', cpus: '2', mem: '4GiB' } },
      { name: 'Spark executor', params: { tenant: 'analytics', cpus: '4', mem: '14GiB' } },
      { name: 'Training job', params: { tenant: 'ml', cpus: '6', mem: '48GiB', gpus: '1' } },
    ],
    getResponse: createResponder(ROUTES, (now) => computeMesosState(getSpec(), now)),
  };
}
