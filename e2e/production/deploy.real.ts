/** Tests of the deployment files that need neither a Docker engine nor a running systemd. */
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runVacancy, startVacancy } from '../support/server.ts';
import { startTestReplay } from '../support/test-servers.ts';
import { createTemporaryDirectory, writeConfig } from './temporary-files.ts';

test('the files that the Dockerfile copies serve the dashboard and load Kerberos, without any other file', async () => {
  await runVacancy(['--version']);
  const directory = createTemporaryDirectory();
  for (const [, line] of readFileSync('deploy/Dockerfile', 'utf8').matchAll(/^COPY --from=build (.*)$/gm)) {
    const sources = line.replaceAll('/src/', '').split(' ');
    const target = sources.pop() as string;
    for (const source of sources) {
      cpSync(source, join(directory, target, target.endsWith('/') ? basename(source) : ''), { recursive: true });
    }
  }
  const resourceManager = await startTestReplay('yarn/labels');
  const config = writeConfig(directory, { clusters: [{ name: 'prod', yarn: resourceManager.url, auth: 'kerberos' }] });
  // With no realm and no ticket, the library returns an error without contacting a KDC.
  const env = { KRB5_CONFIG: '/dev/null', KRB5CCNAME: 'MEMORY:empty', KRB5_CLIENT_KTNAME: join(directory, 'absent') };
  const vacancy = await startVacancy(['--config', config], { command: join(directory, 'dist/node/vacancy.js'), env });
  onTestFinished(async () => void (await vacancy.stop()));
  expect(await (await fetch(`${vacancy.url}/`)).text()).toContain('Kerberos gave no ticket for HTTP@127.0.0.1');
});

test('systemd accepts the unit', () => {
  const { status, stderr } = spawnSync('systemd-analyze', ['verify', 'deploy/vacancy.service'], { encoding: 'utf8' });
  expect([status, stderr.match(/vacancy\.service.*/g)]).toEqual([0, null]);
});
