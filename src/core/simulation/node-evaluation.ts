/** The result of a request on each single node, for the node table, the node map and a node's page. */
import { type ClusterContext, type EvaluationContext, getEvaluationContext } from '../evaluation/context.ts';
import { matchNodeFilter } from '../evaluation/filter-matches.ts';
import { createOfferableGetter } from '../evaluation/limits.ts';
import { classifyAvailableAmounts } from '../evaluation/node-sums.ts';
import type { CacheSlot } from '../evaluation/result-cache.ts';
import type { AccountReason } from '../model/account-reason.ts';
import { type Amounts, isZero, NO_AMOUNTS } from '../model/amounts.ts';
import type { ClusterNode } from '../model/node.ts';
import type { NodeAvailability, NodeRejection } from '../model/policy.ts';
import type { RequestScope, TaskRequest } from '../model/request.ts';
import { evaluateFit, type FitEvaluation } from './fit-evaluation.ts';
import type { Placement } from './placement.ts';
import { createRejectionResolver, createStateRejection } from './rejections.ts';

export interface NodeEvaluation {
  /** Null for a node that is excluded from the totals. */
  availability: NodeAvailability | null;
  offerable: Amounts;
  /** The account lines that hold some of its resources. */
  accountReasons: AccountReason[];
  /** How many tasks it could take; null if the request has no task. */
  taskCount: number | null;
  rejection: NodeRejection | null;
}

export interface NodeEvaluator {
  context: EvaluationContext;
  /** Null if the request has no task. */
  fit: FitEvaluation | null;
  evaluateNode(node: ClusterNode): NodeEvaluation;
}

/** What the evaluations of all nodes share. */
interface SharedInputs {
  context: EvaluationContext;
  filterMatches: readonly boolean[] | null;
  placement: Placement | undefined;
  getOfferable(node: ClusterNode, availability: NodeAvailability): Amounts;
  resolveRejection: ((nodeIndex: number) => NodeRejection | null) | null;
}

const NODE_INDEXES: CacheSlot<Map<ClusterNode, number>> = { maxEntries: 1 };

/** A view reads one or two fields of every node, so each field is computed on access. */
class LazyNodeEvaluation implements NodeEvaluation {
  readonly #inputs: SharedInputs;
  readonly #index: number;
  #offerable: Amounts | undefined;

  constructor(inputs: SharedInputs, index: number) {
    this.#inputs = inputs;
    this.#index = index;
  }

  get #node(): ClusterNode {
    return this.#inputs.context.nodes[this.#index] as ClusterNode;
  }

  get availability(): NodeAvailability {
    return this.#inputs.context.availabilities[this.#index] as NodeAvailability;
  }

  get offerable(): Amounts {
    this.#offerable ??= this.#inputs.getOfferable(this.#node, this.availability);
    return this.#offerable;
  }

  get accountReasons(): AccountReason[] {
    const { filterMatches, placement } = this.#inputs;
    const reasons: AccountReason[] = [];
    if (!isZero(this.#node.allocated)) reasons.push('allocated');
    if (!isZero(this.#node.held)) reasons.push('held');
    for (const { reason, amounts } of this.availability.withheld) {
      if (!isZero(amounts) && !reasons.includes(reason)) reasons.push(reason);
    }
    const matchesFilter = filterMatches?.[this.#index] !== false;
    const taskCount = placement?.taskCounts[this.#index] ?? null;
    return reasons.concat(
      classifyAvailableAmounts(this.availability, matchesFilter, taskCount, placement?.request.amounts ?? NO_AMOUNTS),
    );
  }

  get taskCount(): number | null {
    const { placement } = this.#inputs;
    if (!placement) return null;
    return Math.min(
      placement.taskCounts[this.#index] as number,
      placement.partitions.get(this.#node.partition)?.fits ?? 0,
    );
  }

  get rejection(): NodeRejection | null {
    return this.#inputs.resolveRejection?.(this.#index) ?? null;
  }
}

export function createNodeEvaluator(
  clusterContext: ClusterContext,
  scope: RequestScope,
  task: TaskRequest | null,
): NodeEvaluator {
  const fit = task && evaluateFit(clusterContext, { ...scope, task });
  const context = fit?.context ?? getEvaluationContext(clusterContext, scope.requester, false);
  const inputs: SharedInputs = {
    context,
    filterMatches: matchNodeFilter(context, scope.filter),
    placement: fit?.placement,
    getOfferable: createOfferableGetter(context.policy),
    resolveRejection: fit && createRejectionResolver(fit),
  };
  const nodeIndexes = clusterContext.cache.memoize(
    NODE_INDEXES,
    '',
    () => new Map(context.nodes.map((node, index) => [node, index])),
  );
  const evaluations = new Array<NodeEvaluation>(context.nodes.length);
  const evaluateNode = (node: ClusterNode): NodeEvaluation => {
    const index = nodeIndexes.get(node);
    if (index === undefined) {
      const rejection = fit && createStateRejection(node.state);
      return { availability: null, offerable: NO_AMOUNTS, accountReasons: [], taskCount: fit && 0, rejection };
    }
    evaluations[index] ??= new LazyNodeEvaluation(inputs, index);
    return evaluations[index];
  };
  return { context, fit, evaluateNode };
}
