import { type ClusterContext, listCountedNodes } from '../evaluation/context.ts';
import {
  type Amounts,
  addAmounts,
  countFits,
  getAmount,
  getDominantShare,
  isZero,
  minAmounts,
  NO_AMOUNTS,
  subtractAmounts,
} from '../model/amounts.ts';
import type { SchedulingPolicy } from '../model/cluster.ts';
import { getOrCreate } from '../model/lazy.ts';
import type { Message } from '../model/message.ts';
import type { ClusterNode, Task } from '../model/node.ts';
import type { NodeAvailability } from '../model/policy.ts';
import type { TaskShape } from '../model/request.ts';
import { LimitCharges } from './limit-charges.ts';

/** A task of a removed node. */
export interface DisplacedTask {
  task: Task;
  removedNode: ClusterNode;
}

export interface ReschedulingResult {
  rescheduledTasks: { task: Task; node: ClusterNode }[];
  unschedulableTasks: (DisplacedTask & { cause: Message })[];
}

/** A schedulable node, and what the tasks rescheduled so far use of it. */
interface TargetNode {
  node: ClusterNode;
  idle: Amounts;
  usedQuotaCharged: Amounts;
  usedQuotaExempt: Amounts;
  usedPortCount: number;
}

const getRequesterKey = ({ task, removedNode }: DisplacedTask): string =>
  JSON.stringify([task.tenant, removedNode.partition, task.capabilities]);

/** Assigns `taskCount` copies of `task` to the first of `targets` that have room. Updates `targets` and `charges`. */
function assignEqualTasks(
  { task, removedNode: { partition } }: DisplacedTask,
  taskCount: number,
  policy: SchedulingPolicy,
  targets: readonly TargetNode[],
  charges: LimitCharges,
): { nodes: ClusterNode[]; failureCause: Message } {
  if (task.usesVolume) return { nodes: [], failureCause: { code: 'rescheduling.volume-lost' } };
  const shape: TaskShape = { amounts: task.amounts, ports: task.ports, fixedPorts: [] };
  const { comparedAmounts } = policy.normalizeRequest(shape);
  // A running task keeps its size, whatever a new request would be rounded to.
  const required = task.amounts.map((amount, index) => (getAmount(comparedAmounts, index) > 0 ? amount : 0));
  const limits = policy.listLimits(null).filter((limit) => limit.partition === partition);
  const tenant = task.tenant ?? '';
  const hasFreePorts = ({ node, usedPortCount }: TargetNode): boolean =>
    task.ports === 0 ||
    policy.getNodeTaskLimit?.(node, { ...shape, ports: usedPortCount + task.ports })?.maxTaskCount !== 0;

  const nodes: ClusterNode[] = [];
  let failureCause: Message = { code: 'rescheduling.no-room' };
  for (const target of targets) {
    if (nodes.length === taskCount) break;
    let availability: NodeAvailability | undefined;
    while (nodes.length < taskCount && countFits(target.idle, required) > 0) {
      availability ??= policy.getAvailability(target.node);
      const { allocatable, allocatableQuotaExempt } = availability;
      const exemptPart = minAmounts(required, subtractAmounts(allocatableQuotaExempt, target.usedQuotaExempt));
      const taskCharge = subtractAmounts(required, exemptPart);
      const freeQuotaCharged = subtractAmounts(
        subtractAmounts(allocatable, allocatableQuotaExempt),
        target.usedQuotaCharged,
      );
      if (!isZero(subtractAmounts(taskCharge, freeQuotaCharged)) || !hasFreePorts(target)) break;
      const exceededLimit = charges.findExceededLimit(tenant, limits, taskCharge);
      if (exceededLimit) {
        failureCause = exceededLimit.source;
        break;
      }
      charges.addCharge(tenant, partition, limits, taskCharge);
      target.idle = subtractAmounts(target.idle, required);
      target.usedQuotaCharged = addAmounts(target.usedQuotaCharged, taskCharge);
      target.usedQuotaExempt = addAmounts(target.usedQuotaExempt, exemptPart);
      target.usedPortCount += task.ports;
      nodes.push(target.node);
    }
  }
  return { nodes, failureCause };
}

/** Assigns the largest tasks first, each to the first node of its partition that has room. */
export function rescheduleTasks(context: ClusterContext, displacedTasks: readonly DisplacedTask[]): ReschedulingResult {
  const { cluster } = context;
  const targets = listCountedNodes(context)
    .filter((node) => node.availability === 'schedulable')
    .map(
      (node): TargetNode => ({
        node,
        idle: node.idle,
        usedQuotaCharged: NO_AMOUNTS,
        usedQuotaExempt: NO_AMOUNTS,
        usedPortCount: 0,
      }),
    );
  const targetsByPartition = Map.groupBy(targets, ({ node }) => node.partition);
  const getShare = ({ task }: DisplacedTask): number =>
    getDominantShare(task.amounts, cluster.totals.total ?? NO_AMOUNTS);
  const equalTaskGroups = Map.groupBy(
    displacedTasks.toSorted((a, b) => getShare(b) - getShare(a)),
    (displaced) => {
      const { amounts, ports, usesVolume } = displaced.task;
      return `${getRequesterKey(displaced)} ${amounts.join()} ${ports} ${usesVolume}`;
    },
  );

  const policies = new Map<string, SchedulingPolicy>();
  const charges = new LimitCharges();
  const result: ReschedulingResult = { rescheduledTasks: [], unschedulableTasks: [] };
  for (const group of equalTaskGroups.values()) {
    const example = group[0] as DisplacedTask;
    const { tenant, capabilities } = example.task;
    const { partition } = example.removedNode;
    const policy = getOrCreate(policies, getRequesterKey(example), () =>
      cluster.createPolicy(
        {
          tenant,
          partition: cluster.features.hasPartitions ? partition : null,
          user: null,
          options: new Set(capabilities),
        },
        false,
      ),
    );
    const partitionTargets = targetsByPartition.get(partition) ?? [];
    const { nodes, failureCause } = assignEqualTasks(example, group.length, policy, partitionTargets, charges);
    group.forEach((displaced, index) => {
      const node = nodes[index];
      if (node) result.rescheduledTasks.push({ task: displaced.task, node });
      else result.unschedulableTasks.push({ ...displaced, cause: failureCause });
    });
  }
  return result;
}
