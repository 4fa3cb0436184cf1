import type { Amounts, ResourceNames } from './amounts.ts';
import type { PendingDemand } from './demand.ts';
import type { EndpointStatus } from './endpoint.ts';
import type { ClusterNode, NodeDetails, Task, TaskList } from './node.ts';
import type { Finding, Note } from './note.ts';
import type { ClusterPolicy } from './policy.ts';
import type { Requester } from './request.ts';
import type { Client, Tenant } from './tenant.ts';

/** What a scheduler supports, which decides the columns and controls that a view shows. */
export interface SchedulerFeatures {
  hasPartitions: boolean;
  hasReservations: boolean;
  hasPorts: boolean;
  hasUsers: boolean;
  hasExecutors: boolean;
  /** The switches of a fit request. `key` is the parameter's name. */
  options: { key: string; label: string }[];
}

/** Null is unknown in every field. */
export interface ResourceTotals {
  total: Amounts | null;
  allocated: Amounts | null;
  held: Amounts | null;
  idle: Amounts | null;
  /** To the default tenant, or summed over partitions. */
  offerable: Amounts | null;
  pending: Amounts | null;
  pendingTaskCount: number | null;
}

/** Its `held` amounts are on nodes that the scheduler does not name. */
export interface Partition extends ResourceTotals {
  /** Empty for the default partition. */
  name: string;
  /** Of the nodes that count in the totals. */
  nodeCount: number | null;
  exclusive: boolean | null;
  /** Allocated here to requests for another partition. */
  borrowed: Amounts | null;
}

/** Nodes in one state that the scheduler counts but does not list. */
export interface UnlistedNodeGroup {
  state: string;
  count: number;
  hosts: string[];
}

export interface ClusterChange {
  /** Removes these nodes and their tasks. */
  remove?: ReadonlySet<ClusterNode>;
  /** Adds `count` empty copies of `template`. */
  add?: { template: ClusterNode; count: number };
  /** Starts each task on its node, which must have room for it. */
  start?: readonly { task: Task; node: ClusterNode }[];
}

export type SchedulingPolicy = ClusterPolicy<Cluster>;

/** The state of one cluster at one time. Expensive members may be computed on first access. */
export interface Cluster {
  /** The name of its adapter. */
  kind: string;
  version: string | null;
  features: SchedulerFeatures;
  resourceNames: ResourceNames;
  /** Null if the scheduler gave no list. */
  nodes: readonly ClusterNode[] | null;
  unlistedNodes: UnlistedNodeGroup[];
  totals: ResourceTotals;
  /** The total less every reservation, if the scheduler has reservations. */
  unreserved: Amounts | null;
  /** Oversubscribed capacity, which no other figure includes. */
  revocable: { total: Amounts; allocated: Amounts } | null;
  /** The totals that the scheduler's own UI or metrics report, where they can differ from `totals`. */
  reportedTotals: { total: Amounts; idle: Amounts; pending: Amounts | null } | null;
  /** Parents precede their children. */
  tenants: readonly Tenant[];
  /** Null if the scheduler gave no list. */
  clients: readonly Client[] | null;
  partitions: readonly Partition[];
  notes: Note[];
  /** The endpoints that the poll requested. */
  endpoints: readonly EndpointStatus[];
  /** Whether `tenants` and each node's `maintenance` are complete. If not, tenants may be missing and `maintenance` is false. */
  known: { tenants: boolean; maintenance: boolean };
  /** False if pending demand would come from a service that is not configured. */
  hasDemandSource: boolean;
  /** False while nodes may still be registering after a failover. There is no scaling advice then. */
  isSettled: boolean;
  /** The number of nodes that have each attribute; see `countAttributes`. */
  getAttributeCounts(): ReadonlyMap<string, number>;
  /** The keys of conditions that hold now and whose age matters. The next capture's `history.firstSeenAt` dates them. */
  listOngoingConditions(): string[];
  getPendingDemand(): PendingDemand;
  /** The findings that only this scheduler has. */
  listFindings(): Finding[];
  /** Throws InputError for an unknown tenant or partition. `hasTask` says that a task shape will be evaluated. */
  createPolicy(requester: Requester, hasTask: boolean): SchedulingPolicy;
  getNodeDetails(node: ClusterNode): NodeDetails;
  /** `fetchDetail` returns the body of an on-demand endpoint. */
  listTasks(fetchDetail: (endpointName: string) => Promise<string>): Promise<TaskList>;
  /** Returns the cluster after `change`, with its limits and guarantees recomputed. */
  applyChange(change: ClusterChange): Cluster;
}
