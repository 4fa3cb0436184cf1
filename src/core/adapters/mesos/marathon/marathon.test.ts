import { describe, expect, test } from 'vitest';
import { buildClusterReport } from '../../../api/report.ts';
import { buildMasterResponses, repeatAgent } from '../testing/master.ts';
import { loadMesosSnapshot } from '../testing/recorded.ts';
import { scrubMarathonInfo, scrubQueue } from './scrub.ts';

const total = { cpus: 4, mem: 8192, disk: 1000, ports: '[31000-31009]' };
const RACK_AGENTS = ['r1', 'r1', 'r2'].map((rack) => ({ total, attributes: { rack } }));

const buildQueueEntry = (app, count = 1, overrides = {}) => ({
  count,
  delay: { overdue: true, timeLeftSeconds: 0 },
  app: { id: '/app', cpus: 1, mem: 1024, instances: count, ...app },
  ...overrides,
});

const loadWithQueue = (queue, spec = { agents: RACK_AGENTS }, overrides = {}) =>
  loadMesosSnapshot({
    ...buildMasterResponses(spec),
    queue: { queue },
    info: { marathon_config: { mesos_role: 'web' } },
    ...overrides,
  });
const loadDemand = async (entry, spec, overrides) =>
  (await loadWithQueue([entry], spec, overrides)).cluster.getPendingDemand().demands[0];

test('sums demand by role, with a pod and its executor', async () => {
  const pod = {
    id: '/pod',
    role: 'eng/ml',
    containers: [{ resources: { cpus: 1, mem: 100 } }, { resources: { cpus: 0.5, mem: 28 } }],
  };
  const snapshot = await loadWithQueue([
    buildQueueEntry({}, 3),
    buildQueueEntry({}, 1, { role: 'eng' }),
    { count: 2, pod },
    buildQueueEntry({}, 0),
  ]);
  const { pending, tenants } = buildClusterReport({}, snapshot, { nodes: false });
  expect(pending).toEqual({ cpus: 7.2, mem: 4416, disk: 20 });
  expect(tenants.map((tenant) => [tenant.name, tenant.pending.cpus, tenant.withDescendants.pending.cpus])).toEqual([
    ['eng', 1, 4.2],
    ['eng/ml', 3.2, 3.2],
    ['web', 3, 3],
  ]);
});

test('pending is unknown without Marathon, and when its response is malformed', async () => {
  expect((await loadMesosSnapshot(buildMasterResponses({ agents: RACK_AGENTS }))).cluster.totals.pending).toBeNull();
  expect(() => scrubQueue('<html>Sign in</html>')).toThrow(/HTML/);
  expect(() => scrubQueue('{"message":"no leader"}')).toThrow(/no "queue"/);
});

describe('causes', () => {
  const buildUsedAgent = (amounts, key = 'used') => ({ total, [key]: [{ role: 'other', amounts }] });
  test.each([
    ['back-off', buildQueueEntry({ cpus: 99 }, 1, { delay: { overdue: false, timeLeftSeconds: 120 } })],
    ['has-room', buildQueueEntry({}, 12)],
    ['full', buildQueueEntry({}, 13)],
    ['never-fits', buildQueueEntry({ cpus: 5 })],
    ['never-fits', buildQueueEntry({ portDefinitions: [{ port: 80 }], requirePorts: true })],
    ['has-room', buildQueueEntry({ portDefinitions: [{ port: 80 }] })],
    ['never-fits', buildQueueEntry({ acceptedResourceRoles: ['web'] })],
    ['never-fits', buildQueueEntry({ container: { volumes: [{ persistent: { size: 1001 } }] } })],
    ['no-match', buildQueueEntry({ constraints: [['rack', 'LIKE', 'r']] })],
    ['no-match', buildQueueEntry({ constraints: [['Rack', 'IS', 'r1']] })],
    ['no-match', buildQueueEntry({ constraints: [['rack', 'UNLIKE', '']] })],
    ['has-room', buildQueueEntry({ constraints: [['absent', 'UNLIKE', 'x']] })],
    ['has-room', buildQueueEntry({ constraints: [['rack', 'LIKE', 'r1|r9']] }, 8)],
    ['fragmented', buildQueueEntry({ constraints: [['rack', 'CLUSTER', 'r1']] }, 9)],
    ['spreading', buildQueueEntry({ constraints: [['hostname', 'UNIQUE']], instances: 4 })],
    ['spreading', buildQueueEntry({ constraints: [['rack', 'MAX_PER', '2']] }, 5)],
    ['unknown', buildQueueEntry({ constraints: [['rack', 'LIKE', '(?!r1).*']] })],
    ['fragmented', buildQueueEntry({}), { agents: [buildUsedAgent({ cpus: 4 }), buildUsedAgent({ mem: 8192 })] }],
    ['held', buildQueueEntry({}), { agents: [buildUsedAgent({ cpus: 4, mem: 8192 }, 'offered')] }],
    [
      'ports',
      buildQueueEntry({ container: { portMappings: [{ hostPort: 31000 }, {}] } }),
      { agents: [buildUsedAgent({ ports: '[31000-31000]' })] },
    ],
    ['unavailable', buildQueueEntry({}), { agents: [{ total, active: false }] }],
    ['limit', buildQueueEntry({}, 3), { agents: RACK_AGENTS, quotas: { web: { limit: { cpus: 2 } } } }],
    ['headroom', buildQueueEntry({}, 3), { agents: RACK_AGENTS, quotas: { prod: { guarantee: { cpus: 10 } } } }],
  ])('%s (%#)', async (cause, entry, spec) => {
    expect((await loadDemand(entry, spec)).cause.code).toBe(cause);
  });
});

