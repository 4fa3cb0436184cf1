import { describe, expect, test } from 'vitest';
import { buildClusterReport } from '../../api/report.ts';
import { DEFAULT_REQUESTER } from '../../model/request.ts';
import { runQuery } from '../../queries/run-query.ts';
import { createNodeEvaluator } from '../../simulation/node-evaluation.ts';
import { assertMatchesAllocator, buildProbeParams } from './testing/probes.ts';
import { loadMesosSnapshot, loadRecordedResponses, RECORDED_SCENARIOS } from './testing/recorded.ts';

const loadScenario = (scenario) => loadMesosSnapshot(loadRecordedResponses(scenario));
const buildReport = (snapshot) => buildClusterReport({}, snapshot, { nodes: true });
const findAccountLine = ({ account }, reason) => account.find((line) => line.reason === reason);
const getHostname = (number) => `agent-${String(number).padStart(2, '0')}.example.org`;
const selectScalars = ({ cpus = 0, mem = 0, disk = 0 }) => ({ cpus: Number(cpus.toFixed(3)), mem, disk });
const sumScalars = (parts) =>
  selectScalars(
    Object.fromEntries(
      ['cpus', 'mem', 'disk'].map((name) => [name, parts.reduce((total, part) => total + part[name], 0)]),
    ),
  );

describe.each(RECORDED_SCENARIOS)('%s', (scenario) => {
  test('offerable and fit are what the allocator offered and launched', async () => {
    const { slaves, roles, flags, truth } = loadRecordedResponses(scenario);
    expect(
      await assertMatchesAllocator(await loadMesosSnapshot({ slaves, roles, flags }), JSON.parse(truth)),
    ).toBeGreaterThan(2);
  });

  test("the totals and each role's figures are the master's own", async () => {
    const bodies = loadRecordedResponses(scenario);
    const report = buildReport(await loadMesosSnapshot(bodies));
    const { slaves } = JSON.parse(bodies.slaves);
    const fields = {
      total: 'resources',
      allocated: 'used_resources',
      held: 'offered_resources',
      unreserved: 'unreserved_resources',
    };
    for (const [reportKey, masterKey] of Object.entries(fields)) {
      expect(selectScalars(report[reportKey]), reportKey).toEqual(sumScalars(slaves.map((agent) => agent[masterKey])));
    }
    // /roles includes revocable usage, and besteffort has only revocable usage.
    for (const role of JSON.parse(bodies.roles).roles.filter(({ name }) => name !== '*' && name !== 'besteffort')) {
      const { reserved, allocated, held } = report.tenants.find(({ name }) => name === role.name).withDescendants;
      expect([reserved, allocated, held].map(selectScalars), role.name).toEqual(
        [role.reserved, role.allocated, role.offered].map(selectScalars),
      );
    }
    expect(report).toMatchObject({ version: '1.12.0', pending: null, offerableBound: 'exact', notes: [] });
  });
});

