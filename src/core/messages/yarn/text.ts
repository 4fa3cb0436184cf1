import type { SchedulerText, Terminology } from '../terminology.ts';

const TERMINOLOGY: Terminology = {
  scheduler: 'YARN',
  node: ['node', 'nodes'],
  tenant: ['queue', 'queues'],
  task: ['container', 'containers'],
  client: ['user', 'users'],
  cpu: ['vcore', 'vcores'],
  pendingSource: "the ResourceManager's /scheduler, /apps or /metrics",
  reasons: {
    allocated: {
      label: 'Allocated',
      rule: 'Granted to containers, whether or not they use it.',
      fields: '/nodes: usedResource',
    },
    held: {
      label: 'Reserved containers',
      rule: 'A node that is saving up for a large container takes nothing else. The API does not say which nodes these are.',
      fields: '/scheduler: reserved',
    },
    unavailable: {
      label: 'Decommissioning',
      isSourceInLabel: true,
      rule: 'A decommissioning node takes no new container.',
      fields: '/nodes: state',
    },
    capability: {
      label: 'In other partitions',
      rule: 'A request runs in the partition that it names. Only requests for the default partition may borrow, and only from non-exclusive labels.',
      fields: '/nodes: nodeLabels; /get-node-labels: exclusivity',
    },
    'other-tenants': {
      label: 'Labels closed to this queue',
      rule: 'A queue may ask only for its accessible labels.',
      fields: '/scheduler: nodeLabels',
    },
    'below-minimum': {
      label: 'Below the minimum allocation',
      isSourceInLabel: true,
      rule: 'A node with less free than the smallest container is passed over, with all else that is free on it.',
      fields: '/nodes: availableResource; /scheduler-overview or /conf: minimum allocation',
    },
    limit: {
      label: 'Over a queue or user limit',
      rule: 'A container must fit under the maximum of its queue and of every parent, and its user must not be over the user limit.',
      fields: '/scheduler: effectiveMaxResource or maxResources, used, userLimit, userLimitFactor',
    },
    constraint: {
      label: 'Ruled out by the filter',
      rule: 'On nodes that the filter leaves out.',
      fields: '/nodes: rack, nodeLabels, nodeAttributesInfo',
    },
    fragmented: {
      label: 'Fragmented',
      rule: 'A container runs on one node, so what is left beside the last whole container is of no use to this size.',
      fields: '/nodes: availableResource',
    },
    usable: {
      label: 'Usable',
      rule: 'A whole number of containers, after rounding.',
      fields: '/nodes and /scheduler',
    },
  },
};

const CAUSE_LABELS = {
  'partition-full': 'Partition full',
  'guarantee-lent': 'Guarantee lent to another queue',
  fragmented: 'Fragmented',
  reserved: 'Room held by reserved containers',
  'no-node': 'No node in the partition',
  'queue-maximum': 'Queue maximum',
  'user-limit': 'User limit',
  'am-limit': 'AM resource limit',
  'application-count': 'Application count',
  'queue-stopped': 'Queue stopped',
  'too-large': 'Larger than any node',
  placement: 'Tied to certain nodes',
  scheduling: 'About to be scheduled',
  unknown: 'Cause unknown',
};

const METRICS_IMPACT = "the ResourceManager's own totals are not shown beside the true ones";

const ENDPOINT_IMPACTS = {
  info: 'the version is unknown',
  nodes: 'there is no node list, fit is unknown, and offerable is an upper bound',
  scheduler: 'queues and their limits are unknown, so offerable and fit are upper bounds',
  metrics: METRICS_IMPACT,
  totals: METRICS_IMPACT,
  apps: 'it is unknown which applications wait, why, and how many nodes they need',
  labels: 'it is unknown which labels lend their idle room to the default partition',
  overview: 'the smallest and largest container come from the configuration',
  conf: 'the rounding of requests may have to be assumed',
  jmx: 'pending demand may be unknown',
  calculator: 'the resource calculator may have to be assumed',
  'jmx-partitions': 'the pending demand of labels may be unknown',
};

export const YARN_TEXT: SchedulerText = {
  terminology: TERMINOLOGY,
  causeLabels: CAUSE_LABELS,
  endpointImpacts: ENDPOINT_IMPACTS,
};
