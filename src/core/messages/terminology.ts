import type { AccountReason } from '../model/account-reason.ts';

/** In lower case. */
export type PluralForms = readonly [singular: string, plural: string];

interface AccountReasonText {
  label: string;
  rule: string;
  /** The response fields that the line is computed from. */
  fields: string;
  /** True if the line has only one possible source, which `label` already names. */
  isSourceInLabel?: boolean;
}

/** A scheduler's own terms, so that no view needs to know which scheduler it shows. */
export interface Terminology {
  scheduler: string;
  node: PluralForms;
  tenant: PluralForms;
  task: PluralForms;
  /** Framework or application. */
  client: PluralForms;
  cpu: PluralForms;
  /** Where pending demand would come from, for a cluster that does not report it. */
  pendingSource: string;
  /** Omits the account lines that the scheduler never has. */
  reasons: Partial<Record<AccountReason, AccountReasonText>>;
}

/** The text of one scheduler that the page receives only as part of a result. */
export interface SchedulerText {
  terminology: Terminology;
  /** By `PendingCause.code`. */
  causeLabels: Readonly<Record<string, string>>;
  /** By endpoint name: what is unknown without the endpoint, to follow "Without it, ". */
  endpointImpacts: Readonly<Record<string, string>>;
}
