import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import {
  createTestSource,
  expectPolled,
  startTestReplay,
  startTestServer,
  TOTAL_CPUS_BY_RECORDING,
} from '../../e2e/support/test-servers.ts';
import { formatExposition } from './exposition.ts';
import type { Series } from './families.ts';
import { buildSeries } from './series.ts';

const DEFAULT_SERIES_LIMITS = { tenants: 200, partitions: 200 };

async function loadSeries(recording: string, { limits = DEFAULT_SERIES_LIMITS, shapes = [] } = {}) {
  const { url } = await startTestReplay(recording);
  return buildSeries(
    (await createTestSource(recording.split('/')[0], [url], { shapes }).pollForCommand()).snapshot,
    limits,
  );
}

const listValues = (series: Series[], family: string, expectedLabels = {}) =>
  series
    .filter(
      ([name, labels]) =>
        name === family && Object.entries(expectedLabels).every(([key, value]) => labels[key] === value),
    )
    .map(([, , value]) => value);

const sumValues = (values: number[]) => values.reduce((total, value) => total + value, 0);

test('gives the fit that the real master launched, and no fit series for an invalid shape', async () => {
  const shapes = [
    { name: 'web', params: { cpus: '1', mem: '8GiB' } },
    { name: 'odd', params: { cpus: '1', gpus: '0.5' } },
  ];
  const series = await loadSeries('mesos/fragmentation', { shapes });
  expect(series.filter(([name]) => /^shape_(fits|known)$/.test(name))).toEqual([
    ['shape_known', { shape: 'web' }, 1],
    ['shape_fits', { shape: 'web' }, 13],
    ['shape_known', { shape: 'odd' }, 0],
  ]);
});

test('pending demand is absent without Marathon, and so is a limit that is not set', async () => {
  const series = await loadSeries('mesos/reservations');
  expect(listValues(series, 'cluster_capacity', { resource: 'cpus', unit: 'core' })).toEqual([
    TOTAL_CPUS_BY_RECORDING.reservations,
  ]);
  expect(series.filter(([name]) => /pending|limit/.test(name))).toEqual([]);
});

test.each(['mesos/reservations', 'mesos/fragmentation', 'yarn/labels'])('the reasons add up in %s', async (name) => {
  const series = await loadSeries(name);
  const accounts = series.filter(([family, { reason }]) => family.endsWith('by_reason') && reason === 'usable');
  expect(accounts.length).toBeGreaterThan(2);
  for (const [family, { reason, tenant, ...scopeLabels }, usable] of accounts) {
    const scope = family.split('_')[0];
    const accountLabels = { ...scopeLabels, ...(tenant && { tenant }) };
    const [idle] = listValues(series, scope === 'tenant' ? 'cluster_idle' : `${scope}_idle`, scopeLabels);
    expect(sumValues(listValues(series, family, accountLabels))).toBeCloseTo(idle, 3);
    expect(listValues(series, `${scope}_offerable`, accountLabels)).toEqual([usable]);
  }
});

test('a failed endpoint is 0, and the lines that it would give have no series', async () => {
  const master = await startTestReplay('mesos/quota');
  master.setFault(500, /roles/);
  const shapes = [{ name: 'batch', params: { role: 'batch', cpus: '1', mem: '1024' } }];
  const series = buildSeries(
    (await createTestSource('mesos', [master.url], { shapes }).pollForCommand()).snapshot,
    DEFAULT_SERIES_LIMITS,
  );
  expect(listValues(series, 'cluster_endpoint_up', { endpoint: 'roles' })).toEqual([0]);
  expect(listValues(series, 'cluster_endpoint_up', { endpoint: 'slaves' })).toEqual([1]);
  expect(series.filter(([, { reason }]) => reason === 'headroom' || reason === 'limit')).toEqual([]);
  expect(listValues(series, 'shape_known')).toEqual([0]);
});

test('memory is in bytes', async () => {
  const node = { id: 'a:1', nodeHostName: 'a', state: 'RUNNING', usedMemoryMB: 1024, availMemoryMB: 3072 };
  const { url } = await startTestReplay({
    '/ws/v1/cluster/nodes': JSON.stringify({
      nodes: { node: [{ ...node, usedVirtualCores: 1, availableVirtualCores: 3, numContainers: 1 }] },
    }),
  });
  const series = buildSeries((await createTestSource('yarn', [url]).pollForCommand()).snapshot, DEFAULT_SERIES_LIMITS);
  expect(listValues(series, 'cluster_capacity', { resource: 'mem', unit: 'byte' })).toEqual([4_294_967_296]);
});

test('over the limit, keeps the most pending demand and counts the omitted rows', async () => {
  const allSeries = await loadSeries('yarn/labels');
  const limitedSeries = await loadSeries('yarn/labels', { limits: { tenants: 0, partitions: 1 } });
  const listPendingValues = (series: Series[]) => listValues(series, 'partition_pending', { resource: 'mem' });
  expect(listPendingValues(limitedSeries)).toEqual([Math.max(...listPendingValues(allSeries))]);
  expect(listValues(limitedSeries, 'cluster_omitted', { kind: 'partition' })).toEqual([
    listPendingValues(allSeries).length - 1,
  ]);
  expect(limitedSeries.filter(([name]) => name.startsWith('tenant_'))).toEqual([]);
});

test('escapes a label value', async () => {
  const pollStats = { succeeded: 1, failed: 0, lastMs: 1 };
  const series: Series[] = [['shape_fits', { shape: 'a"} 1\nup{b="\\' }, 2]];
  const text = await formatExposition([
    { name: 'c', kind: 'yarn', origin: 'live', version: null, capturedAt: 0, pollStats, series },
  ]);
  expect(text).toContain('\nvacancy_shape_fits{cluster="c",shape="a\\"} 1\\nup{b=\\"\\\\"} 2\n');
});

test('a stale cluster is flagged and has no figures, while the other cluster keeps its figures', async () => {
  const [master, resourceManager] = [await startTestReplay('mesos/reservations'), await startTestReplay('yarn/labels')];
  const directory = mkdtempSync(join(tmpdir(), 'vacancy-metrics-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const clusters = `[{name: a, mesos: "${master.url}"}, {name: b, yarn: "${resourceManager.url}"}]`;
  writeFileSync(join(directory, 'vacancy.yaml'), `version: 1\nbase-path: ops\nrefresh: 300ms\nclusters: ${clusters}`);
  const { url } = await startTestServer('--config', join(directory, 'vacancy.yaml'));
  const fetchMetrics = async () => (await fetch(`${url}/metrics`)).text();
  const formatCapacityLine = (name: string, cpus: number) =>
    `\nvacancy_cluster_capacity{cluster="${name}",resource="cpus",unit="core"} ${cpus}\n`;
  await expectPolled(fetchMetrics).toContain(formatCapacityLine('a', TOTAL_CPUS_BY_RECORDING.reservations));

  master.setFault(500);
  await expectPolled(fetchMetrics).toContain('vacancy_cluster_stale{cluster="a"} 1');
  await expectPolled(fetchMetrics).toContain(formatCapacityLine('b', TOTAL_CPUS_BY_RECORDING.labels));
  expect(new Set((await fetchMetrics()).match(/\w+(?=\{cluster="a")/g))).toEqual(
    new Set(
      ['info', 'stale', 'read_timestamp_seconds', 'read_duration_seconds', 'reads_total'].map(
        (name) => `vacancy_cluster_${name}`,
      ),
    ),
  );
});
