const AMOUNT_LABELS = ['resource', 'unit'];
const PARTITION_LABELS = ['partition', ...AMOUNT_LABELS];
const TENANT_LABELS = ['tenant', ...AMOUNT_LABELS];

/** The gauges that are computed from a capture. A key is the name after "vacancy_"; `labels` follow `cluster`. */
export const FAMILIES = {
  cluster_capacity: [AMOUNT_LABELS, "The nodes' total resources."],
  cluster_allocated: [AMOUNT_LABELS, 'Allocated by the scheduler, which is not measured use.'],
  cluster_held: [AMOUNT_LABELS, 'In open offers or reserved containers.'],
  cluster_idle: [AMOUNT_LABELS, 'Capacity less allocated and held.'],
  cluster_idle_by_reason: [
    ['reason', ...AMOUNT_LABELS],
    'Idle, by why the default tenant cannot have it, or "usable".',
  ],
  cluster_offerable: [AMOUNT_LABELS, 'What the default tenant can be offered.'],
  cluster_offerable_exact: [[], '0 where something hidden may lower what is offerable.'],
  cluster_pending: [AMOUNT_LABELS, 'The resources that pending tasks request.'],
  cluster_unreserved: [AMOUNT_LABELS, 'Capacity less every reservation.'],
  cluster_endpoint_up: [['endpoint'], '0 where a configured endpoint failed in the last poll.'],
  cluster_nodes: [['state'], 'Nodes, by state.'],
  cluster_omitted: [['kind'], 'How many tenants, partitions or resources were omitted to limit the number of series.'],
  partition_capacity: [PARTITION_LABELS, "The total resources of the partition's nodes."],
  partition_allocated: [PARTITION_LABELS, 'Allocated in the partition.'],
  partition_held: [PARTITION_LABELS, 'In reserved containers.'],
  partition_idle: [PARTITION_LABELS, 'Capacity less allocated and held.'],
  partition_idle_by_reason: [['reason', ...PARTITION_LABELS], 'Idle, by why no tenant can have it, or "usable".'],
  partition_offerable: [PARTITION_LABELS, 'What some tenant can be offered.'],
  partition_pending: [PARTITION_LABELS, 'The resources that pending tasks request.'],
  partition_pending_scalable: [PARTITION_LABELS, 'The part of pending that more nodes would satisfy.'],
  partition_pending_blocked: [
    PARTITION_LABELS,
    'The part of pending that waits on a limit that more nodes would not lift.',
  ],
  partition_nodes: [['partition'], 'Nodes that count in its capacity.'],
  partition_nodes_to_add: [['partition'], 'The fewest more nodes after which nothing waits for room.'],
  partition_nodes_to_lift_limits: [
    ['partition'],
    'The nodes that also lift the limits that are shares of the partition.',
  ],
  partition_node_shape: [PARTITION_LABELS, 'The resources of one node of nodes_to_add.'],
  tenant_reserved: [TENANT_LABELS, "The tenant's own reservations."],
  tenant_allocated: [TENANT_LABELS, 'Allocated to the tenant itself, without its descendants.'],
  tenant_held: [TENANT_LABELS, 'Held for the tenant.'],
  tenant_idle_by_reason: [
    ['reason', ...TENANT_LABELS],
    'Idle in the cluster, by why this tenant cannot have it, or "usable".',
  ],
  tenant_offerable: [TENANT_LABELS, 'What the tenant can be offered. Tenants overlap: never sum this.'],
  tenant_pending: [TENANT_LABELS, "The resources that the tenant's pending tasks request."],
  tenant_guarantee: [TENANT_LABELS, "The tenant's guarantee."],
  tenant_limit: [TENANT_LABELS, "The tenant's limit; absent where it has none."],
  shape_known: [['shape'], '0 where it is unknown whether any task of a configured shape can start.'],
  shape_fits: [['shape'], 'Upper bound on the tasks of a configured shape that can start now.'],
  shape_fits_at_least: [['shape'], 'Lower bound on the tasks of a configured shape that can start now.'],
  shape_fits_exact: [['shape'], '0 where offer order or something hidden may lower the fit.'],
} satisfies Record<string, [labels: string[], help: string]>;

export type Family = keyof typeof FAMILIES;

export type Series = [family: Family, labels: Record<string, string>, value: number];
