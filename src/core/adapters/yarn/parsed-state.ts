/** The content of a ResourceManager's responses, in one form for all three schedulers. Null is unknown. */

import type { Amounts, ResourceNames } from '../../model/amounts.ts';
import type { CaptureHistory } from '../../model/capture.ts';
import type { UnlistedNodeGroup } from '../../model/cluster.ts';
import type { YarnSchedulerType } from '../../model/codes/yarn.ts';
import type { EndpointStatus } from '../../model/endpoint.ts';
import type { ClusterNode, DetailField } from '../../model/node.ts';
import type { Note } from '../../model/note.ts';

export interface YarnNode extends ClusterNode {
  containerCount: number;
  /** The NodeManager's host and HTTP port. */
  httpAddress: string | null;
  listDetails(): DetailField[];
}

/** How a guarantee or a maximum is configured, and so how it follows the size of its partition. */
export interface CapacitySetting {
  /** The fraction of the parent's. */
  fraction: number;
  /** Set if it is configured as an amount, which added nodes do not raise. */
  absolute: Amounts | null;
}

export interface Quota {
  guarantee: Amounts | null;
  /** A missing index or Infinity is unlimited. */
  maximum: Amounts | null;
}

/** The resources of a queue's ApplicationMasters in one partition. */
interface AmResources {
  used: Amounts;
  limit: Amounts;
  userLimit: Amounts | null;
  /** maximum-am-resource-percent, or the Fair Scheduler's maxAMShare. */
  limitFraction: number | null;
}

/** A queue's quota and usage in one partition. A parent's figures include its children's. */
export interface QueuePartition extends Quota {
  guaranteeSetting: CapacitySetting;
  maximumSetting: CapacitySetting;
  /** Excludes `reserved`. */
  allocated: Amounts;
  reserved: Amounts | null;
  pending: Amounts | null;
  amResources: AmResources | null;
}

export interface QueueUser {
  name: string;
  weight: number;
  /** Whether the user has an outstanding request, and so shares in the user limit. */
  isActive: boolean;
  activeAppCount: number;
  /** The applications that are not activated yet. */
  pendingAppCount: number;
  /** By partition. Includes reserved containers. */
  used: ReadonlyMap<string, Amounts>;
  amUsed: ReadonlyMap<string, Amounts>;
}

export interface UserLimitSettings {
  /** minimum-user-limit-percent: the smallest part of the queue that each active user may have. */
  minimumPercent: number;
  /** user-limit-factor: a user's maximum as a multiple of the guarantee; -1 is unlimited. */
  factor: number;
  /** From 3.4 on, a user of a queue with no guarantee may take the queue's maximum. */
  allowsMaximumWithoutGuarantee: boolean;
}

export interface Queue {
  path: string;
  parent: Queue | null;
  isLeaf: boolean;
  isStopped: boolean;
  /** The labels that it may request in addition to the default partition. */
  accessibleLabels: ReadonlySet<string> | 'all';
  defaultLabel: string;
  maximumAllocation: Amounts | null;
  partitions: ReadonlyMap<string, QueuePartition>;
  /** Whether it has no capacity in a partition that `partitions` omits. Before 2.8 labels are just not reported. */
  listsPartitions: boolean;
  /** If false, the response has no usage figure, and `allocated` is only a lower bound. */
  reportsUsage: boolean;
  users: ReadonlyMap<string, QueueUser>;
  userLimitSettings: UserLimitSettings | null;
  /** `total` counts against `maxApps` and `running` against `maxRunningApps`. `pending` wait on the AM resource limit. */
  appCounts: { total: number; running: number; pending: number };
  maxApps: number;
  maxRunningApps: number;
  /** In the default partition. */
  pendingContainerCount: number | null;
  isPreemptable: boolean | null;
  weight: number | null;
  details: DetailField[];
}

/** Pending containers of one size. `shape` and `count` are null if they are not reported. */
export interface ResourceRequest {
  partition: string;
  shape: Amounts | null;
  count: number | null;
  amount: Amounts;
  /** The hosts and racks that it names. */
  locations: { name: string; count: number }[];
  /** Whether it accepts only `locations` (relaxLocality is false). */
  isStrict: boolean;
  constraint: string | null;
}

