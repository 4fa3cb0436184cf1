/** Resource amounts and the master's formats for them. All are multiples of 1/4, so floating-point sums are exact. */

export const SCALAR_NAMES = ['cpus', 'mem', 'disk', 'gpus'] as const;

export type Scalars = Record<(typeof SCALAR_NAMES)[number], number>;
export type PortRange = [begin: number, end: number];

export interface Reservation {
  role: string;
  amount: Scalars;
  /** Set only for a dynamic reservation. */
  principal?: string;
  service?: string;
  /** The size of a persistent volume, in addition to `amount`. */
  volumeMiB?: number;
  ports?: PortRange[];
}

/** Resources that have the same reservation (or none) and the same allocation role (or none). */
export interface ResourceBundle {
  amount: Scalars;
  ports: PortRange[];
  reservation?: Reservation;
  volumeMiB?: number;
  allocationRole?: string;
}

export function createScalars(cpus = 0, memGiB = 0, diskGiB = 0, gpus = 0): Scalars {
  return { cpus, mem: memGiB * 1024, disk: diskGiB * 1024, gpus };
}

export function addScalars(sum: Scalars, amount: Scalars, factor = 1): Scalars {
  sum.cpus += amount.cpus * factor;
  sum.mem += amount.mem * factor;
  sum.disk += amount.disk * factor;
  sum.gpus += amount.gpus * factor;
  return sum;
}

export function countFits(free: Scalars, shape: Scalars): number {
  let fitCount = Number.POSITIVE_INFINITY;
  for (const name of SCALAR_NAMES)
    if (shape[name] > 0) fitCount = Math.min(fitCount, Math.floor(free[name] / shape[name]));
  return fitCount;
}

export function sumScalars(bundles: readonly ResourceBundle[]): Scalars {
  const sum = createScalars();
  for (const bundle of bundles) addScalars(sum, bundle.amount).disk += bundle.volumeMiB ?? 0;
  return sum;
}

function coalesceRanges(ranges: readonly PortRange[]): PortRange[] {
  const merged: PortRange[] = [];
  for (const [begin, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const lastRange = merged.at(-1);
    if (lastRange && begin <= lastRange[1] + 1) lastRange[1] = Math.max(lastRange[1], end);
    else merged.push([begin, end]);
  }
  return merged;
}

export function buildResourceSummary(bundles: readonly ResourceBundle[]): object {
  const { disk, mem, gpus, cpus } = sumScalars(bundles);
  const ranges = coalesceRanges(bundles.flatMap((bundle) => bundle.ports)).map(([begin, end]) => `${begin}-${end}`);
  return { disk, mem, gpus, cpus, ports: ranges.length > 0 ? `[${ranges.join(', ')}]` : undefined };
}

/** The format of `/roles`: zero amounts are omitted, and ports are a count. */
export function buildResourceQuantities(bundles: readonly ResourceBundle[]): object {
  let ports = 0;
  for (const bundle of bundles) for (const [begin, end] of bundle.ports) ports += end - begin + 1;
  return Object.fromEntries(Object.entries({ ...sumScalars(bundles), ports }).filter(([, value]) => value > 0));
}

function buildRoleFields({ reservation, allocationRole }: ResourceBundle): object {
  const allocation_info = allocationRole ? { role: allocationRole } : undefined;
  if (!reservation) return { role: '*', allocation_info };
  const { role, principal, service } = reservation;
  if (!principal) return { role, allocation_info, reservations: [{ type: 'STATIC', role }] };
  const reservationInfo = { principal, labels: { labels: [{ key: 'service', value: service }] } };
  return {
    role,
    allocation_info,
    reservation: reservationInfo,
    reservations: [{ type: 'DYNAMIC', role, ...reservationInfo }],
  };
}

/** Serializes a `*_full` field. At 50,000 agents, string concatenation is several times faster than JSON.stringify. */
export function serializeFullResources(bundles: readonly ResourceBundle[]): string {
  const entries: string[] = [];
  for (const bundle of bundles) {
    const roleMembers = JSON.stringify(buildRoleFields(bundle)).slice(1, -1);
    const serializeScalar = (name: string, value: number): string =>
      `"name":"${name}","type":"SCALAR","scalar":{"value":${value}},${roleMembers}`;
    for (const name of SCALAR_NAMES)
      if (bundle.amount[name] > 0) entries.push(`{${serializeScalar(name, bundle.amount[name])}}`);
    if (bundle.volumeMiB) {
      const persistence = { id: `${bundle.reservation?.service}-data`, principal: bundle.reservation?.principal };
      const disk = JSON.stringify({ persistence, volume: { mode: 'RW', container_path: 'data' } });
      entries.push(`{${serializeScalar('disk', bundle.volumeMiB)},"disk":${disk}}`);
    }
    if (bundle.ports.length > 0) {
      const ranges = coalesceRanges(bundle.ports).map(([begin, end]) => `{"begin":${begin},"end":${end}}`);
      entries.push(`{"name":"ports","type":"RANGES","ranges":{"range":[${ranges}]},${roleMembers}}`);
    }
  }
  return `[${entries}]`;
}
