import type { Terminology } from '../terminology.ts';

export const MESOS_TERMINOLOGY: Terminology = {
  scheduler: 'Mesos',
  node: ['agent', 'agents'],
  tenant: ['role', 'roles'],
  task: ['task', 'tasks'],
  client: ['framework', 'frameworks'],
  cpu: ['CPU', 'CPUs'],
  pendingSource: "Marathon's launch queue (--marathon)",
  reasons: {
    allocated: {
      label: 'Allocated',
      rule: 'Handed to tasks and executors, whether or not they use it.',
      fields: '/slaves: used_resources',
    },
    held: {
      label: 'In open offers',
      rule: 'Offered to a framework that has neither used nor declined it. Nobody else can have it meanwhile.',
      fields: '/slaves: offered_resources',
    },
    unavailable: {
      label: 'On inactive agents',
      rule: 'A deactivated, draining, drained or disconnected agent is not offered.',
      fields: '/slaves: active, deactivated, drain_info',
    },
    hidden: {
      label: 'Hidden by role ACLs',
      rule: 'Reserved for, or perhaps in use by, roles that this account may not view.',
      fields: '/slaves: resources and used_resources, less the *_full lists',
    },
    capability: {
      label: 'Needs a capability',
      rule: 'Agents with GPUs, agents in other regions, shared volumes and refined reservations go only to frameworks that declare the capability.',
      fields: '/slaves: resources.gpus, domain, capabilities; /flags: filter_gpu_resources, domain',
    },
    'other-tenants': {
      label: 'Reserved for other roles',
      rule: "A role is offered its own reservations and its ancestors', never those of any other role.",
      fields: '/slaves: reserved_resources_full',
    },
    'below-minimum': {
      label: 'Below the minimum offer',
      rule: 'An agent with less free than the smallest offer is passed over, with all else that is free on it.',
      fields: '/flags: min_allocatable_resources',
    },
    limit: {
      label: "Over the role's limit",
      rule: "Unreserved resources are offered only up to the role's own quota limit, against which its reservations, tasks and open offers count.",
      fields: '/roles: quota.limit',
    },
    headroom: {
      label: 'Kept for guarantees',
      rule: "Enough stays unoffered to meet other roles' unmet guarantees, even if no framework wants it.",
      fields: '/roles: quota.guarantee',
    },
    constraint: {
      label: 'Ruled out by constraints',
      rule: 'On agents that the filter leaves out, or in reservations or unreserved resources that the task does not accept.',
      fields: '/slaves: attributes, hostname, domain',
    },
    fragmented: {
      label: 'Fragmented',
      rule: 'A task runs on one agent, so what is left beside the last whole task is of no use to this shape. Nor are volumes and MOUNT disks.',
      fields: '/slaves: the *_full lists',
    },
    usable: { label: 'Usable', rule: 'A whole number of tasks.', fields: '/slaves, /roles and /flags' },
  },
};
