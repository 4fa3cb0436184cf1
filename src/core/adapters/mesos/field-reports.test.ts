/** Problems that operators reported, each on a cluster small enough to compute by hand. */
import { describe, expect, test } from 'vitest';
import { buildClusterReport } from '../../api/report.ts';
import { computeNextHistory } from '../../model/history.ts';
import { runQuery } from '../../queries/run-query.ts';
import { listFindings } from '../../queries/shared/findings.ts';
import { buildMasterResponses, repeatAgent } from './testing/master.ts';
import { CAPTURED_AT, loadMesosSnapshot } from './testing/recorded.ts';

const GIB = 1024;
const PORTS = '[31000-32000]';
const loadMaster = (spec, history) => loadMesosSnapshot(buildMasterResponses(spec), history);
const findAccountLine = ({ account }, reason) => account.find((line) => line.reason === reason);
const buildReport = (snapshot) => buildClusterReport({}, snapshot, { nodes: false });

test('MESOS-4586: idle resources are fragmented', async () => {
  const snapshot = await loadMaster({
    agents: [
      ...repeatAgent(40, { total: { cpus: 8, mem: 6 * GIB } }),
      ...repeatAgent(40, { total: { cpus: 0.5, mem: 48 * GIB } }),
      ...repeatAgent(20, { total: { cpus: 3, mem: 20 * GIB } }),
    ],
  });
  const result = await runQuery('fit', snapshot, { cpus: '1', mem: '8GB', count: '100' });
  expect(result).toMatchObject({ fits: 40, bound: 'exact', outlook: 'later', headline: '40 of 100 tasks fit' });
  expect(result.offerable).toEqual({ cpus: 400, mem: 2560 * GIB });
  expect(findAccountLine(result, 'usable')).toMatchObject({ amount: { cpus: 40, mem: 320 * GIB }, nodes: 20 });
  expect(result.stops).toEqual([
    { code: 'insufficient:mem', why: 'too little memory free', nodes: 40 },
    { code: 'insufficient:cpus', why: 'too few CPUs free', nodes: 40 },
  ]);
});

describe('MESOS-1688: idle resources below the minimum offer', () => {
  const agents = [
    { total: { cpus: 1, ports: PORTS } },
    { total: { cpus: 0.005, mem: 16, disk: 50_000, ports: PORTS } },
    { total: { cpus: 4, mem: 8192, ports: PORTS }, used: [{ role: 'web', amounts: { ports: PORTS } }] },
  ];
  const task = { cpus: '1', mem: '1024', ports: '1' };

  test('either CPU or memory is enough by default', async () => {
    const result = await runQuery('fit', await loadMaster({ agents }), task);
    expect(result).toMatchObject({ fits: 0, offerable: { cpus: 5, mem: 8192 } });
    expect(findAccountLine(result, 'below-minimum')).toMatchObject({
      amount: { cpus: 0.005, mem: 16, disk: 50_000 },
      nodes: 1,
    });
  });

  test("DC/OS's minimum needs all three", async () => {
    const flags = { min_allocatable_resources: 'cpus:0.01;mem:32;ports:1' };
    const result = await runQuery('fit', await loadMaster({ agents, flags }), task);
    expect(result).toMatchObject({ fits: 0, offerable: { cpus: 0, mem: 0 } });
    expect(findAccountLine(result, 'below-minimum').nodes).toBe(3);
  });

  test('has a note if the default is assumed', async () => {
    const result = runQuery(
      'capacity',
      await loadMesosSnapshot({ ...buildMasterResponses({ agents }), flags: undefined }),
      {},
    );
    expect(result.bound).toBe('upTo');
    expect(result.notes.map(({ message }) => message).join()).toMatch(/default minimum offer .* assumed/);
  });
});

test('Marathon 3272: a fixed port outside the range', async () => {
  const agent = { total: { cpus: 4, mem: 8192, ports: PORTS } };
  const task = { cpus: '0.5', mem: '256' };
  const snapshot = await loadMaster({ agents: repeatAgent(3, agent) });
  expect(await runQuery('fit', snapshot, { ...task, port: '32080' })).toMatchObject({
    fits: 0,
    outlook: 'never',
    stops: [{ code: 'port-missing:32080', why: 'port 32080 is not among its ports', nodes: 3 }],
  });
  expect((await runQuery('fit', snapshot, { ...task, port: '31080' })).fits).toBe(3);
  expect((await runQuery('fit', snapshot, { ...task, ports: '1' })).fits).toBe(24);
  expect((await runQuery('fit', snapshot, { ...task, ports: '1002' })).stops).toMatchObject([
    { code: 'insufficient:ports', nodes: 3 },
  ]);

  const portInUse = await loadMaster({
    agents: [{ ...agent, used: [{ role: 'web', amounts: { ports: '[31080-31080]' } }] }],
  });
  expect(await runQuery('fit', portInUse, { ...task, port: '31080' })).toMatchObject({
    fits: 0,
    outlook: 'later',
    stops: [{ code: 'port-taken:31080', why: 'port 31080 is taken', nodes: 1 }],
  });
});

