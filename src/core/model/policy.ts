import type { AccountReason } from './account-reason.ts';
import type { Amounts } from './amounts.ts';
import type { Label, Message } from './message.ts';
import type { ClusterNode } from './node.ts';
import type { Note } from './note.ts';
import type { TaskShape } from './request.ts';

export interface WithheldAmount {
  reason: AccountReason;
  amounts: Amounts;
  /** Who or what withholds it. Reuse one object for equal messages: the account groups by identity first. */
  source: Label;
}

/** One node's idle resources for one requester. `withheld` and `available` add up to the node's idle amounts. */
export interface NodeAvailability {
  withheld: readonly WithheldAmount[];
  /** What the requester could get on this node if no `ResourceLimit` applied. */
  available: Amounts;
  /** The part of `available` that limits do not count: the requester's own reservations. */
  quotaExempt: Amounts;
  /** The part of `available` that a new task can use, which excludes volumes and whole disks. */
  allocatable: Amounts;
  allocatableQuotaExempt: Amounts;
  /** The part of `available` that the requester declines, and that `allocatable` therefore excludes. */
  declinedPool?: 'reserved' | 'unreserved' | null;
}

/** A limit on what the requester may take from all the nodes of one partition together. */
export interface ResourceLimit {
  reason: 'limit' | 'headroom';
  partition: string;
  /** A missing index or Infinity is unlimited. */
  remaining: Amounts;
  /** How many tasks the limit admits, where that differs from how many fit in `remaining`. */
  maxTaskCount?: number;
  /** The part of `remaining` that all tenants share. */
  sharedRemaining?: Amounts;
  source: Message;
}

/** A task's shape as the scheduler would treat it. */
export interface NormalizedRequest {
  /** After rounding. */
  amounts: Amounts;
  /** `amounts` with zero for each resource that the scheduler does not compare. */
  comparedAmounts: Amounts;
  /** Why the scheduler would reject the request on every node. */
  rejection: Message | null;
}

/** Why a node takes no task. */
export interface NodeRejection {
  /** The value of `stop` in a link: a kind, and for some kinds ":" and an argument, as in "insufficient:mem". */
  code: string;
  message: Message;
  /** The account line that holds the node's idle resources. */
  reason: AccountReason;
  /** The resource that is furthest short, if the node lacks one. */
  resourceIndex?: number;
}

/** A limit on one node's tasks that scalar amounts do not express, such as its free ports. */
export interface NodeTaskLimit {
  maxTaskCount: number;
  /** Applies where `maxTaskCount` is 0. */
  rejection: NodeRejection;
}

/** A change that might make room. Its gain is the difference of the fit on `cluster`. */
export interface RemedyProposal<Cluster> {
  kind: string;
  message: Message;
  detail: Message;
  cluster: Cluster;
}

/** A scheduler's rules for one requester. `Cluster` is a type parameter only to avoid an import cycle. */
export interface ClusterPolicy<Cluster> {
  /** With defaults applied and short names completed. Null is any. */
  tenant: string | null;
  partition: string | null;
  /** The account lines whose input is missing. What belongs in them is counted as offerable. */
  unknownReasons: readonly AccountReason[];
  /** Called once for each node that counts in the totals, so it must be fast. */
  getAvailability(node: ClusterNode): NodeAvailability;
  /** In the order in which the account applies them. `shape` is after rounding, and null if there is no task. */
  listLimits(shape: Amounts | null): ResourceLimit[];
  normalizeRequest(shape: TaskShape): NormalizedRequest;
  getNodeTaskLimit?(node: ClusterNode, shape: TaskShape): NodeTaskLimit | null;
  /** Whether one task could run on `node` if the node were empty and schedulable. */
  canEverHost(node: ClusterNode, shape: TaskShape): boolean;
  /** What is assumed or missing. `shape` is after rounding, and null if there is no task. */
  listNotes(shape: TaskShape | null): Note[];
  /** The cluster under the other extreme values of the assumed inputs. `shape` is before rounding. */
  listAlternatives(shape: Amounts): Cluster[];
  /** The remedies that only this scheduler has, for `count` tasks of the rounded `shape`. */
  listProposals(shape: Amounts, count: number): RemedyProposal<Cluster>[];
}
