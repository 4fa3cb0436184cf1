import type { FormattedNote } from '../../messages/formatter.ts';
import type { Terminology } from '../../messages/terminology.ts';
import type { SchedulerFeatures } from '../../model/cluster.ts';
import type { Link } from '../../model/link.ts';
import type { Bound } from '../../model/note.ts';
import type { AccountLine } from '../shared/account-lines.ts';
import type { FormattedFinding } from '../shared/findings.ts';
import type { ShapeFit } from '../shared/shape-fits.ts';
import type { SerializedTotals } from '../shared/totals.ts';

/** A tenant or a partition. A tenant's `total` and `idle` are null. */
export interface SummaryRow extends SerializedTotals {
  /** Unique in its list, and empty for the default partition. */
  name: string;
  label: string;
  link: Link;
}

/** The data of the overview and the wall, which takes a few kB at any cluster size. */
export interface Summary extends SerializedTotals {
  version: string | null;
  terminology: Terminology;
  features: SchedulerFeatures;
  /** CPUs, memory, and each other resource whose total is above zero. */
  resources: string[];
  /** The number of nodes in scope that count in the totals. */
  nodeCount: number | null;
  nodeStates: Record<string, number> | null;
  offerableBound: Bound;
  /** The tenant of `offerable`; null for any tenant. */
  offerableTo: string | null;
  account: AccountLine[] | null;
  pendingTaskCount: number | null;
  primaryFit: ShapeFit | null;
  /** The other configured shapes, then those of the `watch` parameter. */
  watchedFits: ShapeFit[];
  /** The top rows, of `tenantCount` and `partitionCount` in all. */
  tenants: SummaryRow[];
  tenantCount: number;
  partitions: SummaryRow[];
  partitionCount: number;
  /** The names of the endpoints that failed; `findings` describes each. */
  failedEndpoints: string[];
  /** Whether a null `pending` may be due to one of those, and not to a source that reports none. */
  hasDemandFailure: boolean;
  /** False if the scheduler's own list of tenants is missing. */
  hasTenantList: boolean;
  findings: FormattedFinding[];
  notes: FormattedNote[];
}
