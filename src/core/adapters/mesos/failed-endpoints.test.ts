import { describe, expect, test } from 'vitest';
import { buildClusterReport } from '../../api/report.ts';
import { MissingDataError } from '../../model/errors.ts';
import { runQuery } from '../../queries/run-query.ts';
import { buildProbeParams, isIgnoredByMesos } from './testing/probes.ts';
import { loadMesosSnapshot, loadRecordedResponses, RECORDED_SCENARIOS } from './testing/recorded.ts';

const FIT_DEPENDENCIES = ['roles', 'flags', 'queue'];
const ENDPOINTS = [...FIT_DEPENDENCIES, 'summary', 'metrics', 'maintenance', 'version', 'frameworks', 'info'];
const EMPTY_MARATHON = { queue: { queue: [] }, info: { version: '1.11.0', marathon_config: {} } };

const loadScenario = (scenario, failingEndpoints = [], bodies = {}) =>
  loadMesosSnapshot({ ...loadRecordedResponses(scenario), ...EMPTY_MARATHON, ...bodies }, undefined, failingEndpoints);
const buildReport = (snapshot) => buildClusterReport({}, snapshot, { nodes: false });
const getBounds = ({ fitsAtLeast, fits }) => [fitsAtLeast, fits];

describe.each(RECORDED_SCENARIOS)('%s', (scenario) => {
  const probes = JSON.parse(loadRecordedResponses(scenario).truth).launched.filter((probe) => !isIgnoredByMesos(probe));

  test('with /slaves failing, there are no figures', async () => {
    await expect(loadScenario(scenario, ['slaves'])).rejects.toThrow(MissingDataError);
  });

  test.each(ENDPOINTS)('with %s failing, each result is correct or unknown', async (endpoint) => {
    const [healthy, degraded] = [await loadScenario(scenario), await loadScenario(scenario, [endpoint])];
    for (const probe of probes) {
      const params = buildProbeParams(probe);
      const runs = probe.runs ?? [probe.launched];
      const [expected, result] = [await runQuery('fit', healthy, params), await runQuery('fit', degraded, params)];
      for (const { fitsAtLeast, fits } of [expected, result]) {
        expect(Math.min(fitsAtLeast, probe.asked), JSON.stringify(params)).toBeLessThanOrEqual(Math.min(...runs));
        expect(fits, JSON.stringify(params)).toBeGreaterThanOrEqual(Math.max(...runs));
      }
      expect([expected.decision, 'unknown']).toContain(result.decision);
      if (!FIT_DEPENDENCIES.includes(endpoint)) expect(getBounds(result)).toEqual(getBounds(expected));
    }

    for (const { host } of healthy.cluster.nodes.slice(0, 12)) {
      const params = { without: `host=${host}` };
      const [expected, result] = [
        await runQuery('whatIf', healthy, params),
        await runQuery('whatIf', degraded, params),
      ];
      const isDependency = [...FIT_DEPENDENCIES, 'frameworks'].includes(endpoint);
      expect(isDependency ? [expected.verdict, 'unknown'] : [expected.verdict], host).toContain(result.verdict);
    }

    const report = buildReport(degraded);
    expect(report.failedEndpoints.map(({ name }) => name)).toEqual(endpoint === 'frameworks' ? [] : [endpoint]);
    const expectedKinds = [...buildReport(healthy).findings.map(({ kind }) => kind), 'endpoint-failed'];
    for (const { kind } of report.findings) expect(expectedKinds).toContain(kind);
  });
});

describe('without /roles', () => {
  test('a role at its limit has an unknown decision, and the quota lines are unknown', async () => {
    const params = { role: 'batch', cpus: '1', mem: '1024', count: '20' };
    const result = await runQuery('fit', await loadScenario('quota', ['roles']), params);
    expect(result).toMatchObject({ fitsAtLeast: 0, outlook: 'uncertain', decision: 'unknown' });
    expect(result.account.find(({ reason }) => reason === 'headroom').amount.cpus).toBeNull();
  });

  test('the removal of two racks, which is unsafe, is unknown', async () => {
    const params = { without: 'rack=r1,r2' };
    expect(await runQuery('whatIf', await loadScenario('quota'), params)).toMatchObject({ verdict: 'unsafe' });
    expect(await runQuery('whatIf', await loadScenario('quota', ['roles']), params)).toMatchObject({
      verdict: 'unknown',
    });
  });
});

test('a filter on maintenance has no result without the schedule', async () => {
  const snapshot = await loadScenario('unavailable', ['maintenance']);
  await expect(runQuery('fit', snapshot, { cpus: '1', where: 'maintenance=false' })).rejects.toThrow(MissingDataError);
  expect(await runQuery('fit', snapshot, { cpus: '1' })).toMatchObject({ inMaintenance: null });
});

