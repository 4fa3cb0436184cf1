import type { Resources } from '../../model/amounts.ts';
import type { Params } from '../../model/link.ts';
import type { Bound } from '../../model/note.ts';
import type { FitDecision } from '../../simulation/fit-decision.ts';
import type { ChangeVerdict } from '../../simulation/removal-verdict.ts';
import type { AccountLine } from '../shared/account-lines.ts';

export interface FitRemedy {
  kind: string;
  message: string;
  detail: string;
  gain: number;
  bound: Bound;
  params: Params | null;
}

/** The public JSON of a fit. `fitSchema` in api/schemas.ts describes each key. */
export interface FitResult extends FitDecision {
  schema: 1;
  fetchedAt: string;
  tenant: string | null;
  partition: string | null;
  asked: number;
  verdict: ChangeVerdict | null;
  volumesLost: { host: string; id: string; tenant: string; size: number }[];
  headline: string;
  explanation: string;
  hypothetical: string | null;
  displaced: number;
  homeless: number;
  askedShape: Resources;
  shape: Resources;
  offerable: Resources;
  account: AccountLine[];
  nodesWithRoom: number;
  stops: { code: string; why: string; nodes: number }[];
  inMaintenance: number | null;
  remedies: FitRemedy[];
  notes: { kind: string; message: string }[];
}
