/** The typed inputs of an evaluation or a simulation. `queries/shared/parse-request.ts` builds them from parameters. */
import type { Amounts, ResourceNames } from './amounts.ts';

export interface Requester {
  /** Null is the scheduler's default tenant, or any tenant if there is no task. */
  tenant: string | null;
  /** Null is the tenant's default partition, or every partition that it may use if there is no task. */
  partition: string | null;
  user: string | null;
  /** The names of the adapter's option parameters that are switched on. */
  options: ReadonlySet<string>;
}

export const DEFAULT_REQUESTER: Requester = { tenant: null, partition: null, user: null, options: new Set() };

export interface TaskShape {
  amounts: Amounts;
  /** The number of arbitrary ports, in addition to `fixedPorts`. */
  ports: number;
  fixedPorts: readonly number[];
}

/** At most `maxCount` tasks on the nodes that have the same value of `field`. */
export interface SpreadConstraint {
  field: string;
  maxCount: number;
}

export interface TaskRequest {
  /** Includes `overhead`. */
  shape: TaskShape;
  /** The part of the shape's amounts that is for the task's executor. */
  overhead: Amounts;
  count: number;
  spreads: SpreadConstraint[];
  /** The cluster's resource names, followed by any that only the task has. */
  resourceNames: ResourceNames;
}

export interface RequestScope {
  requester: Requester;
  /** A node filter expression. The empty string matches every node. */
  filter: string;
}

export interface FitRequest extends RequestScope {
  task: TaskRequest;
}

export interface ChangeRequest {
  /** Selects the nodes to remove. The empty string removes none. */
  removeFilter: string;
  addCount: number;
  /** The added nodes are of the most common type that matches it. */
  templateFilter: string;
}
