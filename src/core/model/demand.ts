import type { Amounts } from './amounts.ts';
import type { Params } from './link.ts';
import type { Label, Message } from './message.ts';
import type { DetailField } from './node.ts';
import type { ScaleOutNodeCounts } from './scaling.ts';

export interface PendingCause {
  /** As in the manual's table of causes. `Terminology.causeLabels` has its label. */
  code: string;
  /** room: more nodes would help. limit: a setting or the request blocks it. other: not about capacity, or unknown. */
  kind: 'room' | 'limit' | 'other';
}

/** The pending tasks of one application that have the same shape and partition. */
export interface Demand {
  /** The application's id, which several demands may share. */
  id: string;
  name: Label;
  tenant: string;
  user: string | null;
  partition: string;
  /** Null if only `amount` is known. */
  shape: Amounts | null;
  count: number | null;
  amount: Amounts;
  /** The part of `amount` that more nodes would satisfy; null if unknown. */
  scalable: Amounts | null;
  /** Epoch ms. */
  waitingSince: number | null;
  /** True if `waitingSince` is when the demand was first observed. */
  isWaitLowerBound: boolean;
  /** The hosts or racks that the request names. */
  locations: { name: string; count: number }[];
  cause: PendingCause;
  /** The values that determine `cause`. */
  explanation: Message;
  /** What the scheduler reports about it, such as decline counts and diagnostics. */
  evidence: DetailField[];
  /** The link parameters of a fit for the same request. */
  fitParams: Params | null;
}

/** What an autoscaler needs to know about one partition. */
export interface ScalingAdvice extends ScaleOutNodeCounts {
  scalable: Amounts | null;
  blocked: Amounts | null;
  nodeShape: Amounts | null;
}

export interface PendingDemand {
  /** Null if the scheduler does not list pending requests. */
  demands: Demand[] | null;
  /** False if an application may be waiting that `demands` does not name. */
  namesAllApplications: boolean;
  /** By partition name. */
  scaling: ReadonlyMap<string, ScalingAdvice>;
}
