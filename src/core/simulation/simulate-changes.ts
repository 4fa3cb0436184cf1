import { type ClusterContext, getEvaluationContext } from '../evaluation/context.ts';
import { matchNodeFilter } from '../evaluation/filter-matches.ts';
import { findMostCommonNode } from '../evaluation/node-types.ts';
import type { CacheSlot } from '../evaluation/result-cache.ts';
import { getTerminology } from '../messages/formatter.ts';
import { isZero } from '../model/amounts.ts';
import type { ClusterChange } from '../model/cluster.ts';
import { InputError, MissingDataError } from '../model/errors.ts';
import { type ClusterNode, createUnlistedTask, type TaskList } from '../model/node.ts';
import type { Note } from '../model/note.ts';
import { type ChangeRequest, DEFAULT_REQUESTER } from '../model/request.ts';
import { assessRemoval, type RemovalAssessment } from './removal-verdict.ts';
import { type DisplacedTask, type ReschedulingResult, rescheduleTasks } from './rescheduling.ts';

export const MAX_ADDED_NODES = 100_000;

export interface SimulationResult extends ReschedulingResult, RemovalAssessment {
  /** Of the cluster after the change, with the displaced tasks rescheduled. */
  context: ClusterContext;
  /** Of the cluster after the change, before any displaced task is rescheduled. */
  contextBeforeRescheduling: ClusterContext;
  removedNodes: readonly ClusterNode[];
  addedNodes: ClusterChange['add'];
  notes: Note[];
}

const SIMULATION_RESULTS: CacheSlot<SimulationResult> = { maxEntries: 2 };
const RESCHEDULED_NOTE: Note = { kind: 'rehomed', message: { code: 'note.rescheduled' }, isUpperBound: true };

/** Throws an InputError for `field` if no node matches `filter`. */
function selectNodes(
  clusterContext: ClusterContext,
  filter: string,
  field: string,
): { nodes: ClusterNode[]; filterMatches: boolean[] | null } {
  const context = getEvaluationContext(clusterContext, DEFAULT_REQUESTER, false);
  const filterMatches = matchNodeFilter(context, filter, field);
  const nodes = context.nodes.filter((_, index) => filterMatches?.[index] !== false);
  if (nodes.length > 0) return { nodes, filterMatches };
  const [noun] = getTerminology(context.cluster).node;
  throw new InputError(`${field}: no ${noun} matches "${filter.slice(0, 80)}"; check the filter.`, field);
}

function resolveAddedNodes(context: ClusterContext, { addCount, templateFilter }: ChangeRequest): ClusterChange['add'] {
  const template =
    addCount > 0 && findMostCommonNode(context, selectNodes(context, templateFilter, 'like').filterMatches);
  return template ? { template, count: addCount } : undefined;
}

/** If the task list fails, the allocation of each removed node counts as one task of unknown size. */
async function listTasksOrAllocations(
  listTasks: () => Promise<TaskList>,
  removedNodes: readonly ClusterNode[],
): Promise<TaskList> {
  try {
    return await listTasks();
  } catch (error) {
    if (!(error instanceof MissingDataError)) throw error;
    const busyNodes = removedNodes.filter(({ allocated }) => !isZero(allocated));
    return {
      tasks: busyNodes.map((node) => createUnlistedTask(node, node.allocated)),
      assumption: { code: 'note.task-list-failed', error: error.message },
    };
  }
}

function applyChanges(
  context: ClusterContext,
  removedNodes: readonly ClusterNode[],
  addedNodes: ClusterChange['add'],
  taskList: TaskList | null,
): SimulationResult {
  const { cluster, getContextFor } = context;
  const hasChanges = removedNodes.length > 0 || addedNodes !== undefined;
  const changedContext = hasChanges
    ? getContextFor(cluster.applyChange({ remove: new Set(removedNodes), add: addedNodes }))
    : context;
  const changes = { removedNodes, addedNodes, contextBeforeRescheduling: changedContext };
  if (!taskList) {
    const noTasks = { rescheduledTasks: [], unschedulableTasks: [] };
    return { ...changes, ...noTasks, context: changedContext, notes: [], verdict: 'safe', missingInputNotes: [] };
  }

  const removedNodesById = new Map(removedNodes.map((node) => [node.id, node]));
  const displacedTasks = taskList.tasks.flatMap((task): DisplacedTask[] => {
    const removedNode = removedNodesById.get(task.nodeId);
    return removedNode ? [{ task, removedNode }] : [];
  });
  const rescheduling = rescheduleTasks(changedContext, displacedTasks);
  return {
    ...changes,
    ...rescheduling,
    ...assessRemoval(cluster, removedNodes, displacedTasks, rescheduling),
    context: getContextFor(changedContext.cluster.applyChange({ start: rescheduling.rescheduledTasks })),
    notes: [
      ...(displacedTasks.length > 0 ? [RESCHEDULED_NOTE] : []),
      ...(taskList.assumption ? [{ kind: 'tasks-assumed', message: taskList.assumption }] : []),
    ],
  };
}

/** Removes and adds nodes, then reschedules the displaced tasks. `listTasks` is called only if a node is removed. */
export async function simulateChanges(
  { context, listTasks }: { context: ClusterContext; listTasks(): Promise<TaskList> },
  request: ChangeRequest,
): Promise<SimulationResult> {
  const addedNodes = resolveAddedNodes(context, request);
  const removedNodes = request.removeFilter ? selectNodes(context, request.removeFilter, 'without').nodes : [];
  if (removedNodes.length === 0 && !addedNodes) return applyChanges(context, [], undefined, null);
  const taskList = removedNodes.length > 0 ? await listTasksOrAllocations(listTasks, removedNodes) : null;
  const key = JSON.stringify([request, taskList?.assumption?.code]);
  return context.cache.memoize(SIMULATION_RESULTS, key, () =>
    applyChanges(context, removedNodes, addedNodes, taskList),
  );
}
