import { expect, test } from 'vitest';
import { buildMasterResponses, repeatAgent } from '../../adapters/mesos/testing/master.ts';
import { loadMesosSnapshot } from '../../adapters/mesos/testing/recorded.ts';
import { runQuery } from '../run-query.ts';

const total = { cpus: 4, mem: 8192 };
const snapshot = await loadMesosSnapshot(
  buildMasterResponses({
    agents: [...repeatAgent(2, { total, attributes: { rack: 'r1' } }), { total, attributes: { rack: 'r2' } }],
    quotas: { web: { limit: { cpus: 5 } } },
  }),
);

test.each(['tenant', 'role', 'queue'])('evaluates the typical shape for the tenant in %s', (name) => {
  const { primaryFit } = runQuery('summary', snapshot, { [name]: 'web' });
  expect(primaryFit).toMatchObject({ basis: 'typical', tenant: 'web', shape: '1 CPU and 2 GiB', fits: 5 });
});

test('keeps the commas of a filter in a watched shape', () => {
  const watch = 'name:small,cpus:2,where:rack=r2,r3,mem:1GiB;cpus:4,mem:1GiB';
  expect(runQuery('summary', snapshot, { watch }).watchedFits).toMatchObject([
    { name: 'small', fits: 2, params: { where: 'rack=r2,r3' } },
    { name: null, fits: 3 },
  ]);
});

test('names the watch parameter in its input error', () => {
  expect(() => runQuery('summary', snapshot, { watch: 'cores:2' })).toThrow(
    expect.objectContaining({ name: 'InputError', field: 'watch' }),
  );
});
