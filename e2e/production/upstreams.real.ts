/** Schedulers behind a real TLS server, which checks the credentials itself. */
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findFreePort } from '../../lab/ports.ts';
import { runVacancy } from '../support/server.ts';
import { expectPolled, fetchClusterReport, startTestReplay, TOTAL_CPUS_BY_RECORDING } from '../support/test-servers.ts';
import { createCertificateAuthority, type KeyPair } from './certificates.ts';
import { startNginx, startVacancyWithConfig } from './servers.ts';
import { createTemporaryDirectory, writeConfig, writeTextFile } from './temporary-files.ts';

async function startGateway(directory: string, { cert, key }: KeyPair, directives: string) {
  const port = await findFreePort();
  const server = `listen 127.0.0.1:${port} ssl; ssl_certificate ${cert}; ssl_certificate_key ${key};`;
  await startNginx(directory, `server { ${server}\n${directives} }`, port);
  return port;
}

/** Runs `vacancy report`, and returns each cluster's total CPUs or its error, by name. */
async function reportCpusOrErrors(directory: string, clusters: Record<string, object>) {
  const config = writeConfig(directory, {
    clusters: Object.entries(clusters).map(([name, rest]) => ({ name, ...rest })),
  });
  const { stdout, stderr } = await runVacancy(['report', '--json', '--config', config]);
  expect(stdout, stderr).not.toBe('');
  return Object.fromEntries(JSON.parse(stdout).clusters.map(({ name, error, total }) => [name, error ?? total.cpus]));
}

test('TLS is verified unless tls.verify is false', async () => {
  const directory = createTemporaryDirectory();
  const master = await startTestReplay('mesos/reservations');
  const [trustedCa, otherCa] = [
    createCertificateAuthority(directory, 'trusted'),
    createCertificateAuthority(directory, 'other'),
  ];
  const pair = trustedCa.issueCertificate('master', { subjectAltNames: 'IP:127.0.0.1' });
  const port = await startGateway(directory, pair, `location / { proxy_pass ${master.url}; }`);
  const mesos = `https://127.0.0.1:${port}`;
  const bundle = writeTextFile(
    directory,
    'bundle.pem',
    [otherCa, trustedCa].map(({ cert }) => readFileSync(cert)).join(''),
  );
  expect(
    await reportCpusOrErrors(directory, {
      trusted: { mesos, tls: { ca: trustedCa.cert } },
      bundle: { mesos, tls: { ca: bundle } },
      unverified: { mesos, tls: { verify: false } },
      defaults: { mesos },
      'other-ca': { mesos, tls: { ca: otherCa.cert } },
      'other-name': { mesos: `https://localhost:${port}`, tls: { ca: trustedCa.cert } },
      'not-a-ca': { mesos, tls: { ca: trustedCa.key } },
    }),
  ).toEqual({
    trusted: TOTAL_CPUS_BY_RECORDING.reservations,
    bundle: TOTAL_CPUS_BY_RECORDING.reservations,
    unverified: TOTAL_CPUS_BY_RECORDING.reservations,
    defaults: expect.stringContaining('not trusted'),
    'other-ca': expect.stringContaining('not trusted'),
    'other-name': expect.stringContaining('for another name'),
    'not-a-ca': expect.stringContaining('holds no certificate in PEM form'),
  });
});

test('a client certificate is presented, and replaced without a restart', async () => {
  const directory = createTemporaryDirectory();
  const master = await startTestReplay('mesos/reservations');
  const ca = createCertificateAuthority(directory, 'ca');
  const directives = `ssl_client_certificate ${ca.cert}; ssl_verify_client on;
    location / { proxy_set_header X-Client $ssl_client_s_dn; proxy_pass ${master.url}; }`;
  const mesos = `https://127.0.0.1:${await startGateway(directory, ca.issueCertificate('master'), directives)}`;
  const [first, second] = [ca.issueCertificate('first'), ca.issueCertificate('second')];
  const encryptedPair = ca.issueCertificate('locked', { passphrase: 'open sesame' });
  const buildCluster = (tls: object) => ({ mesos, tls: { ca: ca.cert, ...tls } });
  expect(
    await reportCpusOrErrors(directory, {
      plain: buildCluster(first),
      locked: buildCluster({
        ...encryptedPair,
        passphrase: { file: writeTextFile(directory, 'passphrase', 'open sesame\n') },
      }),
      none: buildCluster({}),
      mismatched: buildCluster({ cert: first.cert, key: second.key }),
      'no-passphrase': buildCluster(encryptedPair),
      'wrong-passphrase': buildCluster({
        ...encryptedPair,
        passphrase: { file: writeTextFile(directory, 'wrong', 'barley') },
      }),
    }),
  ).toEqual({
    plain: TOTAL_CPUS_BY_RECORDING.reservations,
    locked: TOTAL_CPUS_BY_RECORDING.reservations,
    none: expect.stringContaining('HTTP 400'),
    mismatched: expect.stringContaining('name a matching pair'),
    'no-passphrase': expect.stringContaining('check tls.passphrase'),
    'wrong-passphrase': expect.stringContaining('check tls.passphrase'),
  });

  await startVacancyWithConfig(directory, { refresh: '200ms', clusters: [{ name: 'prod', ...buildCluster(first) }] });
  const getClientSubject = () => master.requests.at(-1)?.headers['x-client'];
  expect(getClientSubject()).toBe('CN=first');
  for (const part of ['cert', 'key'] as const) copyFileSync(second[part], first[part]);
  await expectPolled(getClientSubject).toBe('CN=second');
});