test("the fit parameters have the app's role, ports and constraints, and Marathon's own offer matching", async () => {
  const app = {
    mem: 8192,
    acceptedResourceRoles: ['*'],
    container: { docker: { portMappings: [{ hostPort: 0 }, { hostPort: 31001 }, { containerPort: 80 }] } },
    portDefinitions: [{ port: 10000 }],
    constraints: [
      ['rack', 'IS', 'r1'],
      ['hostname', 'UNIQUE'],
    ],
  };
  const demand = await loadDemand(
    buildQueueEntry(app, 2, {
      processedOffersSummary: { rejectSummaryLastOffers: [{ reason: 'InsufficientCpus', declined: 7 }] },
    }),
    { agents: [...RACK_AGENTS, ...repeatAgent(1, { total: { ...total, gpus: 1 } })] },
    {
      info: { marathon_config: { mesos_role: 'web', features: ['gpu_resources'] } },
      'maintenance-status': { draining_machines: [{ id: { hostname: 'AGENT-1' } }] },
    },
  );
  expect(demand.fitParams).toEqual({
    tenant: 'web',
    cpus: '1',
    mem: '8GiB',
    ports: '1',
    port: '31001',
    count: '2',
    where: 'rack=r1 maintenance=false idle.gpus=0',
    spread: 'host',
    'gpu-capable': 'true',
    'unreserved-only': 'true',
  });
  expect(demand.evidence).toContainEqual({ label: 'Declined: InsufficientCpus', value: 7 });
});

test('environment, command, labels and secrets are removed', () => {
  const secrets = {
    env: { A: 'SECRET' },
    environment: { A: 'SECRET' },
    cmd: 'SECRET',
    labels: { a: 'SECRET' },
    secrets: { a: 'SECRET' },
  };
  const app = {
    ...secrets,
    container: { docker: { image: 'SECRET' } },
    portDefinitions: [{ port: 1, ...secrets }],
    cpus: secrets,
  };
  const pod = { ...secrets, containers: [{ ...secrets, exec: secrets, endpoints: [secrets] }] };
  expect(scrubQueue(JSON.stringify({ queue: [buildQueueEntry(app), { count: 1, pod }] }))).not.toContain('SECRET');
  expect(
    scrubMarathonInfo('{"marathon_config":{"master":"zk://a:SECRET@b"},"zookeeper_config":{"zk":"SECRET"}}'),
  ).not.toContain('SECRET');
});

describe("Marathon's offer matching rules", () => {
  const getCauseCode = async (master, app, info = {}) => {
    const marathon_config = { mesos_role: 'eng/web', ...info.config };
    const overrides = { ...master, info: { ...info, marathon_config } };
    return (await loadDemand(buildQueueEntry(app), { agents: [] }, overrides)).cause.code;
  };
  const buildReservedMaster = (owner) =>
    buildMasterResponses({ agents: [{ total: {}, reserved: [{ owner, dynamic: true, amounts: total }] }] });

  test("exclude an ancestor's reservation, and one that is reserved for a resident task", async () => {
    expect(await getCauseCode(buildReservedMaster('eng/web'), {})).toBe('has-room');
    expect(await getCauseCode(buildReservedMaster('eng'), {})).not.toBe('has-room');
    const resident = buildReservedMaster('eng/web');
    for (const { reservations } of resident.slaves.slaves[0].reserved_resources_full['eng/web']) {
      reservations[0].labels = { labels: [{ key: 'marathon_task_id', value: 'db.1' }] };
    }
    expect(await getCauseCode(resident, {})).not.toBe('has-room');
  });

  test('depend on its release and settings', async () => {
    const gpuMaster = buildMasterResponses({ agents: [{ total: { ...total, gpus: 1 } }] });
    const config = { features: ['gpu_resources'] };
    expect(await getCauseCode(gpuMaster, {}, { version: '1.7.236', config })).toBe('has-room');
    expect(await getCauseCode(gpuMaster, {}, { version: '1.10.17', config })).not.toBe('has-room');
    const maintenance = { 'maintenance-status': { draining_machines: [{ id: { hostname: 'agent-1' } }] } };
    const scheduled = { ...buildMasterResponses({ agents: [{ total }] }), ...maintenance };
    expect(await getCauseCode(scheduled, {}, { config: { maintenance_mode: false } })).toBe('has-room');
    expect(await getCauseCode(scheduled, {})).not.toBe('has-room');
  });

  test('compare CLUSTER as text', async () => {
    const master = buildMasterResponses({ agents: [{ total, attributes: { release: 1.1 } }] });
    expect(await getCauseCode(master, { constraints: [['release', 'CLUSTER', '1.1']] })).toBe('has-room');
    expect(await getCauseCode(master, { constraints: [['release', 'CLUSTER', '1.10']] })).toBe('no-match');
  });
});

test('a volume on a MOUNT disk is pending, though it takes no scratch space', async () => {
  const snapshot = await loadWithQueue([
    buildQueueEntry({ container: { volumes: [{ persistent: { size: 5000, type: 'mount' } }] } }, 2),
  ]);
  expect(buildClusterReport({}, snapshot, { nodes: false }).pending).toEqual({ cpus: 2, mem: 2048, disk: 10_000 });
});
