import { DISK, getAmount, NO_AMOUNTS } from '../../model/amounts.ts';
import { buildDetailFields, type NodeDetails, type ReservedResource } from '../../model/node.ts';
import { type Agent, getReservationRole, isReserved, sumPoolTotals } from './agent.ts';
import { DEFAULT_ROLE } from './role-names.ts';
import { formatRanges, parseRanges } from './wire/ranges.ts';

function listReservedResources({ pools, freeByPool }: Agent): ReservedResource[] {
  return pools.flatMap((pool, poolIndex): ReservedResource[] => {
    const { reservations, disk, total, ports } = pool;
    const { isDynamic, principal, labels } = reservations.at(-1) ?? {};
    const volumeId = disk?.volumeId ?? null;
    if (!isReserved(pool) && !volumeId) return [];
    const details = buildDetailFields({
      Volume: volumeId && disk?.isShared ? { code: 'mesos.shared-volume', volumeId } : volumeId,
      Disk: disk?.source,
      Type: typeof isDynamic === 'boolean' ? (isDynamic ? 'dynamic' : 'static') : null,
      Refines: reservations.at(-2)?.role,
      Principal: principal,
      Labels: labels?.join(', '),
      Ports: formatRanges(ports),
    });
    return [
      {
        kind: volumeId ? 'volume' : 'reservation',
        volumeId,
        tenant: getReservationRole(pool) ?? DEFAULT_ROLE,
        total,
        idle: freeByPool[poolIndex] ?? NO_AMOUNTS,
        details,
      },
    ];
  });
}

/** A volume needs reserved disk. Hidden roles' pools are omitted, and a response with only sums names no volume. */
function areAllVolumesListed({ detailLevel, pools, total }: Agent): boolean {
  const inspectedPools = detailLevel === 'lists' ? pools : pools.filter((pool) => !isReserved(pool));
  return detailLevel !== 'totals' && getAmount(sumPoolTotals(inspectedPools), DISK) >= getAmount(total, DISK);
}

export function getAgentDetails(agent: Agent): NodeDetails {
  const { revocable, capabilities, pools, usages, pid, config } = agent;
  const offeredRoles = new Set(usages.flatMap(({ isOffer, role }) => (isOffer && role ? role : [])));
  const disks = pools.flatMap((pool) =>
    pool.disk?.source && !isReserved(pool) ? { source: pool.disk.source, total: pool.total } : [],
  );
  return {
    details: [
      ...buildDetailFields({
        Version: config.version,
        Address: pid?.replace(/^.*@/, ''),
        Ports: formatRanges(parseRanges(config.ports)),
      }),
      ...config.otherResources,
      ...buildDetailFields({
        'Offered to': [...offeredRoles].join(', '),
        Revocable: revocable && { code: 'mesos.revocable', ...revocable },
        'Unreserved disks': disks.length > 0 ? { code: 'mesos.disks', disks } : null,
        Capabilities: capabilities?.join(', '),
      }),
    ],
    reservedResources: listReservedResources(agent),
    listsAllVolumes: areAllVolumesListed(agent),
    nativeUiUrl: `/#/agents/${encodeURIComponent(agent.id)}`,
  };
}