test('DC/OS and Knox are read under their prefixes, and no secret appears in any output', async () => {
  const directory = createTemporaryDirectory();
  const [master, resourceManager] = [await startTestReplay('mesos/reservations'), await startTestReplay('yarn/labels')];
  const marathon = await startTestReplay({ '/v2/queue': '{"queue":[]}' });
  const ca = createCertificateAuthority(directory, 'ca');
  const secrets = { dcos: 'planted.dcos.token', knox: 'planted knox password' };
  const hash = execFileSync('openssl', ['passwd', '-apr1', secrets.knox]);
  const dcosTokenCheck = `if ($http_authorization != "token=${secrets.dcos}") { return 401; }`;
  const port = await startGateway(
    directory,
    ca.issueCertificate('gateway'),
    `location /mesos/ { ${dcosTokenCheck} proxy_pass ${master.url}/; }
    location /service/marathon/ { ${dcosTokenCheck} proxy_pass ${marathon.url}/; }
    location /gateway/default/resourcemanager/v1/ {
      auth_basic knox; auth_basic_user_file ${writeTextFile(directory, 'users', `vacancy:${hash}`)};
      proxy_pass ${resourceManager.url}/ws/v1/;
    }`,
  );
  const url = `https://127.0.0.1:${port}`;
  const tls = { ca: 'ca.crt' };
  writeTextFile(directory, 'dcos-token', 'planted.but.expired');
  writeTextFile(directory, 'knox-password', secrets.knox);
  const vacancy = await startVacancyWithConfig(directory, {
    refresh: '200ms',
    'log-level': 'debug',
    clusters: [
      {
        name: 'dcos',
        mesos: `${url}/mesos`,
        marathon: `${url}/service/marathon`,
        auth: { type: 'dcos', token: { file: 'dcos-token' } },
        tls,
      },
      {
        name: 'knox',
        yarn: `${url}/gateway/default/resourcemanager`,
        auth: { type: 'basic', user: 'vacancy', password: { file: 'knox-password' } },
        tls,
      },
    ],
  });
  expect((await fetchClusterReport(vacancy, 'knox')).total?.cpus).toBe(TOTAL_CPUS_BY_RECORDING.labels);
  const unauthorizedReport = await fetchClusterReport(vacancy, 'dcos');
  expect(unauthorizedReport).toMatchObject({ total: null, error: expect.stringContaining('401') });
  writeTextFile(directory, 'dcos-token', secrets.dcos);
  await expectPolled(async () => (await fetchClusterReport(vacancy, 'dcos')).total?.cpus).toBe(
    TOTAL_CPUS_BY_RECORDING.reservations,
  );
  expect(marathon.requests).not.toEqual([]);

  const paths = ['', 'metrics', 'api/status', 'api/report', 'api/clusters/dcos/snapshot', 'api/clusters/knox/snapshot'];
  const responseBodies = await Promise.all(paths.map(async (path) => (await fetch(`${vacancy.url}/${path}`)).text()));
  const doctor = await runVacancy(['doctor', '--config', join(directory, 'vacancy.yaml')]);
  expect(doctor.code).toBe(0);
  const allOutput = JSON.stringify([unauthorizedReport, responseBodies, doctor, vacancy.output]);
  expect(allOutput).not.toMatch(new RegExp(`planted|${btoa(`vacancy:${secrets.knox}`)}`));
});
