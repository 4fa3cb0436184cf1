/** The expected values are computed by hand from the allocator of each release. */
import { expect, test } from 'vitest';
import { runQuery } from '../../queries/run-query.ts';
import { buildMasterResponses } from './testing/master.ts';
import { loadMesosSnapshot } from './testing/recorded.ts';

const total = { cpus: 16, mem: 65536, disk: 101_000 };
const listNoteKinds = ({ notes }) => notes.map(({ kind }) => kind);

function loadWithOldQuota(version, guarantee, used) {
  const master = buildMasterResponses({ agents: [{ total, used: [{ role: 'db', amounts: used }] }] });
  return loadMesosSnapshot({
    ...master,
    roles: { roles: [{ name: 'db', quota: { guarantee } }] },
    version: { version },
  });
}

test('before 1.9 a role that has met its guarantee is offered nothing, even of other resources', async () => {
  const params = { role: 'db', mem: '1GiB' };
  const guarantee = { cpus: 4, mem: 0, disk: 0 };
  const metResult = await runQuery('fit', await loadWithOldQuota('1.8.0', guarantee, { cpus: 4, mem: 1024 }), params);
  expect(metResult).toMatchObject({ fits: 0, offerable: { cpus: 0, mem: 0 } });
  const unmetResult = await runQuery('fit', await loadWithOldQuota('1.8.0', guarantee, { cpus: 3, mem: 1024 }), params);
  expect(unmetResult).toMatchObject({ fits: 63, bound: 'exact' });
});

test('before 1.5 a task above the quota is not rejected, since whole agents are offered', async () => {
  const evaluateOnVersion = async (version) =>
    runQuery('fit', await loadWithOldQuota(version, { cpus: 4 }, {}), { role: 'db', cpus: '8' });
  expect((await evaluateOnVersion('1.5.0')).outlook).toBe('never');
  expect((await evaluateOnVersion('1.4.1')).outlook).toBe('uncertain');
  expect(listNoteKinds(await evaluateOnVersion('1.4.1'))).toContain('coarse-quota');
});

test('before 1.4 disk may be a MOUNT disk, so a count that needs it is an upper bound', async () => {
  const master = buildMasterResponses({ agents: [{ total }] });
  delete master.slaves.slaves[0].unreserved_resources_full;
  const snapshot = await loadMesosSnapshot(master);
  expect(await runQuery('fit', snapshot, { disk: '10000' })).toMatchObject({ fits: 10, bound: 'upTo' });
  expect(await runQuery('fit', snapshot, { cpus: '1' })).toMatchObject({ fits: 16, bound: 'exact' });
});

test.each([
  [{ hostname: 'AGENT-1', ip: '10.0.0.1' }, true],
  [{ ip: '10.0.0.1' }, true],
  [{ hostname: 'agent-1', ip: '10.0.0.2' }, false],
])('a window for %j applies to the agent: %s', async (id, isExpected) => {
  const master = buildMasterResponses({ agents: [{ total }] });
  master.slaves.slaves[0].pid = 'slave(1)@10.0.0.1:5051';
  const { cluster } = await loadMesosSnapshot({ ...master, 'maintenance-status': { draining_machines: [{ id }] } });
  expect(cluster.nodes[0].maintenance).toBe(isExpected);
});
