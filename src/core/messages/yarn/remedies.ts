import type { Resources } from '../../model/amounts.ts';
import type { QueueMaximumChange, YarnRemedyMessageArgs, YarnSchedulerType } from '../../model/codes/yarn.ts';
import { formatList } from '../../model/list.ts';
import type { NestedMessage } from '../../model/message.ts';
import { formatNumber, uncapitalizeText } from '../format.ts';
import type { MessageTable } from '../message-table.ts';

type ArgsByCode = YarnRemedyMessageArgs<NestedMessage>;

/** Returns the full name of a queue's property in capacity-scheduler.xml. */
const formatProperty = (queue: string, property: string, label = ''): string =>
  `yarn.scheduler.capacity.${queue}${label && `.accessible-node-labels.${label}`}.${property}`;

/** Returns text such as "vcores=4,memory=8192", in the syntax of the scheduler's configuration file. */
function formatResourceSetting(resources: Resources, scheduler: YarnSchedulerType | null): string {
  const yarnNames: Record<string, string> = {
    cpus: 'vcores',
    mem: scheduler === 'fair' ? 'memory-mb' : 'memory',
    gpus: 'yarn.io/gpu',
  };
  return Object.entries(resources)
    .filter(([, amount]) => amount)
    .map(([name, amount]) => `${yarnNames[name] ?? name}=${amount}`)
    .join(',');
}

export const YARN_REMEDY_MESSAGES: MessageTable<ArgsByCode> = {
  'yarn.remedy.raise-maximum': ({ queue, maximum, ancestors }, { formatAmounts }) =>
    `Raise the maximum of ${queue} to ${formatAmounts(maximum)}${ancestors.length > 0 ? `, along with ${formatList(ancestors)}` : ''}`,
  'yarn.remedy.raise-maximum.detail': ({ scheduler, partition, changes }, { resourceNames }) => {
    const formatChange = (change: QueueMaximumChange): string => {
      const property = formatProperty(change.queue, 'maximum-capacity', partition);
      if ('percent' in change) return `${property} to ${change.percent}`;
      const value = formatResourceSetting(resourceNames.toLimitResources(change.amounts) ?? {}, scheduler);
      return scheduler === 'fair' ? `maxResources of ${change.queue} to "${value}"` : `${property} to [${value}]`;
    };
    return `Set ${changes.map(formatChange).join('; ')}.`;
  },
  'yarn.remedy.raise-user-limit': ({ queue, changes }) =>
    `Raise ${changes.map(({ property, value }) => `${property} to ${formatNumber(value)}`).join(' and ')} in ${queue}`,
  'yarn.remedy.raise-user-limit.detail': ({ queue, changes, limit }, { formatAmounts }) =>
    `A user is now held to ${formatAmounts(limit)}. Set ${changes.map(({ property }) => formatProperty(queue, property)).join(' and ')}.`,
  'yarn.remedy.start-queue': ({ queue }) => `Start queue ${queue}`,
  'yarn.remedy.start-queue.detail': ({ queue }) =>
    `Set ${formatProperty(queue, 'state')} to RUNNING, on its parents too.`,
  'yarn.remedy.raise-application-count': ({ queue }) => `Let ${queue} run more applications`,
  'yarn.remedy.raise-application-count.detail': () =>
    'Raise maximum-applications or max-parallel-apps; under the Fair Scheduler, maxRunningApps.',
  'yarn.remedy.combined': ({ first, second }, { formatLabel }) =>
    `${formatLabel(first.message)}, and ${uncapitalizeText(formatLabel(second.message))}`,
  'yarn.remedy.combined.detail': ({ first, second }, { formatLabel }) =>
    `${formatLabel(first.message)} ${formatLabel(second.message)}`,
};
