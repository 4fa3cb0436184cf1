import { getOrCreate } from '../../src/core/model/lazy.ts';
import { buildResourceQuantities, type ResourceBundle } from './resources.ts';
import { type ClusterState, getReservedBundle } from './state.ts';

type RoleAggregates = Record<'allocated' | 'offered' | 'reserved' | 'consumed', ResourceBundle[]> & {
  frameworks: string[];
};

const WEIGHTS: Record<string, number> = { web: 3, analytics: 2, batch: 0.5 };

/** Serializes `/roles`. Every amount of a role includes its descendants. */
export function serializeRoles({ spec, agents }: ClusterState): string {
  const aggregatesByRole = new Map<string, RoleAggregates>();
  const getAggregates = (role: string): RoleAggregates =>
    getOrCreate(aggregatesByRole, role, () => ({
      allocated: [],
      offered: [],
      reserved: [],
      consumed: [],
      frameworks: [],
    }));

  function addBundle(
    role: string,
    category: Exclude<keyof RoleAggregates, 'frameworks'>,
    bundle: ResourceBundle,
  ): void {
    getAggregates(role)[category].push(bundle);
    if (role.includes('/')) addBundle(role.slice(0, role.lastIndexOf('/')), category, bundle);
  }

  for (const role of spec.quotas.keys()) getAggregates(role);
  for (const { id, roles } of spec.frameworks) for (const role of roles) getAggregates(role).frameworks.push(id);
  for (const { agent, taskGroups, offers } of agents) {
    for (const reservation of agent.reservations) {
      addBundle(reservation.role, 'reserved', getReservedBundle(reservation));
      addBundle(reservation.role, 'consumed', getReservedBundle(reservation));
    }
    for (const taskGroup of taskGroups) {
      addBundle(taskGroup.workload.role, 'allocated', taskGroup);
      if (!taskGroup.reservation) addBundle(taskGroup.workload.role, 'consumed', taskGroup);
    }
    for (const offer of offers) addBundle(offer.allocationRole ?? '*', 'offered', offer);
  }

  const roleInfos = [...aggregatesByRole.keys()].sort().map((name) => {
    const { allocated, offered, reserved, consumed, frameworks } = getAggregates(name);
    return {
      name,
      weight: WEIGHTS[name] ?? 1,
      quota: {
        role: name,
        guarantee: {},
        limit: {},
        ...spec.quotas.get(name),
        consumed: buildResourceQuantities(consumed),
      },
      resources: buildResourceQuantities([...allocated, ...offered]),
      allocated: buildResourceQuantities(allocated),
      offered: buildResourceQuantities(offered),
      reserved: buildResourceQuantities(reserved),
      frameworks,
    };
  });
  return JSON.stringify({ roles: roleInfos });
}