/** What the diagnostics of an ACCEPTED application report. */
export interface ActivationStatus {
  isActivated: boolean;
  isAwaitingActivation: boolean;
  isOverAmLimit: boolean;
  isOverRunningLimit: boolean;
  /** Whether the exceeded limit is the user's and not the queue's. */
  isUserLimit: boolean;
  isClusterEmpty: boolean;
}

export interface Application {
  id: string;
  name: string;
  user: string;
  /** A full path or a short name. */
  queueName: string;
  /** Whether its state is ACCEPTED: its ApplicationMaster has not registered yet. */
  isAccepted: boolean;
  isUnmanaged: boolean;
  /** Epoch ms. */
  startedAt: number | null;
  allocated: Amounts;
  reserved: Amounts;
  diagnostics: string;
  status: ActivationStatus;
  requests: ResourceRequest[];
  /** False if an ACL or an old release hides `requests`. */
  reportsRequests: boolean;
}

/** The figures of one partition, or of the cluster, in /metrics or /jmx. */
export interface ResourceMetrics {
  total: Amounts | null;
  allocated: Amounts | null;
  idle: Amounts | null;
  reserved: Amounts | null;
  pending: Amounts | null;
  pendingContainerCount: number | null;
}

export interface ClusterMetrics {
  /** The figures that the native UI shows. */
  root: ResourceMetrics | null;
  /** YARN-11965 extends `root` from the default partition to all partitions. */
  isRootAcrossPartitions: boolean;
  byPartition: ReadonlyMap<string, ResourceMetrics>;
  acrossPartitions: { total: Amounts; allocated: Amounts; reserved: Amounts | null } | null;
  /** Pending and running applications. */
  liveAppCount: number | null;
  nodeCountsByState: ReadonlyMap<string, number>;
}

export interface NodeLabel {
  exclusive: boolean | null;
  total: Amounts | null;
}

export interface SchedulerSettings {
  /** Whether every resource is compared (DominantResourceCalculator), or only memory. */
  isDominant: boolean;
  /** The minimum allocation. */
  minimum: Amounts;
  /** Requests are rounded up to a multiple of it. */
  increment: Amounts;
  /** The maximum allocation. */
  maximum: Amounts;
  /** A multiple of the true increment, derived from the sizes in the responses. Zero where they give no evidence. */
  incrementMultiple: Amounts;
  /** Fair Scheduler only. */
  isPreemptionEnabled: boolean | null;
  assumed: { calculator: boolean; minimum: boolean; increment: boolean; maximum: boolean };
}

export interface ParsedState {
  version: string | null;
  scheduler: YarnSchedulerType | null;
  resourceNames: ResourceNames;
  /** The indexes of the resource types other than vcores and memory that the cluster defines. */
  customTypes: ReadonlySet<number>;
  settings: SchedulerSettings;
  nodes: readonly YarnNode[] | null;
  unlistedNodes: UnlistedNodeGroup[];
  /** Parents precede their children. Empty if /scheduler gave no response. */
  queues: readonly Queue[];
  /** Each partition's size according to /scheduler. */
  schedulerTotals: ReadonlyMap<string, Amounts>;
  /** Oldest first. */
  apps: readonly Application[] | null;
  labels: ReadonlyMap<string, NodeLabel>;
  metrics: ClusterMetrics;
  notes: Note[];
  endpoints: readonly EndpointStatus[];
  /** Whether some label may be non-exclusive although `labels` does not say so. */
  isExclusivityUnknown: boolean;
  /** Epoch ms. */
  capturedAt: number;
  /** When the ResourceManager became active, in epoch ms. */
  startedAt: number | null;
  /** Whether it is known to be one of several replicas. */
  isHighlyAvailable: boolean;
  history: CaptureHistory;
}

/** Only the Capacity Scheduler divides nodes by label. An unknown scheduler is assumed to. */
export const hasPartitions = (scheduler: YarnSchedulerType | null): boolean =>
  scheduler === 'capacity' || scheduler === null;
