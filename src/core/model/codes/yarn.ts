/** The message codes of the YARN adapter, each with its arguments. A `queue` is a full path. */
import type { Amounts } from '../amounts.ts';
import type { NoArgs } from './common.ts';

export type YarnSchedulerType = 'capacity' | 'fair' | 'fifo';

/** Why a pending request waits. `Nested` wraps another message. */
export interface YarnExplanationMessageArgs<Nested> {
  'yarn.pending.running-app-limit': { queue: string; maxCount: number };
  'yarn.pending.user-or-queue-app-limit': NoArgs;
  'yarn.pending.am-limit-without-figures': { scheduler: YarnSchedulerType | null };
  'yarn.pending.am-limit': {
    queue: string;
    user: string | null;
    isUserLimit: boolean;
    used: Amounts;
    limit: Amounts;
    requested: Amounts;
    shortfall: Amounts;
  };
  'yarn.pending.no-node': { partition: string };
  'yarn.pending.too-large': { partition: string; requested: Amounts; largestNode: Amounts };
  'yarn.pending.no-queue-capacity': { queue: string; partition: string };
  'yarn.pending.queue-maximum': { queue: string; used: Amounts; maximum: Amounts; requested: Amounts };
  'yarn.pending.user-limit': { queue: string; user: string; used: Amounts; limit: Amounts; isShared: boolean };
  'yarn.pending.guarantee-lent': {
    queue: string;
    unused: Amounts;
    /** Null if there are too many to name. */
    borrowers: string[] | null;
    scheduler: YarnSchedulerType | null;
    isPreemptionEnabled: boolean | null;
  };
  'yarn.pending.reserved': { partition: string; reserved: Amounts };
  'yarn.pending.fragmented': { partition: string; free: Amounts; requested: Amounts };
  'yarn.pending.partition-full': { partition: string; free: Amounts; requested: Amounts };
  'yarn.pending.placement-constraint': { constraint: string };
  'yarn.pending.strict-locality': { locations: string[] };
  'yarn.pending.scheduling': NoArgs;
  'yarn.pending.missing-input': { input: 'queue' | 'container-size' | 'nodes' };
  'yarn.pending.endpoint-failed': { path: string };
  /** `limitExplanation` is that of a limit that also holds the request. */
  'yarn.pending.queue-stopped': { queue: string; limitExplanation: Nested | null };
  'yarn.pending.behind-request': { application: string | null; explanation: Nested };
}

export interface YarnNoteMessageArgs {
  'yarn.note.missing-endpoint': { endpoint: string; path: string; error: string | null };
  'yarn.note.settling': { minutes: number };
  'yarn.note.partial-totals': NoArgs;
  'yarn.note.unknown-total': NoArgs;
  'yarn.note.unknown-pending': NoArgs;
  'yarn.note.reported-total': { reported: Amounts; total: Amounts; hasLabels: boolean };
  'yarn.note.usage-exceeds-total': { allocated: Amounts };
  'yarn.note.labels-ignored': NoArgs;
  'yarn.note.assumed-minimum': { minimum: Amounts };
  'yarn.note.assumed-increment': { increment: Amounts };
  'yarn.note.assumed-calculator': NoArgs;
  'yarn.note.assumed-maximum': NoArgs;
  'yarn.note.memory-only': NoArgs;
  'yarn.note.unknown-demand': NoArgs;
  'yarn.note.earlier-demand': { pending: Amounts };
  'yarn.note.shared-user-limit': NoArgs;
  'yarn.note.own-reservation': NoArgs;
  'yarn.note.am-limit': { queue: string; isAtLimit: boolean; scheduler: YarnSchedulerType | null };
  'yarn.note.application-count': { queue: string };
  'yarn.note.overcommitted': { excess: Amounts };
  'yarn.note.borrowing': { labels: string[]; idle: Amounts; isCounted: boolean };
  'yarn.note.reserved-containers': { reserved: Amounts };
  'yarn.note.unknown-maximum': { queue: string };
  'yarn.note.unknown-usage': { queue: string };
  'yarn.note.even-containers': NoArgs;
}

/** What withholds resources, limits a requester or rejects a request. */
export interface YarnLimitMessageArgs {
  'yarn.source.partition': { partition: string };
  'yarn.source.minimum-allocation': NoArgs;
  'yarn.source.queue-maximum': { queue: string };
  'yarn.source.user-limit': { queue: string };
  'yarn.source.overcommitted-nodes': NoArgs;
  'yarn.source.reserved-containers': NoArgs;
  'yarn.source.queue-stopped': { queue: string };
  'yarn.source.application-count': { queue: string };

  'yarn.rejection.unknown-resource': { resource: string | null };
  /** Both amounts are zero in all but the exceeded resource. */
  'yarn.rejection.maximum-allocation': { requested: Amounts; maximum: Amounts };
  'yarn.rejection.label-access': { queue: string; label: string };
  'yarn.rejection.queue-stopped': { queue: string };
  'yarn.rejection.app-limit': { queue: string; maxCount: number };
  'yarn.rejection.running-app-limit': { queue: string; maxCount: number };
}

/** A new maximum, as a percentage of the parent's or as an absolute amount. */
export type QueueMaximumChange = { queue: string } & ({ percent: number } | { amounts: Amounts });

export interface UserLimitChange {
  property: 'user-limit-factor' | 'minimum-user-limit-percent';
  value: number;
}

export interface YarnRemedyMessageArgs<Nested> {
  'yarn.remedy.raise-maximum': { queue: string; maximum: Amounts; ancestors: string[] };
  'yarn.remedy.raise-maximum.detail': {
    scheduler: YarnSchedulerType | null;
    partition: string;
    changes: QueueMaximumChange[];
  };
  'yarn.remedy.raise-user-limit': { queue: string; changes: UserLimitChange[] };
  'yarn.remedy.raise-user-limit.detail': { queue: string; changes: UserLimitChange[]; limit: Amounts };
  'yarn.remedy.start-queue': { queue: string };
  'yarn.remedy.start-queue.detail': { queue: string };
  'yarn.remedy.raise-application-count': { queue: string };
  'yarn.remedy.raise-application-count.detail': NoArgs;
  'yarn.remedy.combined': { first: Nested; second: Nested };
  'yarn.remedy.combined.detail': { first: Nested; second: Nested };
}

export interface YarnFindingMessageArgs {
  'yarn.finding.guarantee-unenforced': { queues: string[] };
  'yarn.finding.unusable-label': { labels: string[]; idle: Amounts };
  'yarn.finding.guarantees-unmet': { partition: string; shortfall: Amounts };
}

/** Names, and the values of detail fields. */
export interface YarnDetailMessageArgs {
  'yarn.detail.container': { ordinal: number; host: string };
  'yarn.detail.unlisted-applications': { queue: string };
  'yarn.detail.application-master': NoArgs;
  'yarn.detail.limit-scales': NoArgs;
  'yarn.detail.usage': { used: Amounts; limit: Amounts };
  'yarn.detail.cpu-and-memory': { amounts: Amounts };
  'yarn.detail.memory': { mib: number };
  'yarn.detail.cores': { count: number };
  'yarn.detail.percent': { percent: number };
  'yarn.detail.partitions': { names: string[] };
}

export interface YarnMessageArgs<Nested>
  extends YarnExplanationMessageArgs<Nested>,
    YarnNoteMessageArgs,
    YarnLimitMessageArgs,
    YarnRemedyMessageArgs<Nested>,
    YarnFindingMessageArgs,
    YarnDetailMessageArgs {}
