import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { runQuery } from '../../queries/run-query.ts';
import { buildMasterResponses } from './testing/master.ts';
import { loadMesosSnapshot } from './testing/recorded.ts';

const RUN_OPTIONS = { seed: 5050, numRuns: 150 };
const RESOURCE_NAMES = ['cpus', 'mem', 'disk'];
const OWNERS = ['a', 'a/x', 'b'];
const ROLES = ['*', ...OWNERS, 'a/y', 'ab'];

const buildIntegerArbitrary = (max) => fc.integer({ min: 0, max });
const buildAmountsArbitrary = (cpus, mem, disk) =>
  fc.record({
    cpus: buildIntegerArbitrary(cpus * 4).map((quarters) => quarters / 4),
    mem: buildIntegerArbitrary(mem).map((step) => step * 16),
    disk: buildIntegerArbitrary(disk),
  });
const mapResources = (getValue) => Object.fromEntries(RESOURCE_NAMES.map((name) => [name, getValue(name)]));
const sumResources = (parts) => mapResources((name) => parts.reduce((total, part) => total + (part[name] ?? 0), 0));
const isSameOrDescendant = (role, owner) => role === owner || role.startsWith(`${owner}/`);

/** A pool, with up to half of it used and up to half offered. */
const buildPoolArbitrary = (owner) =>
  fc
    .record({
      total: buildAmountsArbitrary(8, 64, 100),
      used: buildIntegerArbitrary(2),
      offered: buildIntegerArbitrary(5),
      role: fc.constantFrom(...ROLES),
    })
    .map(({ total, used, offered, role }) => {
      const holder = !owner || isSameOrDescendant(role, owner) ? role : owner;
      const buildUsage = (quarters) => ({
        owner,
        role: holder,
        dynamic: true,
        amounts: mapResources((name) => Math.floor((total[name] * quarters) / 4)),
      });
      return { owner, total, used: buildUsage(used), offered: buildUsage(offered < 3 ? offered : 0) };
    });

const agentArbitrary = fc.record({
  pools: fc.subarray(OWNERS).chain((owners) => fc.tuple(...[undefined, ...owners].map(buildPoolArbitrary))),
  active: buildIntegerArbitrary(7).map(Boolean),
  gpus: buildIntegerArbitrary(7).map((value) => Number(value === 0)),
  rack: fc.constantFrom('r1', 'r2', 'r3'),
});

const quotaArbitrary = fc.record(
  { guarantee: buildAmountsArbitrary(30, 300, 0), limit: buildAmountsArbitrary(40, 400, 400) },
  { requiredKeys: [] },
);

const scenarioArbitrary = fc.record({
  agents: fc.array(agentArbitrary, { minLength: 1, maxLength: 7 }),
  quotas: fc.record({ a: quotaArbitrary, b: quotaArbitrary }, { requiredKeys: [] }),
  minimum: fc.constantFrom('cpus:0.01|mem:32', 'cpus:1;mem:64', 'disk:30'),
  role: fc.constantFrom(...ROLES),
  shape: buildAmountsArbitrary(3, 16, 20).filter(({ cpus, mem }) => cpus + mem > 0),
  where: fc.constantFrom('', 'rack!=r1'),
  poolOption: fc.constantFrom('', '', 'reserved-only', 'unreserved-only'),
});

const loadScenario = ({ agents, quotas, minimum }) =>
  loadMesosSnapshot(
    buildMasterResponses({
      quotas,
      flags: { min_allocatable_resources: minimum },
      agents: agents.map(({ pools: [unreserved, ...reserved], active, gpus, rack }) => ({
        total: { ...unreserved.total, gpus },
        reserved: reserved.map(({ owner, total }) => ({ owner, dynamic: true, amounts: total })),
        used: [unreserved, ...reserved].map(({ used }) => used),
        offered: [unreserved, ...reserved].map(({ offered }) => offered),
        active,
        attributes: { rack },
      })),
    }),
  );

const buildFitParams = ({ role, shape, where, poolOption }) => ({
  role,
  where,
  count: '1000',
  ...mapResources((name) => String(shape[name])),
  ...(poolOption && { [poolOption]: 'true' }),
});

const getFreeResources = ({ total, used, offered }) =>
  mapResources((name) => total[name] - used.amounts[name] - offered.amounts[name]);

/** Returns the unreserved resources that the role may still be allocated, by the allocator's definitions. */
function computeQuotaBudget({ agents, quotas, role }) {
  const pools = agents.flatMap((agent) => agent.pools);
  const getConsumedQuota = (name) =>
    sumResources(
      pools.flatMap(({ owner, total, used, offered }) =>
        owner
          ? isSameOrDescendant(owner, name)
            ? [total]
            : []
          : isSameOrDescendant(used.role, name)
            ? [used.amounts, offered.amounts]
            : [],
      ),
    );
  const getUnmetGuarantee = (name) =>
    mapResources((key) => Math.max(0, (quotas[name]?.guarantee?.[key] ?? 0) - getConsumedQuota(name)[key]));
  const available = sumResources(pools.filter(({ owner }) => !owner).map(getFreeResources));
  const required = sumResources(['a', 'b'].map(getUnmetGuarantee));
  return mapResources((key) =>
    Math.min(
      Math.max(0, (quotas[role]?.limit?.[key] ?? Number.POSITIVE_INFINITY) - getConsumedQuota(role)[key]),
      getUnmetGuarantee(role)[key] + Math.max(0, available[key] - required[key]),
    ),
  );
}

