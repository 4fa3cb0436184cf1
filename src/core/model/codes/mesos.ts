/** The message codes of the Mesos adapter, each with its arguments. */
import type { Amounts } from '../amounts.ts';
import type { TaskShape } from '../request.ts';
import type { NoArgs } from './common.ts';

/** Who holds open offers: `frameworkNames` if any are known, and otherwise the frameworks of `roles`. */
export interface OfferHolders {
  frameworkNames: readonly string[];
  roles: readonly string[];
}

export type InactiveAgentState = 'draining' | 'drained' | 'deactivated' | 'disconnected';

export interface MesosDetailMessageArgs {
  'mesos.agent-status': { state: InactiveAgentState };
  'mesos.shared-volume': { volumeId: string };
  'mesos.revocable': { total: Amounts; allocated: Amounts };
  'mesos.disks': { disks: readonly { source: string; total: Amounts }[] };
  'mesos.task-with-executor': { name: string; isPod: boolean };
  'mesos.unlisted-tasks': NoArgs;
}

export interface MesosPolicyMessageArgs {
  'mesos.withheld.gpu-agents': NoArgs;
  'mesos.withheld.region': { region: string };
  'mesos.withheld.flat-role-agents': NoArgs;
  'mesos.withheld.shared-volumes': NoArgs;
  'mesos.withheld.refined-reservations': NoArgs;
  'mesos.withheld.ancestor-reservations': NoArgs;
  'mesos.withheld.resident-reservations': NoArgs;

  'mesos.limit.unknown-quota': NoArgs;
  'mesos.limit.role': { role: string };
  'mesos.limit.guarantees': { roles: GuaranteedRoles };

  'mesos.rejection.over-limit': { role: string; amounts: Amounts };
  'mesos.rejection.port-missing': { port: number };
  'mesos.rejection.port-taken': { port: number };
  'mesos.rejection.port-reserved': { port: number };
  'mesos.rejection.insufficient-ports': NoArgs;
}

/** Role names. Null represents all the roles that ACLs hide. */
export type GuaranteedRoles = readonly (string | null)[];

export interface MesosNoteMessageArgs {
  /** `error` is null if the capture has neither a response nor a failure. */
  'mesos.note.missing-endpoint': { endpoint: string; path: string; isMarathon: boolean; error: string | null };
  'mesos.note.repeated-agents': { agentCount: number };
  'mesos.note.failover': { agentCount: number };
  'mesos.note.hidden-resources': { agentCount: number };
  'mesos.note.unknown-usage': { agentCount: number };
  'mesos.note.unplaced-executors': { amounts: Amounts };
  'mesos.note.unknown-reservations': { agentCount: number };
  'mesos.note.unknown-pools': { agentCount: number };
  'mesos.note.unknown-disks': { agentCount: number };
  'mesos.note.whitelist': NoArgs;
  'mesos.note.custom-allocator': { allocator: string };
  'mesos.note.quota-not-readable': NoArgs;
  'mesos.note.unknown-version': NoArgs;
  'mesos.note.unlisted-role': { role: string; similarRole: string | null };
  'mesos.note.coarse-quota': { role: string };
  'mesos.note.unknown-hidden-quota': NoArgs;
  'mesos.note.possibly-hidden-role': { role: string };
  'mesos.note.hidden-guarantees': { maxUnmet: Amounts; isExact: boolean };
  'mesos.note.unknown-demand': NoArgs;
  'mesos.note.earlier-demand': { taskCount: number };
  'mesos.note.offers-stop': NoArgs;
  'mesos.note.assumed-framework': NoArgs;
}

export interface MesosFindingMessageArgs {
  /** `minAgeMs` is null if the offers are not known to be old. */
  'mesos.finding.offers-held': {
    held: Amounts;
    holders: OfferHolders;
    minAgeMs: number | null;
    lacksOfferTimeout: boolean;
  };
  'mesos.finding.reservation-unused': { idle: Amounts; roles: readonly string[] };
  'mesos.finding.guarantees-unmet': { shortfall: Amounts; roles: GuaranteedRoles };
  'mesos.finding.child-past-limit': { role: string; excess: Amounts; childRoles: readonly string[] };
}

export interface MesosRemedyMessageArgs {
  'mesos.remedy.return-offers': { holders: OfferHolders };
  'mesos.remedy.return-offers.detail': { held: Amounts; agentCount: number; lacksOfferTimeout: boolean };
  'mesos.remedy.raise-limit': { role: string; limit: Amounts };
  'mesos.remedy.raise-limit.detail': { currentLimit: Amounts };
  'mesos.remedy.lower-guarantee': { roles: GuaranteedRoles };
  'mesos.remedy.lower-guarantee.detail': { unused: Amounts };
  /** `total` is zero for a reservation of only ports. */
  'mesos.remedy.end-reservation': { role: string; hosts: readonly string[]; total: Amounts };
  'mesos.remedy.end-reservation.detail': { isDynamic: boolean; principal: string | null; labels: readonly string[] };
}

export interface MesosPendingMessageArgs<Nested> {
  'mesos.pending.back-off': { remainingSeconds: number | null };
  'mesos.pending.not-diagnosed': NoArgs;
  'mesos.pending.endpoint-failed': { path: string };
  'mesos.pending.probe-failed': { error: string };
  'mesos.pending.uncertain-room': NoArgs;
  'mesos.pending.no-match': { filter: string };
  'mesos.pending.never-fits': { shape: TaskShape };
  'mesos.pending.spreading': { instanceCount: number; field: string; maxCount: number };
  'mesos.pending.insufficient-room': {
    shape: TaskShape;
    fits: number;
    count: number;
    limitSource: Nested | null;
    /** The most frequent first. */
    rejections: readonly (Nested & { nodeCount: number })[];
    hasVolumes: boolean;
  };
  /** `caveat` is why the app may wait although it fits. */
  'mesos.pending.has-room': { shape: TaskShape; fits: number; caveat: 'volumes' | 'placement' | 'offer-cycle' };
}

export interface MesosMessageArgs<Nested>
  extends MesosDetailMessageArgs,
    MesosPolicyMessageArgs,
    MesosNoteMessageArgs,
    MesosFindingMessageArgs,
    MesosRemedyMessageArgs,
    MesosPendingMessageArgs<Nested> {}
