import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { runVacancy } from '../e2e/support/server.ts';
import { expectPolled, startTestReplay, startTestServer } from '../e2e/support/test-servers.ts';

const [, SCRIPT] = /```js\n(.*?)\n```/s.exec(readFileSync('docs/cli-and-api.md', 'utf8'));

test("the manual's ten-line script prints the nodes to add, and nothing for stale or unknown figures", async () => {
  expect(SCRIPT.split('\n').length).toBeLessThanOrEqual(10);
  const resourceManagers = await Promise.all(
    ['wait-partition-full', 'wait-label-full', 'wait-no-node'].map((name) => startTestReplay(`yarn/${name}`)),
  );
  const { url } = await startTestServer(
    ...resourceManagers.flatMap((resourceManager) => ['--yarn', resourceManager.url]),
    '--refresh',
    '1s',
  );
  const runScript = () =>
    promisify(execFile)(process.execPath, ['--input-type=module', '--eval', SCRIPT, 'scale.mjs', url]);

  // Pending: 21 containers of 4 GiB for nodes of 16 GiB; 7 of 4 vcores for nodes of 8; 9 of 4 GiB for a lost node of 16.
  await expectPolled(runScript).toEqual({
    stdout: 'yarn (default) 6\nyarn-2 fast 4\nyarn-3 ssd 3\n',
    stderr: 'yarn-3 fpga: unknown\n',
  });
  await resourceManagers[0].stop();
  await expectPolled(runScript).toEqual({
    stdout: 'yarn-2 fast 4\nyarn-3 ssd 3\n',
    stderr: expect.stringContaining('yarn: left alone'),
  });
});

test('the script gives no advice for the demo or a snapshot', async () => {
  const directory = mkdtempSync(join(tmpdir(), 'vacancy-example-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const snapshotPath = join(directory, 'full.json');
  await runVacancy(['capture', '--yarn', (await startTestReplay('yarn/wait-partition-full')).url, snapshotPath]);
  const { url } = await startTestServer('--demo', '--snapshot', snapshotPath);
  const args = ['--input-type=module', '--eval', SCRIPT, 'scale.mjs', url];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args);
  expect(stdout).toBe('');
  expect(stderr.match(/left alone/g)).toHaveLength(3);
});
