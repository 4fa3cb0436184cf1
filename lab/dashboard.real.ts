import { expect, onTestFinished, test } from 'vitest';
import { runVacancy, startVacancy } from '../e2e/support/server.ts';
import { expectPage, openPage } from './browser.ts';
import { DEFAULT_HADOOP_VERSION, MIN_HADOOP_VERSION } from './build.ts';
import { Cluster } from './cluster.ts';
import { buildAmounts } from './scenarios/builders.ts';
import { loadScenario } from './scenarios/index.ts';

test.for([MIN_HADOOP_VERSION, DEFAULT_HADOOP_VERSION])(
  'the dashboard follows a live ResourceManager %s',
  async (hadoopVersion) => {
    const cluster = await Cluster.start(await loadScenario('wait-partition-full'), { hadoopVersion });
    onTestFinished(() => cluster.stop());
    const vacancy = await startVacancy(['--yarn', `${cluster.url}/cluster/nodes`, '--refresh', '1s']);
    onTestFinished(async () => void (await vacancy.stop()));

    const page = await openPage(`${vacancy.url}/c/yarn/partitions`);
    const main = page.getByRole('main');
    await expectPage(main.getByRole('row').filter({ hasText: 'gpu' }).first()).toContainText('64');

    await page.goto(`${vacancy.url}/c/yarn/pending`);
    await expectPage(main.getByRole('row').filter({ hasText: 'etl' })).toContainText('21');

    await page.goto(`${vacancy.url}/c/yarn/fit?cpus=1&mem=4GiB&count=10`);
    const heading = page.getByRole('heading', { level: 1 });
    await expectPage(heading).toContainText('0 of 10');

    // Six nodes hold 24 containers, and the 21 pending ones are allocated first.
    await cluster.applyStep({ nodes: 'added', count: 6, size: buildAmounts(8, 16) });
    await expectPage(heading).toContainText('3 of 10');

    const fit = await runVacancy([
      'fit',
      '--yarn',
      cluster.url,
      '--cpus',
      '1',
      '--mem',
      '4g',
      '--count',
      '10',
      '--json',
    ]);
    expect(JSON.parse(fit.stdout)).toMatchObject({ fits: 3, fitsAtLeast: 3, bound: 'exact' });
    expect(fit.code).toBe(1);
  },
);