/** Starts one task at a time, always on the first agent that takes it, and on its reservations first. */
function placeTasksOneByOne(scenario, orderAgents) {
  const { agents, role, shape, where, poolOption, minimum } = scenario;
  const budget = computeQuotaBudget(scenario);
  const meetsMinimum = (offer) =>
    minimum
      .split('|')
      .some((alternative) =>
        alternative.split(';').every((pair) => offer[pair.split(':')[0]] >= Number(pair.split(':')[1])),
      );
  const candidateAgents = agents
    .filter(({ active, gpus, rack }) => active && gpus === 0 && !(where && rack === 'r1'))
    .map(({ pools }) => ({
      unreserved: getFreeResources(pools[0]),
      own: sumResources(pools.filter(({ owner }) => owner && isSameOrDescendant(role, owner)).map(getFreeResources)),
    }))
    .filter(({ unreserved, own }) =>
      meetsMinimum(mapResources((name) => own[name] + Math.min(unreserved[name], budget[name]))),
    )
    .map(({ unreserved, own }) => ({
      unreserved: poolOption === 'reserved-only' ? sumResources([]) : unreserved,
      own: poolOption === 'unreserved-only' ? sumResources([]) : own,
    }));
  const getUnreservedCost = ({ own }) => mapResources((name) => Math.max(0, shape[name] - own[name]));
  const canHost = (candidateAgent) =>
    RESOURCE_NAMES.every(
      (name) => getUnreservedCost(candidateAgent)[name] <= Math.min(candidateAgent.unreserved[name], budget[name]),
    );
  for (let taskCount = 0; ; taskCount++) {
    const candidateAgent = orderAgents(candidateAgents).find(canHost);
    if (!candidateAgent) return taskCount;
    const cost = getUnreservedCost(candidateAgent);
    for (const name of RESOURCE_NAMES) {
      candidateAgent.own[name] -= shape[name] - cost[name];
      candidateAgent.unreserved[name] -= cost[name];
      budget[name] -= cost[name];
    }
  }
}

test('the account adds up to the total, and no line is negative', async () => {
  await fc.assert(
    fc.asyncProperty(scenarioArbitrary, async (scenario) => {
      const snapshot = await loadScenario(scenario);
      const total = sumResources(scenario.agents.flatMap(({ pools }) => pools.map((pool) => pool.total)));
      const result = await runQuery('fit', snapshot, buildFitParams(scenario));
      for (const { account } of [result, runQuery('capacity', snapshot, buildFitParams(scenario))]) {
        expect(sumResources(account.map(({ amount }) => amount))).toEqual(total);
        expect(Math.min(...account.flatMap(({ amount }) => Object.values(amount)))).toBeGreaterThanOrEqual(0);
      }
      expect(sumResources([result.account.at(-1).amount])).toEqual(
        mapResources((name) => scenario.shape[name] * result.fits),
      );
    }),
    RUN_OPTIONS,
  );
});

test('fit agrees with a placer that adds one task at a time', async () => {
  let exactCount = 0;
  // A child role needs several allocation cycles to use its parent's guarantee; recordings.test.ts covers that rule.
  const scenarioWithoutInheritedGuarantee = scenarioArbitrary.filter(
    ({ role, quotas }) => !(role.includes('/') && quotas.a?.guarantee),
  );
  await fc.assert(
    fc.asyncProperty(scenarioWithoutInheritedGuarantee, async (scenario) => {
      const { fits, bound } = await runQuery('fit', await loadScenario(scenario), buildFitParams(scenario));
      const counts = [(candidateAgents) => candidateAgents, (candidateAgents) => candidateAgents.toReversed()].map(
        (orderAgents) => placeTasksOneByOne(scenario, orderAgents),
      );
      exactCount += Number(bound === 'exact' && fits > 0);
      if (bound === 'exact') expect(counts).toEqual([fits, fits]);
      else expect(Math.max(...counts)).toBeLessThanOrEqual(fits);
    }),
    { ...RUN_OPTIONS, numRuns: 400, endOnFailure: true },
  );
  expect(exactCount).toBeGreaterThan(100);
});

test('the offerable amounts of each role equal those of its account', async () => {
  await fc.assert(
    fc.asyncProperty(scenarioArbitrary, async (scenario) => {
      const snapshot = await loadScenario(scenario);
      const { tenants, totals, resourceNames } = snapshot.cluster;
      for (const { name, offerable } of [...tenants, { name: '*', offerable: totals.offerable }]) {
        expect(resourceNames.toResources(offerable)).toEqual(
          runQuery('capacity', snapshot, { tenant: name }).offerable,
        );
      }
    }),
    RUN_OPTIONS,
  );
});

test('removing an agent gives the same account as a cluster without it', async () => {
  await fc.assert(
    fc.asyncProperty(scenarioArbitrary, async (scenario) => {
      const original = await loadScenario(scenario);
      const { cluster, context } = original;
      const after = cluster.applyChange({ remove: new Set(cluster.nodes.slice(0, 1)) });
      const smaller = await loadScenario({ ...scenario, agents: scenario.agents.slice(1) });
      const getAccountAmounts = (snapshot) =>
        runQuery('capacity', snapshot, { tenant: scenario.role }).account.map(({ amount }) => sumResources([amount]));
      expect(getAccountAmounts({ ...original, cluster: after, context: context.getContextFor(after) })).toEqual(
        getAccountAmounts(smaller),
      );
    }),
    RUN_OPTIONS,
  );
});
