import type { YarnLimitMessageArgs } from '../../model/codes/yarn.ts';
import { formatPartitionName } from '../format.ts';
import type { MessageTable } from '../message-table.ts';
import { formatApplicationCount } from './phrases.ts';

export const YARN_LIMIT_MESSAGES: MessageTable<YarnLimitMessageArgs> = {
  'yarn.source.partition': ({ partition }) => `partition ${formatPartitionName(partition)}`,
  'yarn.source.minimum-allocation': () => 'minimum allocation',
  'yarn.source.queue-maximum': ({ queue }) => `maximum of ${queue}`,
  'yarn.source.user-limit': ({ queue }) => `user limit of ${queue}`,
  'yarn.source.overcommitted-nodes': () => 'excess on overcommitted nodes',
  'yarn.source.reserved-containers': () => 'reserved containers',
  'yarn.source.queue-stopped': ({ queue }) => `${queue} is stopped`,
  'yarn.source.application-count': ({ queue }) => `application count of ${queue}`,

  'yarn.rejection.unknown-resource': ({ resource }) =>
    `This cluster has no resource type "${resource ?? 'of that name'}".`,
  'yarn.rejection.maximum-allocation': ({ requested, maximum }, { formatAmounts }) =>
    `YARN rejects a container of ${formatAmounts(requested)}: the maximum allocation is ${formatAmounts(maximum)}.`,
  'yarn.rejection.label-access': ({ queue, label }) =>
    `YARN rejects the request: queue ${queue} has no access to label ${label}.`,
  'yarn.rejection.queue-stopped': ({ queue }) =>
    `Queue ${queue} is stopped: it rejects new applications, and only those it has can grow.`,
  'yarn.rejection.app-limit': ({ queue, maxCount }) =>
    `Queue ${queue} has its maximum of ${formatApplicationCount(maxCount)} and rejects new ones.`,
  'yarn.rejection.running-app-limit': ({ queue, maxCount }) =>
    `Queue ${queue} runs its maximum of ${formatApplicationCount(maxCount)}, so a new one would wait.`,
};
