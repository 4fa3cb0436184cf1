import { ADAPTER_PARAMETERS } from '../../adapters/request-parameters.ts';
import type { Parameter } from '../../model/parameter.ts';

/** The parameters of `parseFitRequest` and `parseChangeRequest`, as flags, in links and over HTTP. */
export const FIT_PARAMETERS: readonly Parameter[] = [
  { name: 'tenant', valueName: 'name', description: 'the requesting role or queue' },
  { name: 'role', valueName: 'name', description: 'the same as tenant' },
  { name: 'queue', valueName: 'name', description: 'the same as tenant' },
  { name: 'partition', valueName: 'name', description: 'the node label; (default) or empty for the default partition' },
  { name: 'user', valueName: 'name', description: 'the requesting user; a new one by default' },
  { name: 'count', valueName: 'n', description: 'how many tasks are requested; 1 by default' },
  { name: 'cpus', valueName: 'n', description: 'CPUs or vcores per task' },
  { name: 'mem', valueName: 'size', description: 'memory per task: 512 (MiB) or 8GiB' },
  { name: 'disk', valueName: 'size', description: 'scratch disk per task' },
  { name: 'gpus', valueName: 'n', description: 'GPUs per task' },
  { name: 'resource', valueName: 'name=n', description: 'a custom resource per task', isRepeatable: true },
  ...ADAPTER_PARAMETERS,
  { name: 'where', valueName: 'filter', description: 'only nodes that match the filter' },
  {
    name: 'spread',
    valueName: 'field[:n]',
    description: 'at most n (or 1) tasks per value: host, rack:2',
    isRepeatable: true,
  },
  { name: 'without', valueName: 'filter', description: 'simulate removing these nodes and rescheduling their tasks' },
  { name: 'add', valueName: 'n', description: 'simulate adding this many empty nodes' },
  { name: 'like', valueName: 'filter', description: 'the type of node to add: the most common that matches' },
];
