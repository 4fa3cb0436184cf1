import type { Cluster } from './cluster.ts';
import type { Params } from './link.ts';
import type { Message } from './message.ts';
import type { NodeRejection, ResourceLimit } from './policy.ts';
import type { SpreadConstraint, TaskShape } from './request.ts';
import type { ScaleOutNodeCounts, ScalingProblem } from './scaling.ts';

export interface RejectionCount extends NodeRejection {
  nodeCount: number;
}

/** The fit of a pending request, under the default value of each assumed input. */
export interface FitProbe {
  /** After rounding. */
  shape: TaskShape;
  fits: number;
  /** The upper bound over all values of the assumed inputs. */
  maxFits: number;
  rejection: Message | null;
  outlook: 'fits' | 'later' | 'never';
  matchesAnyNode: boolean;
  bindingLimit: ResourceLimit | null;
  /** The spread constraint that admits the fewest tasks on the matching nodes, with that total as `maxCount`. */
  findSpreadLimit(): SpreadConstraint | undefined;
  /** The most frequent first. */
  countRejections(): RejectionCount[];
}

/** The placement that an adapter needs to diagnose pending demand. It is injected, since adapters import only the model. */
export interface Simulator {
  /** `fitParams` are those of the demand's link. Throws InputError or MissingDataError. */
  probeFit(cluster: Cluster, fitParams: Params): FitProbe;
  countNodesToAdd(problem: ScalingProblem): ScaleOutNodeCounts;
}
