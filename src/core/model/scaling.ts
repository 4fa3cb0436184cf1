import type { Amounts } from './amounts.ts';

/** More nodes than any cluster has, yet few enough that their amounts are exact in fixed point. */
export const UNLIMITED_NODE_COUNT = 1e6;

/** Null is unknown in every field. */
export interface ScaleOutNodeCounts {
  /** The fewest nodes after which whatever still waits has room on some node, and is held by a limit. */
  nodesToAdd: number | null;
  /** The nodes that hold all scalable demand, if no limit applied. */
  nodesForRoom: number | null;
  /** The nodes that hold all scalable demand and also lift the limits that are shares of the partition. */
  nodesToLiftLimits: number | null;
}

/** The pending demand of one partition. All amounts are zero in the resources that the scheduler does not compare. */
export interface ScalingProblem {
  nodeSize: Amounts;
  /** The idle amounts of each existing node that has room. */
  freeSizes: readonly Amounts[];
  /** The scalable demand, oldest first. `isHeldByLimit` overrides `listAdmittedCounts` where no node is added. */
  batches: readonly { size: Amounts; count: number; isHeldByLimit: boolean }[];
  /** Whether the scheduler serves `batches` in their order. */
  isOrderKnown: boolean;
  /** Returns how many of `maxCounts[i]` tasks of each batch the limits admit after `addedNodeCount` nodes join. */
  listAdmittedCounts(addedNodeCount: number, maxCounts: readonly number[]): number[];
}
