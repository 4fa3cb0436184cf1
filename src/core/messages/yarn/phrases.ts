import type { YarnSchedulerType } from '../../model/codes/yarn.ts';
import { formatCount } from '../format.ts';

export const describePartition = (name: string): string =>
  name === '' ? 'the default partition' : `partition ${name}`;

export const formatApplicationCount = (count: number): string => formatCount(count, ['application', 'applications']);

/** Names the property that sets the limit under `scheduler`. */
export const describeAmLimit = (scheduler: YarnSchedulerType | null): string =>
  `AM resource limit (${scheduler === 'fair' ? 'maxAMShare' : 'maximum-am-resource-percent'})`;
