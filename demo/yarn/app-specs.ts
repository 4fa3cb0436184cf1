import { getRandom } from '../random.ts';
import { createResource, type Resource } from './resources.ts';

export interface AppSpec {
  name: string;
  type: string;
  user: string;
  /** The path of a leaf queue. */
  queue: string;
  label: string;
  /** The size of the ApplicationMaster (AM) container. */
  amResource: Resource;
  /** The AM's node label. Defaults to `label`. */
  amLabel?: string;
  shape: Resource;
  /** The requested container count varies between `minContainers` and `maxContainers` with the time of day. */
  minContainers: number;
  maxContainers: number;
  phase: number;
  /** Whether it is scheduled only after all other applications. */
  isScheduledLast?: boolean;
}

/** The application count and the application size both grow with the square root of `scale`. */
export function getAppCountFactor(scale: number): number {
  return Math.ceil(Math.sqrt(scale));
}

const DEFAULT_AM_RESOURCE = createResource(1, 4);
const HIGHMEM = { label: 'highmem', amResource: createResource(1, 8), shape: createResource(4, 32) };

type AppTemplate = Pick<AppSpec, 'name' | 'user' | 'queue' | 'minContainers' | 'maxContainers'> &
  Partial<AppSpec> & { copyCount?: number };

/** In scheduling order. Container counts are the sum over all copies at 100 nodes. */
const TEMPLATES: AppTemplate[] = [
  {
    name: 'daily revenue',
    user: 'reports',
    queue: 'prod.reporting',
    minContainers: 90,
    maxContainers: 220,
    copyCount: 3,
    phase: 0.5,
  },
  {
    name: 'warehouse query',
    type: 'TEZ',
    user: 'hive',
    queue: 'analytics.warehouse',
    minContainers: 130,
    maxContainers: 330,
    copyCount: 4,
  },
  {
    name: 'log compaction',
    type: 'MAPREDUCE',
    user: 'sandbox',
    queue: 'default',
    minContainers: 30,
    maxContainers: 70,
    copyCount: 2,
  },
  // The combined demand of these exceeds the default partition's capacity.
  {
    name: 'orders load',
    user: 'etl',
    queue: 'prod.etl',
    minContainers: 190,
    maxContainers: 220,
    copyCount: 3,
    shape: createResource(4, 16),
  },
  { name: 'clickstream sessions', user: 'etl', queue: 'prod.etl', minContainers: 450, maxContainers: 470 },
  {
    name: 'schema backfill',
    user: 'sandbox',
    queue: 'default',
    minContainers: 8,
    maxContainers: 8,
    amResource: createResource(2, 8),
    isScheduledLast: true,
  },
  // Blocked by the queue maximum, the user limit and the AM limit respectively, in a partition with idle resources.
  {
    ...HIGHMEM,
    name: 'variant calling',
    user: 'genomics',
    queue: 'research.genomics',
    minContainers: 44,
    maxContainers: 60,
    phase: 0.2,
  },
  {
    ...HIGHMEM,
    name: 'churn features',
    user: 'growth',
    queue: 'analytics.adhoc',
    minContainers: 26,
    maxContainers: 38,
  },
  {
    ...HIGHMEM,
    name: 'notebook',
    user: 'jupyter',
    queue: 'analytics.notebooks',
    minContainers: 0,
    maxContainers: 0,
    copyCount: 13,
    amResource: createResource(2, 16),
  },
  {
    ...HIGHMEM,
    name: 'finance cube',
    user: 'reports',
    queue: 'prod.reporting',
    minContainers: 4,
    maxContainers: 34,
    phase: 0.55,
  },
  {
    name: 'fraud scoring',
    type: 'Apache Flink',
    user: 'flink',
    queue: 'prod.streaming',
    label: 'realtime',
    minContainers: 8,
    maxContainers: 30,
    copyCount: 2,
  },
  {
    name: 'ranking model',
    user: 'ml',
    queue: 'research.training',
    label: 'gpu',
    shape: createResource(6, 56, 1),
    minContainers: 10,
    maxContainers: 20,
    copyCount: 2,
    phase: 0.4,
  },
  {
    name: 'arm64 packages',
    user: 'ci',
    queue: 'research.builds',
    label: 'arm64',
    amLabel: '',
    minContainers: 8,
    maxContainers: 16,
  },
];

export function buildBuiltInApps(scale: number, seed: number, hasGpus: boolean): AppSpec[] {
  return TEMPLATES.flatMap(({ copyCount = 1, ...template }, templateIndex) => {
    const appCount = copyCount * getAppCountFactor(scale);
    const shape = template.shape ?? createResource(2, 8);
    return Array.from({ length: appCount }, (_, copyIndex) => ({
      type: 'SPARK',
      label: '',
      amResource: DEFAULT_AM_RESOURCE,
      ...template,
      name: appCount > 1 ? `${template.name} ${copyIndex + 1}` : template.name,
      queue: `root.${template.queue}`,
      shape: hasGpus ? shape : { ...shape, gpus: 0 },
      minContainers: (template.minContainers * scale) / appCount,
      maxContainers: (template.maxContainers * scale) / appCount,
      phase: (template.phase ?? 0.65) + 0.08 * getRandom(seed, templateIndex, copyIndex),
    }));
  });
}
