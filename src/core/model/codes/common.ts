/** The message codes that do not depend on the scheduler, each with its arguments. */

import type { AccountReason } from '../account-reason.ts';
import type { Amounts } from '../amounts.ts';

export type NoArgs = Record<never, never>;

export interface CommonMessageArgs<NestedMessage> {
  amounts: { amounts: Amounts };
  'unlisted-task': NoArgs;

  'rejection.account-reason': { reason: AccountReason };
  'rejection.request-refused': NoArgs;
  'rejection.filter': NoArgs;
  'rejection.spread': NoArgs;
  'rejection.node-state': { state: string };
  'rejection.insufficient': { resource: string };
  'rejection.declined-pool': { pool: 'reserved' | 'unreserved' };

  'rescheduling.volume-lost': NoArgs;
  'rescheduling.no-room': NoArgs;

  'remedy.add-nodes': { nodeCount: number; host: string };
  'remedy.node-size': { amounts: Amounts };
  'remedy.shrink-task': { resource: string; value: number };
  'remedy.original-size': { resource: string; value: number };
  /** `limit` is null if the nodes would be full. */
  'remedy.next-obstacle': { detail: NestedMessage; limit: NestedMessage | null };

  'note.placement-order': NoArgs;
  'note.rescheduled': NoArgs;
  'note.task-list-failed': { error: string };
  'note.unknown-volumes': { nodeCount: number };
  'note.unknown-tasks': NoArgs;
}
