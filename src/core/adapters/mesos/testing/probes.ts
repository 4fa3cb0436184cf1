import { expect } from 'vitest';
import type { Params } from '../../../model/link.ts';
import type { ClusterSnapshot } from '../../../queries/cluster-snapshot.ts';
import { runQuery } from '../../../queries/run-query.ts';

interface ProbeRequester {
  role: string;
  gpuCapable: boolean;
  regionAware: boolean;
}

/** The keys are those of the fixtures' truth.json. */
interface LaunchProbe extends ProbeRequester {
  shape: Record<string, number>;
  constraints: { attribute: string; op: 'equals' | 'notEquals' | 'matches' | 'exists'; value?: string }[];
  asked: number;
  launched: number;
  runs?: number[];
}

/** What the real allocator offered to, and launched for, a new framework. */
export interface AllocatorResults {
  offered: (ProbeRequester & { total: Record<string, number> })[];
  launched: LaunchProbe[];
}

const buildRequesterParams = ({ role, gpuCapable, regionAware }: ProbeRequester): Params => ({
  role,
  'gpu-capable': String(gpuCapable),
  'region-aware': String(regionAware),
});

export function buildProbeParams({ shape, constraints, asked: count, ...requester }: LaunchProbe): Params {
  const { cpus = 0, mem = 0, disk = 0, gpus = 0, ports = 0, ...custom } = shape;
  const terms = constraints.map(
    ({ attribute, op, value }) =>
      ({
        equals: `${attribute}=${value}`,
        notEquals: `${attribute}!=${value}`,
        matches: `${attribute}~^(${value})$`,
        exists: `has:${attribute}`,
      })[op],
  );
  const amounts = Object.entries({ cpus, mem, disk, gpus, ports, count }).map(([key, value]) => [key, `${value}`]);
  const resource = Object.entries(custom).map((pair) => pair.join('='));
  return {
    ...buildRequesterParams(requester),
    ...Object.fromEntries(amounts),
    resource: resource.join(),
    where: terms.join(' '),
  };
}

/** Mesos ignores `equals` on a scalar attribute; a filter must not. */
export const isIgnoredByMesos = ({ constraints }: LaunchProbe): boolean =>
  constraints.some(({ op, attribute }) => op === 'equals' && attribute === 'generation');

/** Returns the number of probes that it checked. */
export async function assertMatchesAllocator(snapshot: ClusterSnapshot, expected: AllocatorResults): Promise<number> {
  for (const probe of expected.offered) {
    const { offerable, account } = runQuery('capacity', snapshot, buildRequesterParams(probe));
    const isQuotaBinding = account.some(
      ({ reason, amount }) => /limit|headroom/.test(reason) && Object.values(amount).some(Boolean),
    );
    for (const name of isQuotaBinding ? ['cpus', 'mem'] : ['cpus', 'mem', 'disk', 'gpus']) {
      expect
        .soft(offerable[name] ?? 0, `${name} for ${JSON.stringify(buildRequesterParams(probe))}`)
        .toBeCloseTo(probe.total[name] as number, 6);
    }
    const tenant = snapshot.cluster.tenants.find(({ name }) => name === probe.role);
    if (tenant && !probe.gpuCapable && !probe.regionAware) {
      expect.soft(snapshot.cluster.resourceNames.toResources(tenant.offerable), probe.role).toEqual(offerable);
    }
  }
  const launchProbes = expected.launched.filter((probe) => !isIgnoredByMesos(probe));
  for (const probe of launchProbes) {
    const runs = probe.runs ?? [probe.launched];
    const result = await runQuery('fit', snapshot, buildProbeParams(probe));
    const label = JSON.stringify(buildProbeParams(probe));
    expect.soft(Math.min(result.fits, probe.asked), label).toBe(Math.max(...runs));
    if (Math.min(...runs) < Math.max(...runs)) expect.soft(result.bound, label).toBe('upTo');
  }
  return expected.offered.length + launchProbes.length;
}
