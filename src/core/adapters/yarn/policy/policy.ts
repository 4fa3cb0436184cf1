import type { AccountReason } from '../../../model/account-reason.ts';
import { type Amounts, NO_AMOUNTS } from '../../../model/amounts.ts';
import { canFit } from '../../../model/batch.ts';
import type { Cluster, SchedulingPolicy } from '../../../model/cluster.ts';
import { getOrCreate } from '../../../model/lazy.ts';
import type { Label, Message } from '../../../model/message.ts';
import type { ClusterNode } from '../../../model/node.ts';
import type { NodeAvailability } from '../../../model/policy.ts';
import type { Requester } from '../../../model/request.ts';
import type { YarnNode } from '../parsed-state.ts';
import { hasRoomForMinimum } from '../partition-nodes.ts';
import type { DiagnosedRequest } from '../pending/causes.ts';
import { canAccessPartition, updateQueues } from '../queues.ts';
import { createSchedulerState, type SchedulerState } from '../scheduler-state.ts';
import { listFitNotes } from './fit-notes.ts';
import { listLimits } from './limits.ts';
import { normalizeRequest } from './normalize-request.ts';
import { listRequesterNotes } from './notes.ts';
import { listConfigurationChanges } from './proposals.ts';
import { resolveRequester } from './requester.ts';

interface PolicyDependencies {
  getDiagnosedRequests(): readonly DiagnosedRequest[];
  buildCluster(state: SchedulerState): Cluster;
  listAlternatives(shape: Amounts): Cluster[];
}

const MINIMUM_ALLOCATION_SOURCE: Message = { code: 'yarn.source.minimum-allocation' };

const withholdNode = (node: ClusterNode, reason: AccountReason, source: Label): NodeAvailability => ({
  withheld: [{ reason, amounts: node.idle, source }],
  available: NO_AMOUNTS,
  quotaExempt: NO_AMOUNTS,
  allocatable: NO_AMOUNTS,
  allocatableQuotaExempt: NO_AMOUNTS,
});

export function createPolicy(
  state: SchedulerState,
  unresolvedRequester: Requester,
  hasTask: boolean,
  { getDiagnosedRequests, buildCluster, listAlternatives }: PolicyDependencies,
): SchedulingPolicy {
  const requester = resolveRequester(state, unresolvedRequester, hasTask);
  const { queue, partition } = requester;
  const borrowableNames = new Set(requester.borrowablePartitions.map(({ name }) => name));

  function getExclusionReason(partitionName: string): AccountReason | null {
    if (borrowableNames.has(partitionName)) return null;
    if (queue && !canAccessPartition(queue, partitionName)) return 'other-tenants';
    return partition && partition.name !== partitionName ? 'capability' : null;
  }

  const partitionSources = new Map<string, Message>();
  const getPartitionSource = (name: string): Message =>
    getOrCreate(partitionSources, name, (): Message => ({ code: 'yarn.source.partition', partition: name }));
  // `canEverHost` is called for every node with the same shape.
  let lastShape: { amounts: Amounts; compared: Amounts } | undefined;

  return {
    tenant: queue?.path ?? (unresolvedRequester.tenant?.trim() || null),
    partition: partition?.name ?? null,
    unknownReasons: state.queues.length === 0 ? ['other-tenants', 'limit'] : [],
    getAvailability(node) {
      if (node.availability !== 'schedulable') return withholdNode(node, 'unavailable', node.state);
      const reason = getExclusionReason(node.partition);
      if (reason) return withholdNode(node, reason, getPartitionSource(node.partition));
      if (!hasRoomForMinimum(state.settings, node as YarnNode)) {
        return withholdNode(node, 'below-minimum', MINIMUM_ALLOCATION_SOURCE);
      }
      return {
        withheld: [],
        available: node.idle,
        quotaExempt: NO_AMOUNTS,
        allocatable: node.idle,
        allocatableQuotaExempt: NO_AMOUNTS,
      };
    },
    listLimits: (shape) => listLimits(state, requester, shape),
    normalizeRequest: ({ amounts }) => normalizeRequest(state, requester, amounts),
    canEverHost(node, { amounts }) {
      if (lastShape?.amounts !== amounts) {
        lastShape = { amounts, compared: normalizeRequest(state, requester, amounts).comparedAmounts };
      }
      return !getExclusionReason(node.partition) && canFit(lastShape.compared, node.total);
    },
    listNotes: (shape) => [
      ...listRequesterNotes(state, requester, shape !== null),
      ...(shape ? listFitNotes(state, requester, shape.amounts, getDiagnosedRequests) : []),
    ],
    listAlternatives,
    listProposals: (shape, count) =>
      listConfigurationChanges(state, requester, shape, count).map(({ getOverrides, ...proposal }) => {
        const queues = updateQueues(state.queues, getOverrides);
        return { ...proposal, cluster: buildCluster(createSchedulerState({ ...state, queues }, state.partitions)) };
      }),
  };
}
