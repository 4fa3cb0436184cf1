import type { YarnDetailMessageArgs } from '../../model/codes/yarn.ts';
import { formatAmount, formatNumber, formatPartitionName } from '../format.ts';
import type { MessageTable } from '../message-table.ts';

export const YARN_DETAIL_MESSAGES: MessageTable<YarnDetailMessageArgs> = {
  'yarn.detail.container': ({ ordinal, host }) => `Container ${ordinal} on ${host}`,
  'yarn.detail.unlisted-applications': ({ queue }) => `${queue} (applications not listed)`,
  'yarn.detail.application-master': () => 'its ApplicationMaster',
  'yarn.detail.limit-scales': () =>
    'would raise this limit, which is a share of the partition; changing the setting needs none',
  'yarn.detail.usage': ({ used, limit }, { formatAmounts }) => `${formatAmounts(used)} of ${formatAmounts(limit)}`,
  'yarn.detail.cpu-and-memory': ({ amounts }, formatter) => formatter.formatCpuAndMemory(amounts),
  'yarn.detail.memory': ({ mib }, { terminology }) => formatAmount('mem', mib, terminology),
  'yarn.detail.cores': ({ count }) => `${formatNumber(Math.round(count * 10) / 10)} cores`,
  'yarn.detail.percent': ({ percent }) => `${formatNumber(percent)}%`,
  'yarn.detail.partitions': ({ names }) => names.map(formatPartitionName).join(', '),
};
