/** Why a node takes no task of a fit request. */
import { ACCOUNT_REASONS, type AccountReason } from '../model/account-reason.ts';
import { type Amounts, countFits, getAmount, getDominantShare, isZero } from '../model/amounts.ts';
import { getOrCreate } from '../model/lazy.ts';
import type { ClusterNode } from '../model/node.ts';
import type { NodeAvailability, NodeRejection } from '../model/policy.ts';
import type { RejectionCount } from '../model/simulator.ts';
import type { FitEvaluation } from './fit-evaluation.ts';

/** The forms of `NodeRejection.code`. An upper-case word stands for an argument. */
export const REJECTION_CODE_FORMS = [
  'refused',
  'filter',
  'spread',
  'state:STATE',
  'insufficient:RESOURCE',
  'declined:reserved',
  'declined:unreserved',
  'port-missing:PORT',
  'port-taken:PORT',
  'port-reserved:PORT',
  'held',
  'unavailable',
  'hidden',
  'capability',
  'other-tenants',
  'below-minimum',
  'limit',
  'limit:PARTITION',
  'headroom',
] as const;

export const isRejectionCode = (text: string): boolean =>
  REJECTION_CODE_FORMS.some((form) => {
    const prefix = form.replace(/[A-Z]+$/, '');
    return prefix === form ? text === form : text.startsWith(prefix) && text.length > prefix.length;
  });

/** Returns the rejection of a node that the scheduler does not use because of its `state`. */
export const createStateRejection = (state: string): NodeRejection => ({
  code: `state:${state}`,
  message: { code: 'rejection.node-state', state },
  reason: 'unavailable',
});

const REFUSED_REQUEST_REJECTION: NodeRejection = {
  code: 'refused',
  message: { code: 'rejection.request-refused' },
  reason: 'constraint',
};
const FILTER_REJECTION: NodeRejection = { code: 'filter', message: { code: 'rejection.filter' }, reason: 'constraint' };
const SPREAD_REJECTION: NodeRejection = { code: 'spread', message: { code: 'rejection.spread' }, reason: 'constraint' };
const REJECTION_BY_REASON = Object.fromEntries(
  ACCOUNT_REASONS.map((reason) => [
    reason,
    { code: reason, message: { code: 'rejection.account-reason', reason }, reason },
  ]),
) as Readonly<Record<AccountReason, NodeRejection>>;
/** These withhold a whole node, whatever is idle on it. */
const WHOLE_NODE_REASONS: readonly AccountReason[] = ['unavailable', 'capability'];

/** Returns the index of the resource of which `free` has the smallest fraction of `shape`. */
function findScarcestResource(free: Amounts, shape: Amounts): number {
  let [scarcestIndex, minFraction] = [0, Number.POSITIVE_INFINITY];
  for (let index = 0; index < shape.length; index++) {
    const amount = shape[index] as number;
    if (amount > 0 && getAmount(free, index) / amount < minFraction) {
      [scarcestIndex, minFraction] = [index, getAmount(free, index) / amount];
    }
  }
  return scarcestIndex;
}

/** Returns a function of a node's index, whose result is null if the node has room for a task. */
export function createRejectionResolver(evaluation: FitEvaluation): (nodeIndex: number) => NodeRejection | null {
  const { context, constraint, placement } = evaluation;
  const { task } = evaluation.request;
  const { policy, nodes, availabilities } = context;
  const { comparedAmounts, rejection } = placement.request;
  const insufficientByResource = task.resourceNames.all.map(
    (resource, resourceIndex): NodeRejection => ({
      code: `insufficient:${resource}`,
      message: { code: 'rejection.insufficient', resource },
      reason: 'fragmented',
      resourceIndex,
    }),
  );
  const limitRejections = new Map<string, NodeRejection | null>();
  const buildLimitRejection = (partition: string): NodeRejection | null => {
    const { fits, bindingLimit } = placement.partitions.get(partition) ?? {};
    if (!bindingLimit || fits !== 0) return null;
    const { reason, source } = bindingLimit;
    return { code: partition === '' ? reason : `${reason}:${partition}`, message: source, reason };
  };

  const explainShortage = (
    node: ClusterNode,
    { withheld, available, allocatable }: NodeAvailability,
  ): NodeRejection => {
    const isIdleSufficient = countFits(node.idle, comparedAmounts) > 0;
    if (isIdleSufficient || (isZero(available) && withheld.some(({ reason }) => WHOLE_NODE_REASONS.includes(reason)))) {
      const [largest] = withheld.toSorted(
        (a, b) => getDominantShare(b.amounts, comparedAmounts) - getDominantShare(a.amounts, comparedAmounts),
      );
      if (largest) return REJECTION_BY_REASON[largest.reason];
    }
    const isHeldSufficient =
      !isZero(node.held) &&
      comparedAmounts.every((amount, index) => getAmount(node.idle, index) + getAmount(node.held, index) >= amount);
    if (isHeldSufficient) return REJECTION_BY_REASON.held;
    return insufficientByResource[
      findScarcestResource(isIdleSufficient ? allocatable : node.idle, comparedAmounts)
    ] as NodeRejection;
  };

  return (index) => {
    const node = nodes[index] as ClusterNode;
    const availability = availabilities[index] as NodeAvailability;
    if ((placement.taskCounts[index] as number) > 0) {
      return getOrCreate(limitRejections, node.partition, () => buildLimitRejection(node.partition));
    }
    if (rejection !== null) return REFUSED_REQUEST_REJECTION;
    if (constraint.filterMatches?.[index] === false) return FILTER_REJECTION;
    if (node.availability === 'unschedulable') return createStateRejection(node.state);
    if (countFits(availability.allocatable, comparedAmounts) > 0) {
      const taskLimit = policy.getNodeTaskLimit?.(node, task.shape);
      return taskLimit?.maxTaskCount === 0 ? taskLimit.rejection : SPREAD_REJECTION;
    }
    const pool = availability.declinedPool;
    if (pool && countFits(availability.available, comparedAmounts) > 0) {
      return { code: `declined:${pool}`, message: { code: 'rejection.declined-pool', pool }, reason: 'constraint' };
    }
    return explainShortage(node, availability);
  };
}

/** Counts the nodes by rejection code, the most frequent first. */
export function countRejections(evaluation: FitEvaluation): RejectionCount[] {
  const resolveRejection = createRejectionResolver(evaluation);
  const countsByCode = new Map<string, RejectionCount>();
  for (let index = 0; index < evaluation.context.nodes.length; index++) {
    const rejection = resolveRejection(index);
    if (!rejection) continue;
    const count = countsByCode.get(rejection.code);
    if (count) count.nodeCount++;
    else countsByCode.set(rejection.code, { ...rejection, nodeCount: 1 });
  }
  return [...countsByCode.values()].sort((a, b) => b.nodeCount - a.nodeCount);
}
