import type { ClusterContext } from '../../evaluation/context.ts';
import { type CacheSlot, ResultCache } from '../../evaluation/result-cache.ts';
import { compileFilter } from '../../filter/compile.ts';
import { sortNaturally } from '../../filter/natural-sort.ts';
import { createLazyGetter } from '../../model/lazy.ts';
import type { ClusterNode } from '../../model/node.ts';
import { type Bound, getNotesBound } from '../../model/note.ts';
import { createNodeEvaluator, type NodeEvaluator } from '../../simulation/node-evaluation.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import { listAllNodes } from '../shared/filtered-nodes.ts';
import { createNodeAggregator, type NodeAggregator } from './aggregation.ts';
import { AggregatedGroup, groupNodes } from './groups.ts';
import { getCriteriaKey, getRequestKey, type NodeCriteria, type NodeRequest } from './input.ts';
import { createShadeGetter } from './shades.ts';

/** Evaluates and sums any of the cluster's nodes for one request. */
interface RequestEvaluator extends NodeEvaluator {
  aggregator: NodeAggregator;
  getOfferableBound(): Bound;
}

/** The nodes that meet one `NodeCriteria`. */
export interface NodeSelection {
  /** Sorted by host name. */
  nodes: readonly ClusterNode[];
  /** The index in `Cluster.nodes` of each of `nodes`. */
  nodeIndexes: readonly number[];
  evaluator: RequestEvaluator;
  total: AggregatedGroup;
  /** Throws InputError if `groupField` is not a text field. */
  listGroups(groupField: string): AggregatedGroup[];
}

const HOST_ORDER: CacheSlot<readonly number[]> = { maxEntries: 1 };
const EVALUATORS: CacheSlot<RequestEvaluator> = { maxEntries: 2 };
const SELECTIONS: CacheSlot<NodeSelection> = { maxEntries: 3 };
const GROUPS: CacheSlot<AggregatedGroup[]> = { maxEntries: 1 };

/** Cached apart from the selection, so that a change of the list's filter evaluates no node again. */
export const getRequestEvaluator = (context: ClusterContext, request: NodeRequest): RequestEvaluator =>
  context.cache.memoize(EVALUATORS, getRequestKey(request), () => {
    const evaluator = createNodeEvaluator(context, request, request.task);
    return {
      ...evaluator,
      aggregator: createNodeAggregator(evaluator),
      getOfferableBound: createLazyGetter(() => getNotesBound(evaluator.context.policy.listNotes(null))),
    };
  });

function createNodePredicate(
  { cluster, formatter }: ClusterSnapshot,
  { request, listFilter, accountReason, rejectionCode, shade }: NodeCriteria,
  evaluator: NodeEvaluator,
): (node: ClusterNode) => boolean {
  const { evaluateNode } = evaluator;
  const isFilterMatch = compileFilter(listFilter.text, cluster, listFilter.parameter);
  const getShade = shade && createShadeGetter(shade.colouring, evaluator, formatter);
  // An account line or a rejection covers the nodes of other partitions too.
  const partition = listFilter.parameter === 'where' ? request.requester.partition : null;
  return (node) => {
    if (getShade && getShade(node).key !== shade.key) return false;
    if (accountReason && !evaluateNode(node).accountReasons.includes(accountReason)) return false;
    if (rejectionCode && evaluateNode(node).rejection?.code !== rejectionCode) return false;
    if (partition !== null && node.partition !== partition) return false;
    return isFilterMatch(node, () => evaluateNode(node).offerable);
  };
}

function computeSelection(snapshot: ClusterSnapshot, criteria: NodeCriteria): NodeSelection {
  const { cluster, context } = snapshot;
  const allNodes = listAllNodes(cluster);
  const evaluator = getRequestEvaluator(context, criteria.request);
  // Iterating in allocation order is several times faster than in host order, so matching and the total use it.
  const matches = allNodes.map(createNodePredicate(snapshot, criteria, evaluator));
  const unsortedNodes = allNodes.filter((_, index) => matches[index]);
  const nodeIndexes = context.cache
    .memoize(HOST_ORDER, '', () => sortNaturally([...allNodes.keys()], (index) => allNodes[index]?.host ?? null))
    .filter((index) => matches[index]);
  const nodes = nodeIndexes.map((index) => allNodes[index] as ClusterNode);
  const cache = new ResultCache();
  return {
    nodes,
    nodeIndexes,
    evaluator,
    total: new AggregatedGroup({ label: 'Total', term: null, nodes: unsortedNodes }, evaluator.aggregator),
    listGroups: (groupField) =>
      cache.memoize(GROUPS, groupField, () =>
        groupNodes(nodes, groupField, cluster).map((group) => new AggregatedGroup(group, evaluator.aggregator)),
      ),
  };
}

/** Throws InputError or MissingDataError. */
export const selectNodes = (snapshot: ClusterSnapshot, criteria: NodeCriteria): NodeSelection =>
  snapshot.context.cache.memoize(SELECTIONS, getCriteriaKey(criteria), () => computeSelection(snapshot, criteria));
