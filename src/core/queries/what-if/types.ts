import type { FormattedDetail, FormattedNote } from '../../messages/formatter.ts';
import type { Resources } from '../../model/amounts.ts';
import type { Bound } from '../../model/note.ts';
import type { FitBounds } from '../../simulation/bounds.ts';
import type { ChangeVerdict } from '../../simulation/removal-verdict.ts';
import type { ShapeFit } from '../shared/shape-fits.ts';
import type { SerializedTotals } from '../shared/totals.ts';

interface BeforeAndAfter<Value> {
  before: Value;
  after: Value;
}

/** The displaced tasks with the same client, tenant, partition and shape that one cause leaves unschedulable. */
export interface UnschedulableGroup {
  /** Unique in its list. */
  key: string;
  /** The first task's name. */
  name: string;
  tenant: string | null;
  client: string | null;
  partition: string;
  shape: Resources;
  taskCount: number;
  cause: string;
}

/** A reservation or a persistent volume on a removed node. */
export interface LostResource {
  nodeId: string;
  host: string;
  kind: 'reservation' | 'volume';
  tenant: string;
  total: Resources;
  details: FormattedDetail[];
}

export interface TenantCapacity {
  guarantee: Resources | null;
  offerable: Resources | null;
  /** The part of `guarantee` that is neither allocated nor offerable. */
  unmet: Resources | null;
}

export interface TenantChange extends BeforeAndAfter<TenantCapacity> {
  name: string;
}

export interface FitChange extends Pick<ShapeFit, 'shape' | 'tenant' | 'partition' | 'params'> {
  before: FitBounds;
  /** Null if the changed cluster cannot evaluate the request. */
  after: FitBounds | null;
}

export interface WhatIfResult {
  /** Text such as "without 9 agents"; null if no change is requested. */
  description: string | null;
  /** Null if no node is removed. */
  verdict: ChangeVerdict | null;
  headline: string;
  explanation: string;
  removedCount: number;
  displacedCount: number;
  /** The number of displaced tasks that cannot be rescheduled. */
  unschedulableCount: number;
  /** The largest group first. */
  unschedulable: UnschedulableGroup[];
  /** Volumes first, then reservations. */
  lost: LostResource[];
  totals: BeforeAndAfter<SerializedTotals>;
  offerableBounds: BeforeAndAfter<Bound>;
  /** The largest unmet guarantee first. */
  tenants: TenantChange[];
  /** For the requested task, or else for the summary's primary shape. */
  fit: FitChange | null;
  /** The full length of each list. The lists are truncated unless the request has `rows=all`. */
  rowCounts: { unschedulable: number; lost: number; tenants: number };
  notes: FormattedNote[];
}
