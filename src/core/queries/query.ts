import type { Cluster } from '../model/cluster.ts';
import type { Params } from '../model/link.ts';
import type { ClusterSnapshot } from './cluster-snapshot.ts';

/** A pure function of a snapshot and a typed input. Only `parseInput` reads parameter strings. */
export interface Query<Input, Result> {
  /** Throws InputError. `cluster` supplies the resource names. */
  parseInput(params: Params, cluster: Cluster): Input;
  run(snapshot: ClusterSnapshot, input: Input): Result;
}