describe('reservations', () => {
  test('shows what each role owns, and both values of a repeated attribute', async () => {
    const { tenants, nodes } = buildReport(await loadScenario('reservations'));
    expect(tenants.find(({ name }) => name === 'r1').reserved).toEqual({ cpus: 0, mem: 8000 });
    expect(tenants.find(({ name }) => name === 'r2').reserved).toEqual({ cpus: 8, mem: 0 });
    expect(tenants.map(({ name }) => name)).not.toContain('*');
    expect(nodes.find((node) => node.host === getHostname(5)).attributes).toMatchObject({
      pool: ['general', 'ssd'],
      generation: ['5'],
      vlans: ['[200-210]'],
    });
  });

  test('equals on a scalar attribute filters, though Mesos ignores it', async () => {
    const { slaves, truth } = loadRecordedResponses('reservations');
    const matching = JSON.parse(slaves).slaves.filter(({ attributes }) => attributes.generation === 4);
    const { byAgent } = JSON.parse(truth).launched[0];
    const result = await runQuery('fit', await loadScenario('reservations'), {
      cpus: '1',
      mem: '4096',
      where: 'generation=4',
    });
    expect(result.fits).toBe(matching.reduce((count, { hostname }) => count + (byAgent[hostname] ?? 0), 0));
  });

  test('never proposes to end the reservation that holds volumes', async () => {
    const { remedies } = await runQuery('fit', await loadScenario('reservations'), {
      cpus: '1',
      mem: '4096',
      count: '500',
    });
    const messages = remedies.filter(({ kind }) => kind === 'end-reservation').map(({ message }) => message);
    expect(messages.join()).toContain('of legacy');
    expect(messages.join()).not.toContain('of db');
  });

  test('a task on a volume cannot be rescheduled, and the volumes are lost with their agent', async () => {
    const result = await runQuery('whatIf', await loadScenario('reservations'), { without: `host=${getHostname(5)}` });
    expect(result.unschedulable).toMatchObject([{ tenant: 'db', taskCount: 1, cause: 'its volume is lost' }]);
    expect(result.lost.filter(({ kind }) => kind === 'volume').map(({ total }) => total.disk)).toEqual([
      100_000, 80_000, 20_000,
    ]);
  });

  test.each(['reservations', 'quota'])('%s from /state or /state-summary alone is an upper bound', async (scenario) => {
    const bodies = loadRecordedResponses(scenario);
    const exact = buildReport(await loadMesosSnapshot(bodies));
    for (const name of ['state', 'state-summary']) {
      const snapshot = await loadMesosSnapshot({ [name]: bodies[name], roles: bodies.roles });
      const { total, allocated, unreserved, nodes } = exact;
      const report = buildReport(snapshot);
      expect(report).toMatchObject({ total, allocated, unreserved });
      expect(report.nodes.map(({ attributes }) => attributes.pool).sort()).toEqual(
        nodes.map(({ attributes }) => attributes.pool).sort(),
      );
      expect(report.tenants.map((tenant) => [tenant.name, tenant.allocated])).toEqual(
        exact.tenants.map((tenant) => [tenant.name, tenant.allocated]),
      );
      for (const probe of JSON.parse(bodies.truth).launched.filter(({ constraints }) => constraints.length === 0)) {
        const { fits, bound } = await runQuery('fit', snapshot, buildProbeParams(probe));
        if (bound === 'exact') expect(Math.min(fits, probe.asked)).toBe(probe.launched);
        else expect(fits).toBeGreaterThanOrEqual(probe.launched);
      }
    }
  });
});

describe('fragmentation', () => {
  test('13 of 100 tasks fit in 405 idle CPUs', async () => {
    const snapshot = await loadScenario('fragmentation');
    expect(buildReport(snapshot).idle).toMatchObject({ cpus: 405.815, mem: 1_534_863 });
    const result = await runQuery('fit', snapshot, { cpus: '1', mem: '8GiB', count: '100' });
    expect(result).toMatchObject({ fits: 13, bound: 'exact', headline: '13 of 100 tasks fit' });
    expect(findAccountLine(result, 'below-minimum').nodes).toBe(3);
  });

  test('most tasks of rack r3 fit nowhere else, though the other racks have enough idle resources', async () => {
    const result = await runQuery('whatIf', await loadScenario('fragmentation'), { without: 'rack=r3' });
    const { before, after } = result.totals;
    expect(result.unschedulableCount).toBeGreaterThan(result.displacedCount / 2);
    expect(after.total.cpus).toBeLessThan(before.total.cpus);
    expect(after.idle.mem).toBeGreaterThan(before.allocated.mem - after.allocated.mem);
  });
});

describe('quota', () => {
  const queryRoleFit = async (role, count = '100') =>
    runQuery('fit', await loadScenario('quota'), { role, cpus: '1', mem: '4096', count });

  test('more agents do not help a role at its limit, but a higher limit does', async () => {
    const { fits, remedies } = await queryRoleFit('batch', '10');
    expect(fits).toBe(0);
    expect(remedies).toMatchObject([
      { message: 'Raise the limit of batch to 30 CPUs', detail: 'from 20 CPUs', gain: 10 },
    ]);
  });

  test('more agents and lower guarantees help against headroom', async () => {
    const result = await queryRoleFit('*');
    // 131.5 CPUs are idle, of which 55.5 were offered and 14 are reserved.
    expect(findAccountLine(result, 'headroom').amount.cpus + findAccountLine(result, 'other-tenants').amount.cpus).toBe(
      76,
    );
    expect(result.remedies.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['add-nodes', 'lower-guarantee']));
  });

  test('guarantees above the cluster are a finding', async () => {
    expect(buildReport(await loadScenario('quota-overcommitted')).findings.map(({ kind }) => kind)).toContain(
      'guarantees-unmet',
    );
  });
});

