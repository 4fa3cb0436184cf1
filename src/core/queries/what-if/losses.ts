/** The tasks, volumes and reservations that a removal of nodes loses. */
import type { Formatter } from '../../messages/formatter.ts';
import type { ClusterNode } from '../../model/node.ts';
import type { ReschedulingResult } from '../../simulation/rescheduling.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { LostResource, UnschedulableGroup } from './types.ts';

type UnschedulableTask = ReschedulingResult['unschedulableTasks'][number];

export function groupUnschedulableTasks(
  tasks: readonly UnschedulableTask[],
  { resourceNames, formatLabel }: Formatter,
): UnschedulableGroup[] {
  const groups = Map.groupBy(tasks, ({ task, removedNode, cause }) =>
    JSON.stringify([task.client, task.tenant, removedNode.partition, task.amounts, cause]),
  );
  return [...groups.values()]
    .sort((a, b) => b.length - a.length)
    .map((group) => {
      const { task, removedNode, cause } = group[0] as UnschedulableTask;
      return {
        key: JSON.stringify([removedNode.id, task.client, task.id]),
        name: formatLabel(task.name),
        tenant: task.tenant,
        client: task.client,
        partition: removedNode.partition,
        shape: resourceNames.toResources(task.amounts),
        taskCount: group.length,
        cause: formatLabel(cause),
      };
    });
}

export function listLostResources(
  { cluster, formatter }: ClusterSnapshot,
  removedNodes: readonly ClusterNode[],
): LostResource[] {
  return removedNodes
    .flatMap((node) =>
      cluster.getNodeDetails(node).reservedResources.map(({ kind, tenant, total, details }) => ({
        nodeId: node.id,
        host: node.host,
        kind,
        tenant,
        total: cluster.resourceNames.toResources(total),
        details: formatter.formatDetails(details),
      })),
    )
    .sort((a, b) => Number(b.kind === 'volume') - Number(a.kind === 'volume'));
}
