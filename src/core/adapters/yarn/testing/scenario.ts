/** The format of a lab scenario, which recordings store and users write in YAML; docs/lab.md documents its keys. */
import { z } from 'zod';

/** `cpus` are vcores, `mem` is MiB, `gpus` is `yarn.io/gpu`; any other key is a custom resource type. */
const amounts = z.record(z.string(), z.int().nonnegative());
const properties = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

const nodeGroup = z.strictObject({
  /** Hosts are named `NAME-1`, `NAME-2` and so on. */
  nodes: z.string(),
  count: z.int().positive(),
  size: amounts,
  label: z.string().optional(),
  rack: z.string().startsWith('/').optional(),
  attributes: z.record(z.string(), z.string()).optional(),
});

const containerRequest = z.strictObject({
  count: z.int().positive(),
  shape: amounts,
  label: z.string().optional(),
  /** `host` requires `rack` too, as in YARN's AMRMClient. */
  host: z.string().optional(),
  rack: z.string().optional(),
  /** Whether the host or rack is only a preference. */
  relax: z.boolean().optional(),
  attribute: z.strictObject({ name: z.string(), value: z.string() }).optional(),
});

const pendingCause = z.enum([
  'partition-full',
  'guarantee-lent',
  'fragmented',
  'queue-maximum',
  'user-limit',
  'am-limit',
  'application-count',
  'queue-stopped',
  'no-node',
  'too-large',
]);

const application = z.strictObject({
  app: z.string(),
  queue: z.string(),
  user: z.string(),
  /** The ApplicationMaster's container size. If absent, the ApplicationMaster is unmanaged and has no container. */
  master: amounts.optional(),
  label: z.string().optional(),
  asks: z.array(containerRequest).optional(),
  /** The cause for which the scenario expects this application to stay pending. */
  waits: pendingCause.optional(),
});

const step = z.union([
  nodeGroup,
  application,
  z.strictObject({ grow: z.string(), asks: z.array(containerRequest), waits: pendingCause.optional() }),
  z.strictObject({ kill: z.string() }),
  z.strictObject({
    node: z.string(),
    becomes: z.enum(['unhealthy', 'decommissioning', 'decommissioned', 'lost', 'shutdown']),
    report: z.string().optional(),
  }),
  z.strictObject({ relabel: z.string(), label: z.string() }),
  z.strictObject({ resize: z.string(), size: amounts }),
  z.strictObject({ reconfigure: properties }),
]);

const probe = z.strictObject({
  queue: z.string(),
  partition: z.string().optional(),
  user: z.string().optional(),
  /** The name of a running application of `user` that sends the request; by default a new application does. */
  through: z.string().optional(),
  shape: amounts,
});

export const scenarioSchema = z.strictObject({
  name: z.string(),
  about: z.string(),
  scheduler: z.enum(['capacity', 'fair', 'fifo']),
  /** yarn-site.xml */
  site: properties.optional(),
  /** capacity-scheduler.xml, without the prefix `yarn.scheduler.capacity.` */
  capacity: properties.optional(),
  /** The content of fair-scheduler.xml's `<allocations>`. */
  allocations: z.string().optional(),
  /** resource-types.xml */
  resourceTypes: properties.optional(),
  labels: z.record(z.string(), z.enum(['exclusive', 'shared'])).optional(),
  steps: z.array(step),
  probes: z.array(probe).optional(),
});

export type Amounts = z.infer<typeof amounts>;
export type Properties = z.infer<typeof properties>;
export type NodeGroup = z.infer<typeof nodeGroup>;
export type ContainerRequest = z.infer<typeof containerRequest>;
export type PendingCause = z.infer<typeof pendingCause>;
export type Application = z.infer<typeof application>;
export type Step = z.infer<typeof step>;
export type Probe = z.infer<typeof probe>;
export type Scenario = z.infer<typeof scenarioSchema>;
