import type { Amounts } from './amounts.ts';
import type { Label, Message } from './message.ts';

/** One row of a details list. `label` is the name of the scheduler's field or setting. */
export interface DetailField {
  label: string;
  value: Label | number;
}

/** Omits the values that are unknown, empty or infinite. */
export const buildDetailFields = (values: Record<string, Label | number | null | undefined>): DetailField[] =>
  Object.entries(values).flatMap(([label, value]) =>
    value !== null && value !== undefined && (typeof value === 'number' ? Number.isFinite(value) : value !== '')
      ? [{ label, value }]
      : [],
  );

/** A Mesos agent or a YARN node. Adapters extend it with the fields that their policy needs. */
export interface ClusterNode {
  id: string;
  host: string;
  /** The scheduler's term, in lower case, such as active, draining, running or unhealthy. */
  state: string;
  /** An unschedulable node counts in the totals. An excluded node does not, and its `total` is the lost capacity. */
  availability: 'schedulable' | 'unschedulable' | 'excluded';
  /** Removed permanently and deliberately, so it raises no finding. */
  isRetired?: boolean;
  /** Empty for the default partition, and if the scheduler has no partitions. */
  partition: string;
  /** A key for what distinguishes it from other nodes of its size and partition, such as its static reservations. */
  variant?: string;
  /** Every value of each attribute, as text and in the scheduler's order. A range is written "[1-2, 5-6]". */
  attributes: ReadonlyMap<string, readonly string[]>;
  total: Amounts;
  /** May exceed `total` in a resource that the scheduler does not enforce. */
  allocated: Amounts;
  /** Only what is known to be held on this node. */
  held: Amounts;
  /** `total` less `allocated` and `held`, and at least zero. */
  idle: Amounts;
  /** Whether it has a current or a future maintenance window. */
  maintenance: boolean;
  /** The health report, or the reason for its state. */
  statusMessage: Label | null;
}

/** Returns the number of nodes that have each attribute. */
export function countAttributes(nodes: readonly ClusterNode[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const node of nodes) for (const name of node.attributes.keys()) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

/** A reservation or a persistent volume on one node. */
export interface ReservedResource {
  kind: 'reservation' | 'volume';
  /** Null for a reservation. */
  volumeId: string | null;
  tenant: string;
  total: Amounts;
  idle: Amounts;
  details: DetailField[];
}

export interface NodeDetails {
  details: DetailField[];
  reservedResources: ReservedResource[];
  /** False if the node may have a volume that `reservedResources` omits. */
  listsAllVolumes: boolean;
  /** The node's page in the scheduler's own UI: an http(s) URL, or a path under the scheduler's address. */
  nativeUiUrl: string | null;
}

/** A running task, executor or container. */
export interface Task {
  id: string;
  name: Label;
  nodeId: string;
  /** Null if the scheduler does not report it. */
  tenant: string | null;
  /** The name of its framework or application. */
  client: string | null;
  amounts: Amounts;
  ports: number;
  /** The `Requester.options` of its client. */
  capabilities: readonly string[];
  /** A task that uses a persistent volume cannot be rescheduled. */
  usesVolume: boolean;
  /** True if the scheduler does not list it: it represents a part of its node's allocation, and its size is unknown. */
  isAssumed: boolean;
}

/** Creates one task for the `amounts` of a node's allocation that no listed task accounts for. */
export const createUnlistedTask = ({ id }: ClusterNode, amounts: Amounts): Task => ({
  id: `${id} unlisted`,
  name: { code: 'unlisted-task' },
  nodeId: id,
  tenant: null,
  client: null,
  amounts,
  ports: 0,
  capabilities: [],
  usesVolume: false,
  isAssumed: true,
});

export interface TaskList {
  tasks: Task[];
  /** What was assumed about the tasks that the scheduler does not list. */
  assumption: Message | null;
}
