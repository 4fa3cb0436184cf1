import { expect, test } from 'vitest';
import { loadMesosSnapshot } from '../testing/recorded.ts';
import { scrubAgents, scrubFlags } from './scrub.ts';

const createReservedCpus = (cpus, key, value) => ({
  name: 'cpus',
  scalar: { value: cpus },
  reservations: [{ type: 'DYNAMIC', role: 'db', principal: 'ops', labels: { labels: [{ key, value }] } }],
});

const scrubAgent = (agent) => JSON.parse(scrubAgents(JSON.stringify({ slaves: [agent] }))).slaves[0];

test('reservations that differ only in a label value stay distinct, each with its own allocation', async () => {
  const agent = {
    id: 'S1',
    resources: { cpus: 5 },
    used_resources: { cpus: 1 },
    reserved_resources_full: { db: [createReservedCpus(2, 'dsn', 'first'), createReservedCpus(3, 'dsn', 'second')] },
    used_resources_full: [createReservedCpus(1, 'dsn', 'second')],
  };
  const { cluster } = await loadMesosSnapshot({ slaves: { slaves: [agent] } });
  const { reservedResources } = cluster.getNodeDetails(cluster.nodes[0]);
  expect(
    reservedResources.map(({ total, idle, details }) => [total[0], idle[0], ...details.map(({ value }) => value)]),
  ).toEqual([
    [2000, 2000, 'dynamic', 'ops', 'dsn=(hidden 1)'],
    [3000, 2000, 'dynamic', 'ops', 'dsn=(hidden 2)'],
  ]);
});

test('keeps the id of the Marathon task that a reservation belongs to', () => {
  const agent = { used_resources_full: [createReservedCpus(1, 'marathon_task_id', 'db.instance-1')] };
  expect(scrubAgent(agent)).toEqual(agent);
});

test('keeps any role, resource and attribute name', () => {
  const agent = JSON.parse(`{
    "attributes": { "__proto__": "a", "labels": 1 },
    "resources": { "cpus": 1, "example.com/fpga": 2, "vlans": "[1-4, 7-7]", "devices": "{sda, sdb}" },
    "reserved_resources": { "__proto__": { "constructor": 1 }, "eng/web": { "ports": "[80-80]" } }
  }`);
  expect(JSON.stringify(scrubAgent(agent))).toBe(JSON.stringify(agent));
});

test('keeps every value of a repeated attribute, also when it is applied twice', async () => {
  const body = '{"slaves":[{"resources":{},"used_resources":{},"attributes":{"pool":"a","pool":"b","pool":"c"}}]}';
  const { cluster } = await loadMesosSnapshot({ slaves: scrubAgents(body) });
  expect(cluster.nodes[0].attributes.get('pool')).toEqual(['a', 'b', 'c']);
});

test.each([{ cpus: '4' }, { mem: { value: 4 } }, 'none'])('the allocation %j is an error, not zero', async (used) => {
  const slaves = { slaves: [{ resources: { cpus: 4 }, used_resources: used }] };
  await expect(loadMesosSnapshot({ slaves })).rejects.toMatchObject({ name: 'ResponseError' });
});

test.each([
  ['local', 'local'],
  ['com_example_Authorizer', 'custom'],
])('reduces the authorizer %s to %s', (authorizers, expected) => {
  expect(JSON.parse(scrubFlags(JSON.stringify({ flags: { authorizers } }))).flags.authorizers).toBe(expected);
});

test('filters the JSON inside the domain flag', () => {
  const domain = { fault_domain: { region: { name: 'west' } } };
  const body = JSON.stringify({ flags: { domain: JSON.stringify({ ...domain, note: 'hunter2' }) } });
  expect(JSON.parse(JSON.parse(scrubFlags(body)).flags.domain)).toEqual(domain);
});
