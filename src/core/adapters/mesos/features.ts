import type { SchedulerFeatures } from '../../model/cluster.ts';
import { MESOS_REQUEST_PARAMETERS } from './request-parameters.ts';

export const MESOS_FEATURES: SchedulerFeatures = {
  hasPartitions: false,
  hasReservations: true,
  hasPorts: true,
  hasUsers: false,
  hasExecutors: true,
  options: MESOS_REQUEST_PARAMETERS.flatMap((parameter) =>
    parameter.target === 'option' ? { key: parameter.name, label: parameter.label } : [],
  ),
};

/** Returns the `Requester.options` of a framework that has `capabilities`. */
export const listCapabilityOptions = (capabilities: readonly string[]): string[] => [
  ...(capabilities.includes('GPU_RESOURCES') ? ['gpu-capable'] : []),
  ...(capabilities.includes('REGION_AWARE') ? ['region-aware'] : []),
  ...(capabilities.includes('RESERVATION_REFINEMENT') ? [] : ['no-refinement']),
];
