import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startVacancy } from '../e2e/support/server.ts';
import { expectPage, openPage } from './browser.ts';
import type { Cluster } from './cluster.ts';
import { formatPartitionName, startManyPartitions } from './many-partitions.ts';
import { getExpectedPartitions, getReportedPartitions, runReportCommand } from './vacancy-client.ts';

const NODE_COUNT = 10_000;
const measurements = {};
let cluster: Cluster;
let expectedPartitions: object;

async function measureDuration(name, action) {
  const startMs = performance.now();
  const result = await action();
  measurements[name] = { seconds: Number(((performance.now() - startMs) / 1000).toFixed(2)) };
  return result;
}

beforeAll(async () => {
  cluster = await measureDuration('set-up', () => startManyPartitions(NODE_COUNT));
  expectedPartitions = getExpectedPartitions(await cluster.getInternalState());
  expect(Object.keys(expectedPartitions)).toHaveLength(NODE_COUNT);
  for (const endpoint of ['nodes', 'scheduler', 'get-node-labels', 'metrics', 'apps?states=ACCEPTED,RUNNING']) {
    const fetchBody = async () => (await fetch(`${cluster.url}/ws/v1/cluster/${endpoint}`)).arrayBuffer();
    // Warm-up: the first response includes the time to load the server's classes.
    await fetchBody();
    const { byteLength } = await measureDuration(endpoint, fetchBody);
    measurements[endpoint].megabytes = Number((byteLength / 1e6).toFixed(3));
  }
});

afterAll(async () => {
  console.table(measurements);
  await cluster?.stop();
});

test("every partition in the report equals the scheduler's internal state", async () => {
  const report = await measureDuration('vacancy report', () => runReportCommand(['--yarn', cluster.url]));
  expect(getReportedPartitions(report)).toEqual(expectedPartitions);
  // Ten partitions have a node of 16 GiB and request 7 containers of 4 GiB.
  const partitionsNeedingNodes = report.partitions.filter(({ nodesToAdd }) => nodesToAdd !== 0);
  expect(partitionsNeedingNodes.map(({ name, nodesToAdd }) => [name, nodesToAdd]).sort()).toEqual(
    Array.from({ length: 10 }, (_, index) => [formatPartitionName(index * 1000), 1]),
  );
});

test('with /scheduler over the size limit the partitions are still right, and pending is right or unknown', async () => {
  const report = await measureDuration('vacancy report, no /scheduler', () =>
    runReportCommand(['--yarn', cluster.url, '--max-answer', '32MiB']),
  );
  const actual = getReportedPartitions(report);
  const expected = Object.entries(expectedPartitions).map(([name, fields]) => [
    name,
    actual[name]?.pending === null ? { ...fields, pending: null } : fields,
  ]);
  expect(actual).toEqual(Object.fromEntries(expected));
  expect(report.notes.map(({ message }) => message).join('\n')).toContain('scheduler');
});

test('the partition view counts all partitions, and its search finds the last one', async () => {
  const vacancy = await measureDuration('server startup', () =>
    startVacancy(['--yarn', cluster.url, '--refresh', '1h']),
  );
  onTestFinished(async () => void (await vacancy.stop()));
  const page = await openPage('about:blank');
  const main = page.getByRole('main');
  await measureDuration('partition view', async () => {
    await page.goto(`${vacancy.url}/c/yarn/partitions`);
    await expectPage(
      main
        .getByRole('row')
        .filter({ hasText: /p\d{5}/ })
        .first(),
    ).toBeVisible();
  });
  await expectPage(main).toContainText(/10,00[01] partitions/);
  await measureDuration('search', async () => {
    await main
      .getByRole('textbox', { name: 'Find' })
      .first()
      .fill(formatPartitionName(NODE_COUNT - 1));
    await expectPage(
      main
        .getByRole('row')
        .filter({ hasText: formatPartitionName(NODE_COUNT - 1) })
        .first(),
    ).toContainText('64');
  });
});
