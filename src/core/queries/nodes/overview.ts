import { listFilterHints } from '../../filter/hints.ts';
import { formatFieldName, listGroupingFields } from '../../filter/values.ts';
import type { AccountReason } from '../../model/account-reason.ts';
import type { Resources } from '../../model/amounts.ts';
import type { UnlistedNodeGroup } from '../../model/cluster.ts';
import { computeFitBounds } from '../../simulation/bounds.ts';
import type { NodeEvaluator } from '../../simulation/node-evaluation.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { Query } from '../query.ts';
import { listAllNodes } from '../shared/filtered-nodes.ts';
import { formatEvaluatedShape } from '../shared/task-text.ts';
import { type NodeCriteria, parseNodeCriteria } from './input.ts';
import { selectNodes } from './selection.ts';
import { createShadeGetter } from './shades.ts';
import { formatIgnoredChangeHint } from './text.ts';

const MAX_UNLISTED_HOSTS = 20;

interface NodeOverviewInput {
  criteria: NodeCriteria;
  /** Whether the link has a what-if change, which this query does not apply. */
  hasIgnoredChange: boolean;
}

/** The amounts and counts are of the matching nodes, except for `nodeCount`. */
export interface NodeOverview {
  nodeCount: number;
  matchCount: number;
  schedulableCount: number;
  total: Resources;
  idle: Resources;
  offerable: Resources;
  /** Whether a missing input may lower `offerable`. */
  isUpperBound: boolean;
  /** The resolved tenant of `offerable`; null is any. */
  tenant: string | null;
  task: { shapeText: string; fitCount: number; isUpperBound: boolean } | null;
  accountReason: AccountReason | null;
  /** The display text of `stop`. Null without that parameter, and if no node is rejected with its code. */
  rejectionText: string | null;
  /** The display text of `shade`. Null without that parameter, and if no node matches. */
  mapClassLabel: string | null;
  /** Why the list may differ from the intended one. */
  hints: string[];
  unlistedNodes: UnlistedNodeGroup[];
  groupingFields: string[];
}

/** The text comes from a node's rejection and never from `code`, whose argument is arbitrary text from a link. */
function findRejectionText(
  { cluster, formatter }: ClusterSnapshot,
  { evaluateNode }: NodeEvaluator,
  code: string,
): string | null {
  for (const node of listAllNodes(cluster)) {
    const { rejection } = evaluateNode(node);
    if (rejection?.code === code) return formatter.formatLabel(rejection.message);
  }
  return null;
}

export const nodeOverview: Query<NodeOverviewInput, NodeOverview> = {
  parseInput: (params, cluster) => ({
    criteria: parseNodeCriteria(params, cluster),
    hasIgnoredChange: Boolean(params.without || params.add),
  }),
  run(snapshot, { criteria, hasIgnoredChange }) {
    const { cluster, formatter } = snapshot;
    const { listFilter, accountReason, rejectionCode, shade } = criteria;
    const { nodes, evaluator, total } = selectNodes(snapshot, criteria);
    const { context, fit } = evaluator;
    return {
      nodeCount: listAllNodes(cluster).length,
      matchCount: nodes.length,
      schedulableCount: total.nodes.filter((node) => node.availability === 'schedulable').length,
      total: cluster.resourceNames.toResources(total.getAmounts('total')),
      idle: cluster.resourceNames.toResources(total.getAmounts('idle')),
      offerable: cluster.resourceNames.toResources(total.getAmounts('offerable')),
      isUpperBound: evaluator.getOfferableBound() === 'upTo',
      tenant: context.policy.tenant,
      task: fit && {
        shapeText: formatEvaluatedShape(fit),
        fitCount: total.countTasks() ?? 0,
        isUpperBound: computeFitBounds(fit).bound === 'upTo',
      },
      accountReason,
      rejectionText: rejectionCode && findRejectionText(snapshot, evaluator, rejectionCode),
      mapClassLabel:
        shade && nodes[0] ? createShadeGetter(shade.colouring, evaluator, formatter)(nodes[0]).label : null,
      hints: [
        ...listFilterHints(listFilter.text, cluster).map(formatter.formatLabel),
        ...(hasIgnoredChange ? [formatIgnoredChangeHint(formatter.terminology)] : []),
      ],
      unlistedNodes: cluster.unlistedNodes.map((group) => ({
        ...group,
        hosts: group.hosts.slice(0, MAX_UNLISTED_HOSTS),
      })),
      groupingFields: listGroupingFields(cluster).map(formatFieldName),
    };
  },
};
