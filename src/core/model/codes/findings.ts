/** The codes of the findings and notes that queries raise for any scheduler, each with its arguments. */
import type { Amounts } from '../amounts.ts';
import type { NoArgs } from './common.ts';

export interface FindingMessageArgs<Nested> {
  'finding.endpoint-failed': { name: string; path: string; service: string | null; error: string };
  'finding.settling': NoArgs;
  'finding.demand-waiting': {
    /** Null if only `amounts` is known. */
    taskCount: number | null;
    amounts: Amounts;
    applicationNames: readonly (string | Nested)[];
    /** Empty if the cluster has at most one partition. */
    partitions: readonly string[];
    causeCode: string;
  };
  'finding.uneven-partitions': { fullPartitions: readonly string[]; idlePartitions: readonly string[]; idle: Amounts };
  'finding.stranded': {
    idleResource: 'cpus' | 'mem';
    /** In fixed point. */
    idleAmount: number;
    exhaustedResource: 'cpus' | 'mem';
    nodeCount: number;
  };
  /** `pooledFits` tasks of `shape` would fit if all idle resources were on one node. */
  'finding.fragmented': { shape: Amounts; pooledFits: number; fits: number };
  'finding.out-of-service': { nodeCount: number; stateCounts: readonly { state: string; count: number }[] };
  'finding.maintenance': { nodeCount: number; total: Amounts };
  'finding.capacity-drop': { lost: Amounts; elapsedMs: number };

  'note.held-somewhere': NoArgs;
  /** `isLimited` says that a limit binds, so the tasks could also start on other nodes. */
  'note.maintenance': { taskCount: number; isLimited: boolean };
}
