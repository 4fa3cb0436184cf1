/** Whether the removal of nodes is safe. */
import { isZero } from '../model/amounts.ts';
import type { Cluster } from '../model/cluster.ts';
import type { ClusterNode } from '../model/node.ts';
import type { Note } from '../model/note.ts';
import { DEFAULT_REQUESTER } from '../model/request.ts';
import type { DisplacedTask, ReschedulingResult } from './rescheduling.ts';

export type ChangeVerdict = 'safe' | 'unsafe' | 'unknown';

export interface RemovalAssessment {
  verdict: ChangeVerdict;
  /** For an unknown verdict, the inputs that are missing. */
  missingInputNotes: Note[];
}

/** Lists one note of each kind on a missing input that the rescheduling of `displacedTasks` reads. */
function listReschedulingNotes(cluster: Cluster, displacedTasks: readonly DisplacedTask[]): Note[] {
  const groups = Map.groupBy(displacedTasks, ({ task }) => JSON.stringify([task.tenant, task.amounts, task.ports]));
  const notes = [...groups.values()].flatMap((group) => {
    const { tenant, amounts, ports } = (group[0] as DisplacedTask).task;
    const policy = cluster.createPolicy({ ...DEFAULT_REQUESTER, tenant }, false);
    return policy.listNotes({ amounts, ports, fixedPorts: [] }).filter(({ isUpperBound }) => isUpperBound);
  });
  return [...new Map(notes.map((note) => [note.kind, note])).values()];
}

export function assessRemoval(
  cluster: Cluster,
  removedNodes: readonly ClusterNode[],
  displacedTasks: readonly DisplacedTask[],
  { unschedulableTasks }: ReschedulingResult,
): RemovalAssessment {
  const details = removedNodes.map((node) => cluster.getNodeDetails(node));
  const losesVolume = details.some(({ reservedResources }) => reservedResources.some(({ kind }) => kind === 'volume'));
  const hasAssumedTasks = displacedTasks.some(({ task }) => task.isAssumed);
  // An assumed task may use the resources that a listed task needs, so `unschedulableTasks` is then uncertain.
  if (losesVolume || (unschedulableTasks.length > 0 && !hasAssumedTasks)) {
    return { verdict: 'unsafe', missingInputNotes: [] };
  }

  const notes: Note[] = [];
  const nodeCount = details.filter(({ listsAllVolumes }) => !listsAllVolumes).length;
  if (nodeCount > 0) notes.push({ kind: 'unknown-volumes', message: { code: 'note.unknown-volumes', nodeCount } });
  const hasUnlistedUsage = ({ allocated }: ClusterNode): boolean =>
    allocated.some(Number.isNaN) || (displacedTasks.length === 0 && !isZero(allocated));
  if (hasAssumedTasks || removedNodes.some(hasUnlistedUsage)) {
    notes.push({ kind: 'unknown-tasks', message: { code: 'note.unknown-tasks' } });
  } else {
    notes.push(...listReschedulingNotes(cluster, displacedTasks));
  }
  return { verdict: notes.length > 0 ? 'unknown' : 'safe', missingInputNotes: notes };
}
