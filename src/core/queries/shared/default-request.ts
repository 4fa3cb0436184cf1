/** The tenant and the task shape to evaluate if a request names none. */
import { CPUS, getAmount, MEM, NO_AMOUNTS } from '../../model/amounts.ts';
import type { Cluster } from '../../model/cluster.ts';
import { catchExpectedError } from '../../model/errors.ts';
import type { Params } from '../../model/link.ts';
import { formatSizeParam } from '../../model/quantity.ts';
import { DEFAULT_REQUESTER } from '../../model/request.ts';
import type { Tenant } from '../../model/tenant.ts';

const MIN_TYPICAL_MEM_MIB = 128;
const MAX_TYPICAL_MEM_MIB = 8192;
const FALLBACK_MEM_MIB = 1024;

const getOfferableMemory = ({ offerable }: Tenant): number => getAmount(offerable ?? NO_AMOUNTS, MEM);

/** Returns the tenant with the most offerable memory, or undefined if the scheduler has a default tenant. */
export function findFallbackTenant(cluster: Cluster): string | undefined {
  const defaultPolicy = catchExpectedError(() => cluster.createPolicy(DEFAULT_REQUESTER, true));
  if (!(defaultPolicy instanceof Error)) return undefined;
  let largest: Tenant | undefined;
  for (const tenant of cluster.tenants) {
    if (tenant.acceptsTasks && (!largest || getOfferableMemory(tenant) > getOfferableMemory(largest))) largest = tenant;
  }
  return largest?.name;
}

/** Returns one CPU with the cluster's memory per CPU, rounded to the nearest power of two. */
export function getTypicalShapeParams({ totals }: Cluster): Params {
  const total = totals.total ?? NO_AMOUNTS;
  const mibPerCpu = getAmount(total, MEM) / getAmount(total, CPUS);
  const mib = Number.isFinite(mibPerCpu) && mibPerCpu > 0 ? 2 ** Math.round(Math.log2(mibPerCpu)) : FALLBACK_MEM_MIB;
  return { cpus: '1', mem: formatSizeParam(Math.min(MAX_TYPICAL_MEM_MIB, Math.max(MIN_TYPICAL_MEM_MIB, mib))) };
}