describe('unavailable', () => {
  test('counts agents that the list omits', async () => {
    const { nodeStates, revocable } = buildReport(await loadScenario('unavailable'));
    expect(nodeStates).toEqual({
      active: 12,
      deactivated: 1,
      draining: 1,
      drained: 1,
      disconnected: 1,
      unreachable: 1,
      'down for maintenance': 1,
    });
    expect(revocable.total.cpus).toBeGreaterThan(0);
  });

  test('counts the tasks that would start on agents with a maintenance window', async () => {
    const { byAgent } = JSON.parse(loadRecordedResponses('unavailable').truth).launched[0];
    const result = await runQuery('fit', await loadScenario('unavailable'), { cpus: '1', mem: '4096' });
    expect(result.inMaintenance).toBe(byAgent[getHostname(9)] + byAgent[getHostname(17)]);
  });

  test('the gain of returning offers is what launched after they were returned', async () => {
    for (const probe of JSON.parse(loadRecordedResponses('unavailable').truth).launchedAfterRelease) {
      const { fits, remedies } = await runQuery('fit', await loadScenario('unavailable'), buildProbeParams(probe));
      expect(fits + remedies.find(({ kind }) => kind === 'return-offers').gain).toBe(probe.launched);
    }
  });

  test('gives no scaling advice while agents reregister after a failover', async () => {
    const bodies = loadRecordedResponses('unavailable');
    const slaves = bodies.slaves.replace(
      /"recovered_slaves":\s*\[\]/,
      '"recovered_slaves":[{"id":"x","hostname":"late"}]',
    );
    const result = await runQuery('fit', await loadMesosSnapshot({ ...bodies, slaves }), {
      cpus: '1',
      mem: '4096',
      count: '500',
    });
    expect(result.bound).toBe('upTo');
    expect(result.notes.map(({ kind }) => kind)).toContain('failover');
    expect(result.remedies.map(({ kind }) => kind)).not.toContain('add-nodes');
  });
});

describe.each(['acl-viewer', 'acl-roleblind'])('%s', (scenario) => {
  const loadWithFlags = (name) => loadMesosSnapshot({ ...loadRecordedResponses(name), flags: { flags: {} } });

  test.each(['*', 'web', 'eng', 'eng/web'])('what is hidden from %s never counts as free', async (tenant) => {
    const [restricted, complete] = [await loadWithFlags(scenario), await loadWithFlags('acl-admin')];
    const result = runQuery('capacity', restricted, { tenant });
    expect(result.bound).toBe('upTo');
    expect(findAccountLine(result, 'hidden').amount.cpus).toBeGreaterThan(0);
    expect(runQuery('capacity', complete, { tenant }).bound).toBe('exact');
    expect(buildReport(restricted).idle).toEqual(buildReport(complete).idle);
    const getOfferableByNode = ({ cluster, context }) => {
      const { evaluateNode } = createNodeEvaluator(
        context,
        { requester: { ...DEFAULT_REQUESTER, tenant }, filter: '' },
        null,
      );
      return new Map(cluster.nodes.map((node) => [node.id, evaluateNode(node).offerable]));
    };
    const maxOfferable = getOfferableByNode(complete);
    for (const [id, amounts] of getOfferableByNode(restricted)) {
      for (const [index, amount] of amounts.entries())
        expect(amount).toBeLessThanOrEqual(maxOfferable.get(id)[index] ?? 0);
    }
  });
});

describe('explanatory messages', () => {
  const listNoteMessages = ({ notes }) => notes.map(({ message }) => message);

  test('a misspelt attribute is named, and so is a value that is not the first', async () => {
    const snapshot = await loadScenario('reservations');
    const misspelt = await runQuery('fit', snapshot, { cpus: '1', where: 'zoen=a' });
    expect(misspelt.explanation).toMatch(/^No agent matches the filter/);
    expect(listNoteMessages(misspelt)).toContain('No agent has an attribute "zoen".');
    expect(listNoteMessages(runQuery('capacity', snapshot, { where: 'pool=ssd' }))[0]).toMatch(/later value of pool/);
  });

  test('fragmentation is a finding, though no demand is reported', async () => {
    // 1,534,863 MiB are idle, which is 374 times 4 GiB; the allocator launched 32 such tasks.
    expect(buildReport(await loadScenario('fragmentation')).findings).toContainEqual({
      kind: 'fragmented',
      message: 'The idle room adds up to 374 tasks of 1 CPU and 4 GiB, but is fragmented and holds only 32.',
    });
  });

  test('a remedy that is not enough names what would stop the rest', async () => {
    const { remedies } = await runQuery('fit', await loadScenario('quota'), {
      role: 'web',
      cpus: '1',
      mem: '4GiB',
      count: '100',
    });
    expect(remedies.find(({ kind }) => kind === 'raise-limit').detail).toMatch(/then the guarantees? of .*prod/);
  });
});
