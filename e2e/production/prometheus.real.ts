import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findFreePort } from '../../lab/ports.ts';
import { expectPolled, startTestReplay, startTestServer, TOTAL_CPUS_BY_RECORDING } from '../support/test-servers.ts';
import { startServerProcess, startVacancyWithConfig } from './servers.ts';
import { createTemporaryDirectory, writeTextFile } from './temporary-files.ts';

function runPromtool(args: string[], input?: string) {
  const { status, stdout, stderr, error } = spawnSync('promtool', args, { input, encoding: 'utf8' });
  expect(status, `${error ?? ''}${stdout}${stderr}`).toBe(0);
}

test('promtool tests the alert rules', () => {
  runPromtool(['test', 'rules', 'deploy/alerts.test.yml']);
});

test("promtool passes the demo's metrics, which have every name that the rules use", async () => {
  const text = await (await fetch(`${(await startTestServer('--demo')).url}/metrics`)).text();
  runPromtool(['check', 'metrics'], text);
  const usedNames = new Set(readFileSync('deploy/alerts.yml', 'utf8').match(/vacancy_\w+/g));
  expect([...usedNames].filter((name) => !text.includes(`\n${name}{`))).toEqual([]);
});

test('Prometheus scrapes with the token, and drops the series of an unreachable cluster', async () => {
  const directory = createTemporaryDirectory();
  const [master, resourceManager] = [
    await startTestReplay('mesos/fragmentation'),
    await startTestReplay('yarn/labels'),
  ];
  const nameNeedingEscapes = 'a "web" \\ task';
  const vacancy = await startVacancyWithConfig(directory, {
    refresh: '500ms',
    access: { token: { file: writeTextFile(directory, 'vacancy-token', `${crypto.randomUUID()}\n`) } },
    clusters: [
      { name: 'services', mesos: master.url, shapes: [{ name: nameNeedingEscapes, cpus: 1, mem: '8GiB' }] },
      { name: 'analytics', yarn: resourceManager.url },
    ],
  });
  const exampleConfig = readFileSync('deploy/prometheus.yml', 'utf8');
  const config = exampleConfig.replace('127.0.0.1:8710', new URL(vacancy.url).host).replace('30s', '1s');
  copyFileSync('deploy/alerts.yml', join(directory, 'alerts.yml'));
  const port = await findFreePort();
  const flags = [
    `--config.file=${writeTextFile(directory, 'prometheus.yml', config)}`,
    `--storage.tsdb.path=${directory}/data`,
    `--web.listen-address=127.0.0.1:${port}`,
  ];
  await startServerProcess('prometheus', flags, port);
  const queryValues = async (query: string) => {
    const response = await fetch(`http://127.0.0.1:${port}/api/v1/query?${new URLSearchParams({ query })}`);
    return response.ok ? (await response.json()).data.result.map(({ value }) => Number(value[1])) : null;
  };

  const cpusQuery = 'vacancy_cluster_capacity{cluster="services",resource="cpus"}';
  const partitionsQuery = 'sum(vacancy_partition_capacity{cluster="analytics",resource="cpus"})';
  await expectPolled(() => queryValues(cpusQuery)).toEqual([TOTAL_CPUS_BY_RECORDING.fragmentation]);
  await expectPolled(() => queryValues(partitionsQuery)).toEqual([TOTAL_CPUS_BY_RECORDING.labels]);
  // The number of tasks that the real master launched in this recording.
  expect(await queryValues(`vacancy_shape_fits{shape=${JSON.stringify(nameNeedingEscapes)}}`)).toEqual([13]);

  await master.stop();
  await expectPolled(() => queryValues('vacancy_cluster_stale{cluster="services"}')).toEqual([1]);
  expect([await queryValues(cpusQuery), await queryValues(partitionsQuery), await queryValues('up')]).toEqual([
    [],
    [TOTAL_CPUS_BY_RECORDING.labels],
    [1],
  ]);
  await master.resume();
  await expectPolled(() => queryValues(cpusQuery)).toEqual([TOTAL_CPUS_BY_RECORDING.fragmentation]);
});
