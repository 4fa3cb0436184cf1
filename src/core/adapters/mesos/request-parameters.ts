import type { AdapterParameter } from '../../model/parameter.ts';

const createOption = (
  name: string,
  label: string,
  description: string,
  rules: { conflictsWith?: string; impliedByResource?: string } = {},
): AdapterParameter => ({ name, valueName: null, description, target: 'option', label, ...rules });

export const MESOS_REQUEST_PARAMETERS: readonly AdapterParameter[] = [
  { name: 'ports', valueName: 'n', description: 'how many ports of any number per task', target: 'ports' },
  { name: 'port', valueName: 'number', description: 'a fixed port', isRepeatable: true, target: 'fixedPorts' },
  {
    name: 'executor-cpus',
    valueName: 'n',
    description: "CPUs of each task's executor",
    target: 'overhead',
    resource: 'cpus',
  },
  {
    name: 'executor-mem',
    valueName: 'size',
    description: "memory of each task's executor",
    target: 'overhead',
    resource: 'mem',
  },
  createOption('gpu-capable', 'Accepts GPU agents', 'the framework accepts agents that have GPUs; gpus implies it', {
    impliedByResource: 'gpus',
  }),
  createOption('region-aware', 'Accepts remote regions', 'the framework accepts agents in other regions'),
  createOption('reserved-only', 'Reserved resources only', "use only the role's reservations", {
    conflictsWith: 'unreserved-only',
  }),
  createOption('unreserved-only', 'Unreserved resources only', 'use only unreserved resources'),
  createOption('no-refinement', 'No refined reservations', 'the framework cannot use refined reservations'),
  createOption(
    'own-reservations',
    "No ancestor's or resident task's reservations",
    "as Marathon does, skip ancestors' and resident tasks' reservations",
  ),
];
