import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createTemporaryDirectory, writeConfig } from '../e2e/production/temporary-files.ts';
import { runVacancy, startVacancy } from '../e2e/support/server.ts';
import { expectPage, openPage } from './browser.ts';
import { Cluster } from './cluster.ts';
import { CLIENT_PRINCIPAL, startRealm } from './kerberos.ts';
import { buildAmounts } from './scenarios/builders.ts';
import { loadScenario } from './scenarios/index.ts';
import { fetchReport, getExpectedPartitions, getReportedPartitions, runReportCommand } from './vacancy-client.ts';

const COOKIE_VALIDITY_SECONDS = 2;
let realm: Awaited<ReturnType<typeof startRealm>>;
let cluster: Cluster;

/** The default `host` matches the web server's principal, HTTP/localhost. */
function buildKerberosArgs(host = 'localhost', settings = {}) {
  const yarn = cluster.url.replace('127.0.0.1', host);
  return [
    '--config',
    writeConfig(createTemporaryDirectory(), { ...settings, clusters: [{ name: 'yarn', yarn, auth: 'kerberos' }] }),
  ];
}

const buildKeytabArgs = (host?) =>
  buildKerberosArgs(host, { kerberos: { keytab: realm.clientKeytab, principal: CLIENT_PRINCIPAL } });

async function getReportError(sourceArgs) {
  const { code, stdout } = await runVacancy(['report', ...sourceArgs, '--json'], { env: realm.env });
  const [{ total, error }] = JSON.parse(stdout).clusters;
  expect({ code, total }).toEqual({ code: 2, total: null });
  return JSON.stringify(error);
}

beforeAll(async () => {
  realm = await startRealm();
  const scenario = await loadScenario('report-labels');
  const site = {
    ...scenario.site,
    ...realm.site,
    'hadoop.http.authentication.token.validity': COOKIE_VALIDITY_SECONDS,
  };
  cluster = await Cluster.start({ ...scenario, site }, { javaFlags: realm.javaFlags });
});

afterAll(async () => {
  await cluster?.stop();
  await realm?.stop();
});

test('without credentials there are no figures, and the error names Kerberos', async () => {
  expect(await getReportError(['--yarn', cluster.url])).toMatch(/401.*kerberos/i);
});

test('a host name that is not in the service principal is named as the cause', async () => {
  expect(await getReportError(buildKeytabArgs('127.0.0.1'))).toContain(
    'use the host name that is in the service principal',
  );
});

test("the account's ticket cache is used after kinit", async () => {
  expect(await getReportError(buildKerberosArgs())).toContain('run kinit');
  await realm.runKinit();
  expect(getReportedPartitions(await runReportCommand(buildKerberosArgs(), realm.env))).toEqual(
    getExpectedPartitions(await cluster.getInternalState()),
  );
});

test("with a keytab the dashboard keeps polling after Hadoop's cookie expires", async () => {
  const vacancy = await startVacancy([...buildKeytabArgs(), '--refresh', '1s'], { env: realm.env });
  onTestFinished(async () => void (await vacancy.stop()));
  const firstReport = await fetchReport(vacancy.url);
  expect(getReportedPartitions(firstReport)).toEqual(getExpectedPartitions(await cluster.getInternalState()));

  const page = await openPage(`${vacancy.url}/c/yarn/fit?partition=gpu&cpus=1&mem=8GiB&count=100`);
  const heading = page.getByRole('heading', { level: 1 });
  await expectPage(heading).toContainText('32 of 100');

  const getElapsedSeconds = async () =>
    (Date.parse((await fetchReport(vacancy.url)).fetchedAt) - Date.parse(firstReport.fetchedAt)) / 1000;
  await expect.poll(getElapsedSeconds, { timeout: 60_000, interval: 500 }).toBeGreaterThan(3 * COOKIE_VALIDITY_SECONDS);
  await cluster.applyStep({ nodes: 'extra', count: 1, size: buildAmounts(16, 64), label: 'gpu' });
  await expectPage(heading).toContainText('40 of 100');
  expect(vacancy.output.stderr).not.toContain('401 Unauthorized');
});
