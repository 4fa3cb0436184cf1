/** The tasks on the nodes that lack only free resources for the requested task. */
import type { Formatter } from '../../messages/formatter.ts';
import {
  type Amounts,
  getAmount,
  getDominantShare,
  type Resources,
  subtractAmounts,
  sumAmounts,
} from '../../model/amounts.ts';
import type { ClusterNode, Task } from '../../model/node.ts';
import type { NodeAvailability } from '../../model/policy.ts';
import type { FitRequest } from '../../model/request.ts';
import { evaluateFit, type FitEvaluation } from '../../simulation/fit-evaluation.ts';
import { createRejectionResolver } from '../../simulation/rejections.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { Query } from '../query.ts';
import { parseFitRequest } from '../shared/parse-request.ts';

/** The tasks of one client that have the same shape. */
interface TaskGroup {
  /** The first task's name; null if the scheduler does not list tasks. */
  name: string | null;
  client: string | null;
  count: number;
  shape: Resources;
}

export interface BlockedNode {
  id: string;
  host: string;
  /** The resource with the largest relative shortfall. */
  scarcestResource: string;
  shortfall: Resources;
  taskCount: number;
  /** The groups that hold the most of `scarcestResource`. */
  largestTaskGroups: TaskGroup[];
}

export interface BlockingClient {
  client: string | null;
  tenant: string | null;
  taskCount: number;
  allocated: Resources;
}

export interface BlockersResult {
  /** The number of nodes that would take a task if tasks on them ended. */
  nodeCount: number;
  /** Those of them with the smallest shortfall. */
  nodes: BlockedNode[];
  /** The clients with tasks on `nodes`, the largest first. */
  clients: BlockingClient[];
  assumption: string | null;
}

interface NodeShortfall {
  node: ClusterNode;
  resourceIndex: number;
  shortfall: Amounts;
  shortfallShare: number;
}

const MAX_NODES = 20;
const MAX_TASK_GROUPS = 3;

/** Returns the nodes that could host the task if they had more free resources, the smallest shortfall first. */
function listShortfalls(evaluation: FitEvaluation): NodeShortfall[] {
  const { context, request, placement } = evaluation;
  const { comparedAmounts } = placement.request;
  const getRejection = createRejectionResolver(evaluation);
  return context.nodes
    .flatMap((node, index) => {
      const resourceIndex = getRejection(index)?.resourceIndex;
      if (resourceIndex === undefined || !context.policy.canEverHost(node, request.task.shape)) return [];
      const shortfall = subtractAmounts(
        comparedAmounts,
        (context.availabilities[index] as NodeAvailability).allocatable,
      );
      return { node, resourceIndex, shortfall, shortfallShare: getDominantShare(shortfall, comparedAmounts) };
    })
    .sort((a, b) => a.shortfallShare - b.shortfallShare);
}

function listLargestTaskGroups(tasks: readonly Task[], resourceIndex: number, formatter: Formatter): TaskGroup[] {
  return [...Map.groupBy(tasks, ({ client, amounts }) => JSON.stringify([client, amounts])).values()]
    .map((group) => {
      const task = group[0] as Task;
      return { task, count: group.length, totalAmount: group.length * getAmount(task.amounts, resourceIndex) };
    })
    .sort((a, b) => b.totalAmount - a.totalAmount)
    .slice(0, MAX_TASK_GROUPS)
    .map(({ task: { name, client, amounts }, count }) => ({
      name: client === null ? null : formatter.formatLabel(name),
      client,
      count,
      shape: formatter.resourceNames.toResources(amounts),
    }));
}

/** Ranks by the dominant share of a client's allocation in `shape`. */
function listBlockingClients(tasks: readonly Task[], shape: Amounts, formatter: Formatter): BlockingClient[] {
  return [...Map.groupBy(tasks, ({ client, tenant }) => JSON.stringify([client, tenant])).values()]
    .map((group) => ({ group, allocated: sumAmounts(group, ({ amounts }) => amounts) }))
    .sort((a, b) => getDominantShare(b.allocated, shape) - getDominantShare(a.allocated, shape))
    .map(({ group, allocated }) => {
      const { client, tenant } = group[0] as Task;
      return { client, tenant, taskCount: group.length, allocated: formatter.resourceNames.toResources(allocated) };
    });
}

async function findBlockers(snapshot: ClusterSnapshot, request: FitRequest): Promise<BlockersResult> {
  const { formatter } = snapshot;
  const { resourceNames } = request.task;
  const evaluation = evaluateFit(snapshot.context, request);
  const shortfalls = listShortfalls(evaluation);
  const smallestShortfalls = shortfalls.slice(0, MAX_NODES);
  const nodeIds = new Set(smallestShortfalls.map(({ node }) => node.id));
  const { tasks, assumption } = await snapshot.listTasks();
  const blockingTasks = tasks.filter(({ nodeId }) => nodeIds.has(nodeId));
  const tasksByNode = Map.groupBy(blockingTasks, ({ nodeId }) => nodeId);
  return {
    nodeCount: shortfalls.length,
    nodes: smallestShortfalls.map(({ node: { id, host }, resourceIndex, shortfall }) => {
      const nodeTasks = tasksByNode.get(id) ?? [];
      return {
        id,
        host,
        scarcestResource: resourceNames.all[resourceIndex] as string,
        shortfall: resourceNames.toResources(shortfall),
        taskCount: nodeTasks.length,
        largestTaskGroups: listLargestTaskGroups(nodeTasks, resourceIndex, formatter),
      };
    }),
    clients: listBlockingClients(blockingTasks, evaluation.placement.request.comparedAmounts, formatter),
    assumption: assumption && formatter.formatLabel(assumption),
  };
}

export const blockers: Query<FitRequest, Promise<BlockersResult>> = { parseInput: parseFitRequest, run: findBlockers };
