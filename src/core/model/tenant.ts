import type { Amounts } from './amounts.ts';
import type { Params } from './link.ts';
import type { DetailField } from './node.ts';

/** Null is unknown in every field. */
export interface TenantUsage {
  allocated: Amounts | null;
  held: Amounts | null;
  pending: Amounts | null;
  reserved: Amounts | null;
  reservedStatic: Amounts | null;
  reservedDynamic: Amounts | null;
  reservedIdle: Amounts | null;
  reservedPorts: number | null;
}

export interface TenantPartitionUsage {
  partition: string;
  guarantee: Amounts | null;
  limit: Amounts | null;
  allocated: Amounts | null;
  pending: Amounts | null;
}

/** A Mesos role or a YARN queue. */
export interface Tenant {
  /** The role's name, or the queue's full path. */
  name: string;
  parent: string | null;
  /** True for every role, and for leaf queues. */
  acceptsTasks: boolean;
  own: TenantUsage;
  withDescendants: TenantUsage;
  /** To a requester with no options, over every partition that the tenant may use. */
  offerable: Amounts | null;
  guarantee: Amounts | null;
  /** A missing index or Infinity is unlimited. */
  limit: Amounts | null;
  weight: number | null;
  partitions: TenantPartitionUsage[];
  details: DetailField[];
}

/** A Mesos framework, or a user of a YARN queue. */
export interface Client {
  id: string;
  name: string;
  tenants: string[];
  allocated: Amounts | null;
  held: Amounts | null;
  details: DetailField[];
  /** The link parameters, beside the tenant, that make this client the requester of a fit. */
  fitParams: Params;
}
