import { describe, expect, test } from 'vitest';
import { createDemoClusters } from '../index.ts';

const NOW = Date.UTC(2026, 2, 3, 14);
const HOUR_MS = 3_600_000;
const RESOURCE_NAMES = ['cpus', 'mem', 'disk', 'gpus'];

const sumBy = (items, getValue) => items.reduce((total, item) => total + (getValue(item) ?? 0), 0);
const sumScalar = (entries, name) => sumBy(entries, (entry) => (entry.name === name ? entry.scalar.value : 0));
const isWithinRole = (role, ancestor) => role === ancestor || role.startsWith(`${ancestor}/`);

function createClient(options, now) {
  const [cluster] = createDemoClusters(options);
  // The first value of a repeated attribute applies, but JSON.parse would keep the last.
  return (path, service?) => JSON.parse(cluster.getResponse(path, service, now).replaceAll(',"pool":"ssd"', ''));
}

function getFreeAmount(agent, role, name) {
  const pool = role === '*' ? agent.unreserved_resources_full : (agent.reserved_resources_full[role] ?? []);
  const allocated = [...agent.used_resources_full, ...agent.offered_resources_full].filter(
    (entry) => entry.role === role,
  );
  return sumScalar(pool, name) - sumScalar(allocated, name);
}

describe.each([
  [{}, 0],
  [{}, 7],
  [{ seed: 5 }, 15],
  [{ nodes: 1 }, 3],
  [{ nodes: 37 }, 20],
  [{ nodes: 450, roles: 200, attributes: 50 }, 11],
])('%j after %i hours', (options, hours) => {
  const getJson = createClient(options, NOW + hours * HOUR_MS);
  const { slaves } = getJson('/slaves');

  test('each summary is the sum of its full list, and no reservation is overcommitted', () => {
    expect(slaves).toHaveLength(options.nodes ?? 100);
    for (const agent of slaves) {
      const reserved = Object.values(agent.reserved_resources_full).flat();
      for (const name of RESOURCE_NAMES) {
        expect(sumScalar([...agent.unreserved_resources_full, ...reserved], name)).toBe(agent.resources[name]);
        expect(sumScalar(agent.used_resources_full, name)).toBe(agent.used_resources[name]);
        expect(sumScalar(agent.offered_resources_full, name)).toBe(agent.offered_resources[name]);
        for (const role of ['*', ...Object.keys(agent.reserved_resources)]) {
          expect(getFreeAmount(agent, role, name)).toBeGreaterThanOrEqual(0);
        }
      }
    }
  });

  test('tasks and offers add up to what each agent reports', () => {
    const { frameworks } = getJson('/frameworks');
    expect(getJson('/state').frameworks).toEqual(frameworks);
    const tasks = frameworks.flatMap((framework) => framework.tasks);
    const offers = frameworks.flatMap((framework) => framework.offers);
    expect(new Set(tasks.map((task) => `${task.framework_id} ${task.id}`)).size).toBe(tasks.length);
    for (const agent of slaves) {
      const sumOnAgent = (items, name) =>
        sumBy(items, (item) => (item.slave_id === agent.id ? item.resources[name] : 0));
      for (const name of RESOURCE_NAMES) {
        expect(sumOnAgent(tasks, name)).toBe(agent.used_resources[name]);
        expect(sumOnAgent(offers, name)).toBe(agent.offered_resources[name]);
      }
    }
    expect(getJson('/metrics/snapshot')['master/tasks_running']).toBe(tasks.length);
  });

  test('roles, frameworks and metrics agree with the agents', () => {
    const used = slaves.flatMap((agent) => agent.used_resources_full);
    const reserved = slaves.flatMap((agent) => Object.values(agent.reserved_resources_full).flat());
    for (const role of getJson('/roles').roles) {
      const roleUsed = used.filter((entry) => isWithinRole(entry.allocation_info.role, role.name));
      const reservedCpus = sumScalar(
        reserved.filter((entry) => isWithinRole(entry.role, role.name)),
        'cpus',
      );
      expect(role.allocated.mem ?? 0).toBe(sumScalar(roleUsed, 'mem'));
      expect(role.reserved.cpus ?? 0).toBe(reservedCpus);
      expect(role.quota.consumed.cpus ?? 0).toBe(
        reservedCpus +
          sumScalar(
            roleUsed.filter((entry) => entry.role === '*'),
            'cpus',
          ),
      );
    }
    const metrics = getJson('/metrics/snapshot');
    expect(metrics['master/cpus_total']).toBe(sumBy(slaves, (agent) => agent.resources.cpus));
    expect(metrics['master/mem_used']).toBe(sumScalar(used, 'mem'));
    expect(sumBy(getJson('/state-summary').frameworks, (framework) => framework.used_resources.cpus)).toBe(
      sumScalar(used, 'cpus'),
    );
  });

  test('queued apps cannot be placed', () => {
    const [search, runner, crashing] = getJson('/v2/queue', 'marathon').queue;
    expect(search.app).toMatchObject({ cpus: 1, mem: 8192, role: 'web', constraints: [['pool', 'IS', 'general']] });
    const eligibleAgents = slaves.filter((agent) => agent.active && agent.attributes.pool === 'general');
    expect(
      eligibleAgents.filter(
        (agent) => getFreeAmount(agent, '*', 'cpus') >= 1 && getFreeAmount(agent, '*', 'mem') >= 8192,
      ),
    ).toEqual([]);
    const { quota } = getJson('/roles').roles.find((role) => role.name === runner.role);
    expect(quota.consumed.cpus ?? 0).toBe(quota.limit.cpus);
    expect(crashing.delay.overdue).toBe(false);
  });
});

test('for 24 hours, 100 tasks are pending with over 400 CPUs idle, and the load changes gradually', () => {
  const [cluster] = createDemoClusters();
  const used = [];
  for (let minute = 0; minute < 1440; minute += 2) {
    const metrics = JSON.parse(cluster.getResponse('/metrics/snapshot', undefined, NOW + minute * 60_000));
    expect(metrics['master/cpus_total'] - metrics['master/cpus_used']).toBeGreaterThan(400);
    expect(JSON.parse(cluster.getResponse('/v2/queue', 'marathon', NOW + minute * 60_000)).queue[0].count).toBe(100);
    used.push(metrics['master/cpus_percent']);
  }
  expect(Math.max(...used) - Math.min(...used)).toBeGreaterThan(0.1);
  expect(Math.max(...used.slice(1).map((fraction, index) => Math.abs(fraction - used[index])))).toBeLessThan(0.04);
});

test('an attribute key repeats, and a reservation has no framework', () => {
  expect(createDemoClusters()[0].getResponse('/slaves', undefined, NOW)).toContain('"pool":"general","pool":"ssd"');
  const orphanedRole = createClient({}, NOW)('/roles').roles.find((role) => role.name === 'legacy-hdfs');
  expect(orphanedRole).toMatchObject({ frameworks: [], reserved: { cpus: 32 }, allocated: {} });
});

test('generates the requested number of roles and attributes', () => {
  const getJson = createClient({ roles: 1000, attributes: 50 }, NOW);
  expect(getJson('/roles').roles).toHaveLength(1000);
  expect(Object.keys(getJson('/slaves').slaves[0].attributes)).toHaveLength(50);
});
