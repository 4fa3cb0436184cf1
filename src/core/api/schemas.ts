/** The schemas of the public JSON of `report` and `fit`. The page must import only types, to keep Zod out of its bundle. */
import { z } from 'zod';
import { ACCOUNT_REASONS } from '../model/account-reason.ts';
import type { FitResult } from '../queries/fit/types.ts';

const resources = z.record(z.string(), z.number().nullable()).meta({
  id: 'Resources',
  description: 'cpus, mem and disk in MiB, gpus and custom scalars. A missing key is zero; null is unknown.',
});
const nullableResources = resources.nullable();
const nullableCount = z.number().nullable();
const bound = z.enum(['exact', 'upTo']).describe('upTo: offer order or something hidden may lower the figure.');
const kindAndMessage = z.object({ kind: z.string(), message: z.string() });
const params = z.record(z.string(), z.string().optional()).readonly();

const accountReason = z.object({
  reason: z.enum(ACCOUNT_REASONS),
  amount: resources,
  nodes: nullableCount.describe('How many nodes contribute to it; null for cluster-wide amounts.'),
  by: z.array(z.string()).describe('Who or what withholds it, the largest first.'),
});

export const fitSchema = z.object({
  schema: z.literal(1),
  fetchedAt: z.iso.datetime(),
  tenant: z.string().nullable(),
  partition: z.string().nullable(),
  asked: z.number(),
  fits: z.number().describe('Upper bound on the tasks that can start now; not capped at asked.'),
  fitsAtLeast: z.number().describe('Lower bound: no missing, hidden or assumed input could make it fewer.'),
  bound: bound.describe('exact where fitsAtLeast equals fits.'),
  outlook: z
    .enum(['fits', 'uncertain', 'later', 'never'])
    .describe(
      'uncertain: asked lies between the bounds. later: one task fits once something frees up. never: no node could hold one, even empty.',
    ),
  decision: z.enum(['yes', 'no', 'unknown']).describe('The exit code 0, 1 or 2: the outlook and the verdict together.'),
  verdict: z
    .enum(['safe', 'unsafe', 'unknown'])
    .nullable()
    .describe('With without: unsafe where a displaced task cannot be rescheduled or a volume is lost.'),
  volumesLost: z
    .array(z.object({ host: z.string(), id: z.string(), tenant: z.string(), size: z.number().describe('In MiB.') }))
    .describe('The persistent volumes on the nodes that a what-if removes.'),
  headline: z.string(),
  explanation: z.string(),
  hypothetical: z.string().nullable().describe('The change that was assumed, in a what-if.'),
  displaced: z.number().describe('How many tasks run on the nodes that a what-if removes.'),
  homeless: z.number().describe('How many of those cannot be rescheduled.'),
  askedShape: resources,
  shape: resources.describe("After the scheduler's rounding."),
  offerable: resources,
  account: z.array(accountReason).describe('Adds up to the cluster total.'),
  nodesWithRoom: z.number().describe('The nodes that could take a task. Under a limit, not all of them would get one.'),
  stops: z
    .array(
      z.object({
        code: z.string().describe('The value of stop in a link to these nodes.'),
        why: z.string(),
        nodes: z.number(),
      }),
    )
    .describe('What stops the nodes that take no task.'),
  inMaintenance: nullableCount.describe('How many of the tasks would land on nodes with a maintenance window.'),
  remedies: z.array(
    z.object({
      kind: z.string(),
      message: z.string(),
      detail: z.string(),
      gain: z.number(),
      bound,
      params: params.nullable().describe('Parameters that show the remedy, to merge into those of the request.'),
    }),
  ),
  notes: z.array(kindAndMessage),
}) satisfies z.ZodType<FitResult>;

const totals = {
  total: nullableResources,
  allocated: nullableResources,
  held: nullableResources,
  idle: nullableResources,
  offerable: nullableResources,
  pending: nullableResources,
};

const clusterReport = z.object({
  name: z.string(),
  kind: z.string(),
  version: z.string().nullable(),
  fetchedAt: z.iso.datetime().nullable(),
  stale: z.boolean(),
  error: z.string().nullable(),
  demo: z.boolean(),
  snapshot: z.boolean(),
  failedEndpoints: z
    .array(z.object({ name: z.string(), message: z.string() }))
    .describe('The configured endpoints that failed in the poll that gave these figures.'),
  ...totals,
  offerableBound: bound.nullable(),
  unreserved: nullableResources,
  revocable: z.object({ total: resources, allocated: resources }).nullable(),
  account: z.array(accountReason).nullable().describe('Where every unit is, for the default tenant.'),
  nodeStates: z.record(z.string(), z.number()).nullable(),
  tenants: z.array(
    z.object({
      name: z.string(),
      reserved: nullableResources,
      reservedPorts: nullableCount,
      allocated: nullableResources,
      held: nullableResources,
      offerable: nullableResources,
      pending: nullableResources,
      guarantee: nullableResources,
      limit: nullableResources.describe('Here a missing key is unlimited.'),
      withDescendants: z.object({
        reserved: nullableResources,
        allocated: nullableResources,
        held: nullableResources,
        pending: nullableResources,
      }),
    }),
  ),
  partitions: z.array(
    z.object({
      name: z.string(),
      nodes: nullableCount,
      exclusive: z.boolean().nullable(),
      ...totals,
      pendingScalable: nullableResources,
      pendingBlocked: nullableResources,
      nodesToAdd: nullableCount.describe(
        'The fewest nodes after which nothing waits for room; a limit holds the rest.',
      ),
      nodesForRoom: nullableCount.describe('The nodes that would hold all of pendingScalable if no limit applied.'),
      nodesToLiftLimits: nullableCount.describe(
        'The nodes that also lift the limits that are shares of the partition.',
      ),
      nodeShape: nullableResources,
    }),
  ),
  shapes: z
    .array(
      z.object({
        name: z.string(),
        fits: nullableCount,
        fitsAtLeast: nullableCount,
        bound: bound.nullable(),
        error: z.string().nullable(),
      }),
    )
    .describe('The fit of each task shape named in the configuration.'),
  nodes: z
    .array(
      z.object({
        id: z.string(),
        host: z.string(),
        state: z.string(),
        attributes: z.record(z.string(), z.array(z.string()).readonly()),
        total: resources,
        allocated: resources,
      }),
    )
    .nullable()
    .optional()
    .describe('Over HTTP only with ?nodes=true.'),
  findings: z.array(kindAndMessage),
  notes: z.array(kindAndMessage),
});

export const reportSchema = z.object({ schema: z.literal(1), clusters: z.array(clusterReport) });

/** Compiles only if `Actual` is assignable to `Expected`. */
type AssertAssignable<Actual extends Expected, Expected> = Actual;

/** With the `satisfies` clause of `fitSchema`, this makes a key that only one side has a compile error. */
type _FitSchemaCheck = AssertAssignable<FitResult, z.infer<typeof fitSchema>>;

export type ClusterReport = z.infer<typeof clusterReport>;
export type Report = z.infer<typeof reportSchema>;
