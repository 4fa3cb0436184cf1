import { expect, onTestFinished, test } from 'vitest';
import { startVacancy } from '../e2e/support/server.ts';
import { expectPage, openPage } from './browser.ts';
import { findReplicaPorts, startReplica, startZooKeeper } from './high-availability.ts';
import { buildAmounts, buildApplication, SINGLE_QUEUE } from './scenarios/builders.ts';
import { loadScenario } from './scenarios/index.ts';
import { runReportCommand } from './vacancy-client.ts';

async function waitUntilActive({ url }) {
  const fetchHaState = async () => (await (await fetch(`${url}/ws/v1/cluster/info`)).json()).clusterInfo.haState;
  await expect.poll(fetchHaState, { timeout: 60_000 }).toBe('ACTIVE');
}

/** Starts an active ResourceManager that runs `scenario`, and a standby, which yarn-site.xml lists first. */
async function startReplicaPair(scenario) {
  const zooKeeper = await startZooKeeper();
  onTestFinished(() => zooKeeper.stop());
  const ports = [await findReplicaPorts(), await findReplicaPorts()];
  const first = await startReplica(scenario, ports, ports[1], zooKeeper);
  onTestFinished(() => first.stop());
  await waitUntilActive(first);
  await first.applyScenario();
  const second = await startReplica(scenario, ports, ports[0], zooKeeper);
  onTestFinished(() => second.stop());
  return [first, second];
}

test('an open page follows a failover between two ResourceManagers', async () => {
  const [first, second] = await startReplicaPair(await loadScenario('report-labels'));
  expect((await runReportCommand(['--hadoop-conf', second.configDirectory])).total).toEqual(buildAmounts(96, 288));

  const vacancy = await startVacancy(['--yarn', `${second.url},${first.url}`, '--refresh', '1s']);
  onTestFinished(async () => void (await vacancy.stop()));
  const page = await openPage(`${vacancy.url}/c/yarn/fit?partition=gpu&cpus=1&mem=8GiB&count=100`);
  const heading = page.getByRole('heading', { level: 1 });
  const staleBanner = page.getByText('These figures are stale');
  await expectPage(heading).toContainText('32 of 100');
  let loadCount = 0;
  page.on('load', () => loadCount++);

  await first.stop();
  await expectPage(staleBanner).toBeVisible();
  expect(await heading.textContent()).toContain('32 of 100');

  // The nodes register with the new leader, and one more joins, so that its result differs from the old leader's.
  await waitUntilActive(second);
  await second.applyScenario();
  await second.applyStep({ nodes: 'extra', count: 1, size: buildAmounts(16, 64), label: 'gpu' });
  await expectPage(heading).toContainText('40 of 100');
  await expectPage(staleBanner).toBeHidden();
  expect(loadCount).toBe(0);
});

test('a one-shot report gives no node advice while 2 of 20 nodes have registered after a failover', async () => {
  const nodeGroup = { nodes: 'node', count: 20, size: buildAmounts(8, 16) };
  const buildStep = (app) => buildApplication(app, 'root.default', 'ana', 30, buildAmounts(1, 4));
  const [first, second] = await startReplicaPair({
    name: 'failover-with-recovery',
    about: 'A cluster with room to spare, whose applications are recovered after a failover.',
    scheduler: 'capacity',
    site: {
      'yarn.resourcemanager.recovery.enabled': true,
      'yarn.resourcemanager.store.class': 'org.apache.hadoop.yarn.server.resourcemanager.recovery.ZKRMStateStore',
      'yarn.resourcemanager.work-preserving-recovery.scheduling-wait-ms': 0,
    },
    capacity: SINGLE_QUEUE,
    steps: [nodeGroup, buildStep('before-failover')],
  });
  const runReport = () => runReportCommand(['--yarn', `${first.url},${second.url}`]);
  expect((await runReport()).partitions).toMatchObject([{ nodes: 20, pending: { mem: 0 } }]);

  await first.stop();
  await waitUntilActive(second);
  await second.applyStep({ ...nodeGroup, count: 2 });
  await second.applyStep(buildStep('after-failover'));

  // Two nodes of 16 GiB hold the ApplicationMaster and 7 of the 30 containers.
  const { partitions, notes } = await runReport();
  expect(partitions).toMatchObject([
    { nodes: 2, pending: { mem: 23 * 4096 }, nodesToAdd: null, nodesForRoom: null, nodesToLiftLimits: null },
  ]);
  expect(notes.map(({ kind }) => kind)).toContain('settling');
});
