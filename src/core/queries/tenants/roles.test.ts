import { expect, test } from 'vitest';
import { buildMasterResponses } from '../../adapters/mesos/testing/master.ts';
import { loadMesosSnapshot } from '../../adapters/mesos/testing/recorded.ts';
import { runQuery } from '../run-query.ts';
import { getCells } from '../table/testing/cells.ts';

const total = { cpus: 8, mem: 8192 };
const responses = buildMasterResponses({
  agents: [
    { total, attributes: { rack: 'r1' }, used: [{ role: 'web', amounts: { cpus: 2, mem: 1024 } }] },
    { total, attributes: { rack: 'r2' } },
  ],
  frameworks: { marathon: 'web' },
});

test("a filter narrows a role's allocation to the matching agents", async () => {
  const snapshot = await loadMesosSnapshot(responses);
  const getAllocatedCpus = (where) => getCells('tenantTable', snapshot, { where }, 'allocated.cpus').web;
  expect(['rack=r1', 'rack=r2'].map(getAllocatedCpus)).toEqual([[2], [0]]);
});

test('without /roles, the allocation that agents report is known and the role count is not', async () => {
  const snapshot = await loadMesosSnapshot(responses, undefined, ['roles']);
  expect(runQuery('tenantOverview', snapshot, {})).toMatchObject({
    tenantCount: null,
    ownerCount: 1,
    owned: { cpus: 2, mem: 1024 },
  });
});

test("without Marathon's queue, pending demand is unknown", async () => {
  const snapshot = await loadMesosSnapshot(responses);
  expect(runQuery('tenantOverview', snapshot, {}).pendingTenantCount).toBeNull();
  expect(getCells('tenantTable', snapshot, {}, 'pending.cpus').web).toEqual([null]);
  expect(runQuery('pendingTable', snapshot, {})).toMatchObject({ total: null, emptyText: 'Pending demand is unknown' });
});
