/** Converts a queue entry to fit parameters, with Marathon's own offer matching (`ResourceMatcher`, `Constraints`). */

import { CPUS, DISK, fromFixedPoint, GPUS, getAmount, MEM } from '../../../model/amounts.ts';
import type { Cluster } from '../../../model/cluster.ts';
import { formatAttributeField, formatFilterTerm } from '../../../model/filter-term.ts';
import type { Params } from '../../../model/link.ts';
import { formatSizeParam } from '../../../model/quantity.ts';
import { getReservationRole, isForResidentTask } from '../agent.ts';
import type { MasterState } from '../parsing/master-state.ts';
import { DEFAULT_ROLE, listRoleAndAncestors } from '../role-names.ts';
import { REGION_ATTRIBUTE, ZONE_ATTRIBUTE } from '../wire/attributes.ts';
import type { Constraint, MarathonState, QueueEntry } from './queue.ts';

/** Whether the constraint depends on the agents of the running instances, which the queue does not report. */
export const dependsOnPlacement = ({ operator, value }: Constraint): boolean =>
  ['UNIQUE', 'MAX_PER', 'GROUP_BY'].includes(operator) || (operator === 'CLUSTER' && !value);

function toFilterField({ field }: Constraint, cluster: Cluster): string {
  if (field === 'hostname' || field === '@hostname') return 'host';
  // The prefix "attr." prevents the filter from resolving an unknown name to a similar one.
  return cluster.getAttributeCounts().has(field) ? formatAttributeField(field) : `attr.${field}`;
}

function toFilterTerms({ operator, value }: Constraint, field: string): string[] {
  // An empty pattern matches no agent under LIKE or UNLIKE, and every agent has a host.
  if (/LIKE$/.test(operator) && !value) return [formatFilterTerm('host', '!has')];
  if (operator === 'LIKE') return [formatFilterTerm(field, '~', `^(?:${value})$`)];
  if (operator === 'UNLIKE') return [formatFilterTerm(field, '!~', `^(?:${value})$`)];
  // CLUSTER compares text, so "1.10" does not equal 1.1.
  if (operator === 'CLUSTER' && /^\d+(\.\d+)?$/.test(value)) {
    return [formatFilterTerm(field, '~', `^${value.replace('.', '[.]')}$`)];
  }
  if (value && (operator === 'IS' || operator === 'CLUSTER')) return [formatFilterTerm(field, '=', value)];
  return field === 'host' ? [] : [formatFilterTerm(field, 'has')];
}

function toSpreadTerms({ operator, value }: Constraint, field: string): string[] {
  if (operator === 'UNIQUE') return [field];
  return operator === 'MAX_PER' ? [`${field}:${value}`] : [];
}

/** The returned function omits each parameter that has no effect on this cluster. */
export function createFitParamsBuilder(
  { frameworks, agents, aggregates, flags }: MasterState,
  marathon: MarathonState,
  cluster: Cluster,
): (entry: QueueEntry) => Params {
  const framework = frameworks?.find(({ id }) => id === marathon.frameworkId);
  const isGpuCapable = framework ? framework.capabilities.includes('GPU_RESOURCES') : marathon.hasGpuFeature;
  const isOfferedGpus = getAmount(aggregates.sums.total, GPUS) > 0 && (isGpuCapable || !flags.filtersGpus);
  const excludesMaintenance = marathon.avoidsMaintenance && agents.some(({ maintenance }) => maintenance);
  const hasRefinedReservations = agents.some(({ pools }) => pools.some(({ reservations }) => reservations.length > 1));
  const nonScratchPools = agents.flatMap(({ pools }) => (pools.length > 1 ? pools.slice(1) : []));
  const owners = new Set(nonScratchPools.map(getReservationRole));
  const residentTaskOwners = new Set(nonScratchPools.filter(isForResidentTask).map(getReservationRole));

  return ({ role, count, shape, hostPorts, constraints, acceptedRoles, hasVolumes }) => {
    const formatResource = (index: number, formatValue: (value: number) => string = String): string | false =>
      getAmount(shape, index) > 0 && formatValue(fromFixedPoint(getAmount(shape, index)));
    const convertConstraints = (toTerms: typeof toFilterTerms): string[] =>
      constraints.flatMap((constraint) => toTerms(constraint, toFilterField(constraint, cluster)));
    const dynamicPortCount = hostPorts.filter((port) => port === 0).length;
    const acceptsUnreserved = acceptedRoles.includes(DEFAULT_ROLE);
    const params: Record<string, string | boolean> = {
      tenant: role,
      cpus: formatResource(CPUS),
      mem: formatResource(MEM, formatSizeParam),
      disk: formatResource(DISK, formatSizeParam),
      gpus: formatResource(GPUS),
      ports: dynamicPortCount > 0 && String(dynamicPortCount),
      port: hostPorts.filter((port) => port > 0).join(),
      count: String(count),
      where: [
        ...convertConstraints(toFilterTerms),
        ...(excludesMaintenance ? ['maintenance=false'] : []),
        ...(isOfferedGpus && marathon.declinesUnneededGpus && getAmount(shape, GPUS) === 0 ? ['idle.gpus=0'] : []),
      ].join(' '),
      spread: convertConstraints(toSpreadTerms).join(),
      'gpu-capable': isOfferedGpus && isGpuCapable,
      'region-aware': constraints.some(({ field }) => field === REGION_ATTRIBUTE || field === ZONE_ATTRIBUTE),
      'reserved-only': acceptedRoles.length > 0 && !acceptsUnreserved,
      'unreserved-only': acceptsUnreserved && role !== DEFAULT_ROLE && !acceptedRoles.includes(role),
      'no-refinement': hasRefinedReservations,
      'own-reservations':
        !hasVolumes &&
        listRoleAndAncestors(role).some((owner) => (owner === role ? residentTaskOwners : owners).has(owner)),
    };
    return Object.fromEntries(Object.entries(params).flatMap(([key, value]) => (value ? [[key, String(value)]] : [])));
  };
}