describe('Marathon 2255: a role that reserves only ports', () => {
  const ports = '[6379-6379,9696-9696,16379-16379]';
  const loadWithReservation = (amounts) =>
    loadMaster({ agents: repeatAgent(3, { total: { cpus: 4, mem: 8192 }, reserved: [{ owner: 'redis', amounts }] }) });
  const task = { cpus: '1', mem: '1024', port: '6379,9696,16379' };

  test('is listed, and needs unreserved resources too', async () => {
    const snapshot = await loadWithReservation({ ports });
    expect(buildReport(snapshot).tenants).toMatchObject([
      { name: 'redis', reservedPorts: 9, reserved: { cpus: 0, mem: 0 } },
    ]);
    const reservedOnly = await runQuery('fit', snapshot, { ...task, role: 'redis', 'reserved-only': 'true' });
    expect(reservedOnly).toMatchObject({ fits: 0, outlook: 'never', offerable: { cpus: 12 } });
    expect(findAccountLine(reservedOnly, 'constraint')).toMatchObject({
      amount: { cpus: 12, mem: 3 * 8192 },
      nodes: 3,
    });
    expect((await runQuery('fit', snapshot, { ...task, role: 'redis' })).fits).toBe(3);
    expect(await runQuery('fit', snapshot, { ...task, role: 'web' })).toMatchObject({
      fits: 0,
      stops: [{ code: 'port-reserved:6379', nodes: 3 }],
    });
  });

  test('shows a misspelt resource', async () => {
    expect(buildReport(await loadWithReservation({ ports, cpu: 1 })).tenants[0].reserved).toEqual({
      cpus: 0,
      mem: 0,
      cpu: 3,
    });
  });
});

describe('Storm 132: one framework holds offers', () => {
  const usedAgent = { total: { cpus: 8, mem: 16_384 }, used: [{ role: 'web', amounts: { cpus: 2, mem: 4096 } }] };
  const offeredAgent = { ...usedAgent, offered: [{ role: 'stream', amounts: { cpus: 6, mem: 12_288 } }] };
  const spec = { agents: [offeredAgent, offeredAgent, usedAgent], frameworks: { storm: 'stream', marathon: 'web' } };

  test('3 tasks fit now, and 6 more once the offers are returned', async () => {
    const snapshot = await loadMaster(spec);
    expect(buildReport(snapshot)).toMatchObject({ allocated: { cpus: 6 }, held: { cpus: 12 }, idle: { cpus: 6 } });
    const result = await runQuery('fit', snapshot, { role: 'web', cpus: '2', mem: '4096', count: '9' });
    expect(result.fits).toBe(3);
    expect(result.remedies[0]).toMatchObject({
      message: 'Have framework storm return the open offers',
      detail: expect.stringContaining('no offer timeout'),
      gain: 6,
    });
  });

  test('the age of offers is computed from earlier captures', async () => {
    const firstSnapshot = await loadMaster(spec);
    expect(listFindings(firstSnapshot)[0].message).not.toContain('at least');
    const { firstSeenAt, peak } = computeNextHistory(firstSnapshot);
    const earlier = Object.fromEntries(Object.keys(firstSeenAt).map((key) => [key, CAPTURED_AT - 600_000]));
    expect(listFindings(await loadMaster(spec, { firstSeenAt: earlier, peak }))[0].message).toBe(
      '12 CPUs and 24 GiB sit in open offers to framework storm, some for at least 10 min, and the master has no offer timeout.',
    );
    expect(listFindings(await loadMaster(spec, { firstSeenAt: {}, peak }))).toEqual([]);
  });
});

test('Cassandra 177: reservations of a removed framework', async () => {
  const reservation = { owner: 'cassandra', dynamic: true, amounts: { cpus: 1, mem: 256 } };
  const snapshot = await loadMaster({
    frameworks: { marathon: '*' },
    flags: { offer_timeout: '2mins' },
    agents: [
      {
        total: { cpus: 22, mem: 120_123 },
        reserved: [reservation, reservation],
        used: [{ role: '*', amounts: { cpus: 5.75, mem: 12_672 } }],
        offered: [{ role: '*', amounts: { cpus: 16.25, mem: 107_451 } }],
      },
    ],
  });
  const report = buildReport(snapshot);
  expect(report).toMatchObject({ idle: { cpus: 2, mem: 512 }, offerable: { cpus: 0, mem: 0 } });
  expect(findAccountLine(report, 'other-tenants')).toMatchObject({
    amount: { cpus: 2, mem: 512 },
    nodes: 1,
    by: ['cassandra'],
  });
  expect(report.findings).toContainEqual({
    kind: 'reservation-unused',
    message: '2 CPUs and 512 MiB are reserved and unused for cassandra, to which no framework subscribes.',
  });
  const { remedies } = await runQuery('fit', snapshot, { cpus: '1', mem: '256', count: '100' });
  expect(remedies.find(({ kind }) => kind === 'end-reservation')).toMatchObject({
    message: 'Ending the unused reservation of cassandra on agent-1 would free 2 CPUs and 512 MiB',
    gain: 2,
  });
});

test('a full cluster with no pending demand has no finding', async () => {
  const total = { cpus: 8, mem: 16_384 };
  const agents = repeatAgent(3, { total, used: [{ role: 'web', amounts: total }] });
  expect(listFindings(await loadMaster({ agents, frameworks: { marathon: 'web' } }))).toEqual([]);
});