describe('fit without some agents', () => {
  const params = { cpus: '0.1', mem: '32' };

  test('decides no if a displaced task cannot be rescheduled, though the new task fits', async () => {
    const result = await runQuery('fit', await loadScenario('fragmentation'), { ...params, without: 'rack=r3' });
    expect(result).toMatchObject({ verdict: 'unsafe', decision: 'no' });
    expect(result.fits).toBeGreaterThan(0);
  });

  test('decides no if a volume is lost, and lists the volumes', async () => {
    const host = 'agent-05.example.org';
    const agent = JSON.parse(loadRecordedResponses('reservations').slaves).slaves.find(
      ({ hostname }) => hostname === host,
    );
    const expectedVolumes = Object.entries(agent.reserved_resources_full).flatMap(([tenant, resources]) =>
      resources.flatMap(({ disk, scalar }) =>
        disk?.persistence ? { host, id: disk.persistence.id, tenant, size: scalar.value } : [],
      ),
    );
    const result = await runQuery('fit', await loadScenario('reservations'), { ...params, without: `host=${host}` });
    expect(expectedVolumes).toHaveLength(3);
    expect(result).toMatchObject({ decision: 'no', volumesLost: expect.arrayContaining(expectedVolumes) });
  });

  test('decides yes if every displaced task has room', async () => {
    const agents = JSON.parse(loadRecordedResponses('quota').slaves).slaves;
    const { hostname } = agents.find(({ used_resources }) => used_resources.cpus > 0);
    const result = await runQuery('fit', await loadScenario('quota'), { ...params, without: `host=${hostname}` });
    expect(result.displaced).toBeGreaterThan(0);
    expect(result).toMatchObject({ verdict: 'safe', decision: 'yes' });
  });
});

describe('an empty list of agents', () => {
  const slaves = { slaves: [], recovered_slaves: [] };
  const loadEmptyCluster = (metrics, failingEndpoints) =>
    loadMesosSnapshot({ slaves, 'metrics-snapshot': { 'master/elected': 1, ...metrics } }, undefined, failingEndpoints);

  test('is an empty cluster once the registry is recovered', async () => {
    const snapshot = await loadEmptyCluster({ 'registrar/registry_size_bytes': 120 });
    expect(buildReport(snapshot).total).toEqual({ cpus: 0, mem: 0 });
  });

  test('gives no figures before that, or if the metrics fail', async () => {
    await expect(loadEmptyCluster({})).rejects.toThrow(/still recovering/);
    await expect(loadEmptyCluster({}, ['metrics'])).rejects.toThrow(/cannot be told/);
  });
});

describe('one agent of 8 CPUs', () => {
  const resources = { cpus: 8, mem: 8192 };
  const agent = {
    id: 'a',
    hostname: 'a',
    active: true,
    resources,
    used_resources: {},
    unreserved_resources: resources,
  };
  const master = {
    slaves: { slaves: [{ ...agent, reserved_resources: {} }] },
    roles: { roles: [] },
    flags: { flags: {} },
    version: { version: '1.11.0' },
    'metrics-snapshot': { 'master/elected': 1 },
  };
  const params = { cpus: '1', mem: '128', count: '8' };
  const hiddenGuarantee = { 'allocator/mesos/quota/roles/secret/resources/cpus/guarantee': 6 };

  test('leaves 2 tasks with a guarantee of 6 CPUs that ACLs hide', async () => {
    const snapshot = await loadMesosSnapshot({ ...master, 'metrics-snapshot': hiddenGuarantee });
    const result = await runQuery('fit', snapshot, params);
    expect(result).toMatchObject({ fits: 2, fitsAtLeast: 2, decision: 'no' });
    expect(JSON.stringify([result, buildReport(snapshot)])).not.toContain('secret');
  });

  test('leaves 0 to 8 tasks to a role that may be the hidden one', async () => {
    const snapshot = await loadMesosSnapshot({ ...master, 'metrics-snapshot': hiddenGuarantee });
    expect(getBounds(await runQuery('fit', snapshot, { ...params, role: 'web' }))).toEqual([0, 8]);
  });

  test('has a lower bound of 0 if ACLs are on and the metrics fail', async () => {
    const snapshot = await loadMesosSnapshot({ ...master, flags: { flags: { acls: '{}' } } }, undefined, ['metrics']);
    expect(getBounds(await runQuery('fit', snapshot, params))).toEqual([0, 8]);
  });

  test('leaves 4 to 8 tasks while Marathon may first launch two of 1.5 CPUs', async () => {
    const queue = { queue: [{ count: 2, app: { id: '/web', cpus: 1.5, mem: 64 } }] };
    const snapshot = await loadMesosSnapshot({ ...master, ...EMPTY_MARATHON, queue });
    expect(getBounds(await runQuery('fit', snapshot, params))).toEqual([4, 8]);
  });

  test('is exact with pending tasks that no agent can hold', async () => {
    const queue = { queue: [{ count: 111, app: { id: '/large', cpus: 16, mem: 64 } }] };
    const snapshot = await loadMesosSnapshot({ ...master, ...EMPTY_MARATHON, queue });
    expect(getBounds(await runQuery('fit', snapshot, params))).toEqual([8, 8]);
  });
});
