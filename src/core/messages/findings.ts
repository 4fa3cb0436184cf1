import { fromFixedPoint } from '../model/amounts.ts';
import type { FindingMessageArgs } from '../model/codes/findings.ts';
import { formatList } from '../model/list.ts';
import type { NestedMessage } from '../model/message.ts';
import {
  capitalizeText,
  formatAmount,
  formatCount,
  formatDuration,
  formatNumber,
  formatPartitionName,
} from './format.ts';
import type { MessageTable } from './message-table.ts';

const MAX_NAMED_APPLICATIONS = 2;
const MAX_NAMED_STATES = 6;

const conjugateBe = (count: number): string => (count === 1 ? 'is' : 'are');
const formatPartitionNames = (names: readonly string[]): string => formatList(names.map(formatPartitionName));

export const FINDING_MESSAGES: MessageTable<FindingMessageArgs<NestedMessage>> = {
  'finding.endpoint-failed': ({ name, path, service, error }, { terminology, endpointImpacts }) => {
    const owner = service ? capitalizeText(service) : terminology.scheduler;
    return `${owner}'s ${path} failed (${error}). Without it, ${endpointImpacts[name]}.`;
  },
  'finding.settling': (_, { terminology }) =>
    `The leader is new and ${terminology.node[1]} may still be registering, so the figures may be short.`,
  'finding.demand-waiting': ({ taskCount, amounts, applicationNames, partitions, causeCode }, formatter) => {
    const demand =
      taskCount === null ? formatter.formatCpuAndMemory(amounts) : formatCount(taskCount, formatter.terminology.task);
    const names = applicationNames.map((name) => formatter.formatLabel(typeof name === 'string' ? name : name.message));
    const location = partitions.length > 0 ? ` in ${formatPartitionNames(partitions)}` : '';
    // Unlike `uncapitalizeText`, this also lowers the article "A".
    const cause = (formatter.causeLabels[causeCode] ?? causeCode).replace(/^[A-Z](?=[a-z ])/, (letter) =>
      letter.toLowerCase(),
    );
    return `${demand} of ${formatList(names, MAX_NAMED_APPLICATIONS)} ${taskCount === 1 ? 'waits' : 'wait'}${location}: ${cause}.`;
  },
  'finding.uneven-partitions': ({ fullPartitions, idlePartitions, idle }, { formatCpuAndMemory }) =>
    `Partition ${formatPartitionNames(fullPartitions)} ${conjugateBe(fullPartitions.length)} full with demand waiting, while ${formatCpuAndMemory(idle)} are idle in ${formatPartitionNames(idlePartitions)}.`,
  'finding.stranded': ({ idleResource, idleAmount, exhaustedResource, nodeCount }, { terminology }) => {
    const amount = formatAmount(idleResource, fromFixedPoint(idleAmount), terminology, 'down');
    const resource = exhaustedResource === 'mem' ? 'memory' : terminology.cpu[1];
    return `${amount} sit idle on ${formatCount(nodeCount, terminology.node)} that ${nodeCount === 1 ? 'has' : 'have'} run out of ${resource}.`;
  },
  'finding.fragmented': ({ shape, pooledFits, fits }, { terminology, formatCpuAndMemory }) =>
    `The idle room adds up to ${formatCount(pooledFits, terminology.task)} of ${formatCpuAndMemory(shape)}, but is fragmented and holds only ${formatNumber(fits)}.`,
  'finding.out-of-service': ({ nodeCount, stateCounts }, { terminology }) => {
    const states = stateCounts.map(({ state, count }) => `${formatNumber(count)} ${state}`);
    return `${formatCount(nodeCount, terminology.node)} ${conjugateBe(nodeCount)} out of service: ${formatList(states, MAX_NAMED_STATES)}.`;
  },
  'finding.maintenance': ({ nodeCount, total }, { terminology, formatCpuAndMemory }) =>
    `Maintenance is scheduled on ${formatCount(nodeCount, terminology.node)} with ${formatCpuAndMemory(total)}.`,
  'finding.capacity-drop': ({ lost, elapsedMs }, { formatCpuAndMemory }) =>
    `The cluster has ${formatCpuAndMemory(lost)} less than ${formatDuration(elapsedMs)} ago.`,

  'note.held-somewhere': (_, { terminology }) =>
    `The scheduler does not say on which ${terminology.node[1]} it holds room, so some of this idle room may be held.`,
  'note.maintenance': ({ taskCount, isLimited }, { terminology: { task, node, client } }) =>
    `${isLimited ? 'Up to ' : ''}${formatNumber(taskCount)} of the ${task[1]} that fit would land on ${node[1]} with a maintenance window, which some ${client[1]} refuse.`,
};
