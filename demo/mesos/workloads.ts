/** The frameworks and workloads of the Mesos cluster. */

import { createScalars, type Scalars } from './resources.ts';

export const MASTER_ID = '5d3c7a1e-94b2-4f60-8c1d-2e7b0a6f43d9';

export interface Framework {
  id: string;
  name: string;
  roles: string[];
  capabilities: string[];
}

export interface Workload {
  /** For Marathon, the app's id. */
  name: string;
  framework: Framework;
  role: string;
  shape: Scalars;
  /** Whether each task is allocated one port. */
  needsPort?: boolean;
  /** The phase of its load cycle, as a fraction of a day. */
  phase?: number;
}

export function createFramework(index: number, name: string, roles: string[], ...capabilities: string[]): Framework {
  const id = `${MASTER_ID}-${String(index).padStart(4, '0')}`;
  return { id, name, roles, capabilities: ['MULTI_ROLE', 'PARTITION_AWARE', ...capabilities] };
}

export const MARATHON = createFramework(0, 'marathon', ['web', 'ci', 'edge'], 'TASK_KILLING_STATE', 'REGION_AWARE');
const CHRONOS = createFramework(1, 'chronos', ['batch/etl', 'batch/reports'], 'REGION_AWARE');
const SPARK = createFramework(2, 'spark', ['analytics']);
const CASSANDRA = createFramework(3, 'cassandra', ['data/cassandra'], 'RESERVATION_REFINEMENT');
const KAFKA = createFramework(4, 'kafka', ['data/kafka'], 'RESERVATION_REFINEMENT');
const TRAINER = createFramework(5, 'trainer', ['ml'], 'GPU_RESOURCES');
/** Never declines an offer. */
export const STORM = createFramework(6, 'storm', ['streaming']);

export const FRAMEWORKS = [MARATHON, CHRONOS, SPARK, CASSANDRA, KAFKA, TRAINER, STORM];

export const WORKLOADS = {
  search: { name: '/web/search', framework: MARATHON, role: 'web', shape: createScalars(1, 8), needsPort: true },
  api: {
    name: '/web/api',
    framework: MARATHON,
    role: 'web',
    shape: createScalars(2, 4, 2),
    needsPort: true,
    phase: 0.7,
  },
  frontend: {
    name: '/web/frontend',
    framework: MARATHON,
    role: 'web',
    shape: createScalars(0.5, 1, 1),
    needsPort: true,
  },
  sessions: { name: '/web/sessions', framework: MARATHON, role: 'web', shape: createScalars(1, 12), phase: 0.7 },
  runner: { name: '/ci/runner', framework: MARATHON, role: 'ci', shape: createScalars(2, 2, 20) },
  balancer: { name: '/edge/balancer', framework: MARATHON, role: 'edge', shape: createScalars(2, 3), phase: 0.7 },
  transcode: { name: 'transcode', framework: CHRONOS, role: 'batch/etl', shape: createScalars(3, 1, 40), phase: 0.6 },
  report: { name: 'report', framework: CHRONOS, role: 'batch/reports', shape: createScalars(2, 6, 10), phase: 0.5 },
  executor: { name: 'executor', framework: SPARK, role: 'analytics', shape: createScalars(4, 14, 50), phase: 0.65 },
  cassandra: { name: 'node', framework: CASSANDRA, role: 'data/cassandra', shape: createScalars(12, 56) },
  broker: { name: 'broker', framework: KAFKA, role: 'data/kafka', shape: createScalars(6, 24, 600), phase: 0.7 },
  training: { name: 'training', framework: TRAINER, role: 'ml', shape: createScalars(6, 48, 100, 1), phase: 0.4 },
  topology: { name: 'topology', framework: STORM, role: 'streaming', shape: createScalars(2, 8, 5), needsPort: true },
} satisfies Record<string, Workload>;
