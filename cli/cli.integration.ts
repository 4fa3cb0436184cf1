import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type ReplayServer, startReplayServer } from '../e2e/support/replay.ts';
import { runVacancy } from '../e2e/support/server.ts';
import { startTestReplay, startTestServer, TOTAL_CPUS_BY_RECORDING } from '../e2e/support/test-servers.ts';
import { loadResponses } from '../src/core/adapters/testing/load-responses.ts';
import { fitSchema, reportSchema } from '../src/core/api/schemas.ts';

const directory = mkdtempSync(join(tmpdir(), 'vacancy-'));
const SHAPE_FLAGS = ['--cpus', '1', '--mem', '8GiB'];
let master: ReplayServer;
let resourceManager: ReplayServer;

beforeAll(async () => {
  [master, resourceManager] = await Promise.all([
    startReplayServer('mesos/fragmentation'),
    startReplayServer('yarn/labels'),
  ]);
});
afterAll(async () => {
  await Promise.all([master.stop(), resourceManager.stop()]);
  rmSync(directory, { recursive: true });
});

const runCommand = (...args: string[]) => runVacancy(args);
const fetchClusterReports = async (...args: string[]) =>
  JSON.parse((await runCommand('report', '--json', ...args)).stdout).clusters;

describe('report', () => {
  test('names clusters by their flags, and accepts pasted addresses', async () => {
    const sources = [
      '--mesos',
      `${new URL(master.url).host}/#/agents`,
      '--yarn',
      `${resourceManager.url}/cluster/nodes`,
      `--mesos=${master.url}/`,
    ];
    const { code, stdout, stderr } = await runCommand('report', '--json', ...sources);
    expect([code, stderr]).toEqual([0, '']);
    expect(
      reportSchema.parse(JSON.parse(stdout)).clusters.map(({ name, total, nodes }) => [name, total.cpus, nodes.length]),
    ).toEqual([
      ['mesos', TOTAL_CPUS_BY_RECORDING.fragmentation, 36],
      ['yarn', TOTAL_CPUS_BY_RECORDING.labels, 6],
      ['mesos-2', TOTAL_CPUS_BY_RECORDING.fragmentation, 36],
    ]);
  });

  test('prints tables', async () => {
    const { stdout } = await runCommand('report', '--mesos', master.url, '--yarn', resourceManager.url);
    expect(stdout).toMatch(/^Total +752 +2,880 GiB/m);
    expect(stdout).toMatch(/^gpu +2 +32 \/ 128 GiB/m);
    expect(stdout).not.toMatch(/NaN|undefined|null/);
  });

  test('still prints the other clusters when one does not respond, and exits 2', async () => {
    const stoppedServer = await startTestReplay({});
    await stoppedServer.stop();
    const { code, stdout, stderr } = await runCommand(
      'report',
      '--json',
      '--mesos',
      stoppedServer.url,
      '--yarn',
      resourceManager.url,
    );
    expect(code).toBe(2);
    expect(stderr).toMatch(/^vacancy: Cluster mesos: GET \S*\/slaves at .* refused[^\n]*\n$/);
    expect(JSON.parse(stdout).clusters).toMatchObject([{ total: null, error: expect.any(String) }, { error: null }]);
  });

  test('gives each --marathon to the --mesos before it', async () => {
    const marathon = await startTestReplay({ '/v2/queue': '{"queue":[]}' });
    const clusters = await fetchClusterReports(
      '--mesos',
      master.url,
      '--mesos',
      master.url,
      '--marathon',
      marathon.url,
    );
    expect(clusters.map(({ pending }) => pending)).toEqual([null, { cpus: 0, mem: 0 }]);
  });

  test('finds a pair of ResourceManagers in --hadoop-conf', async () => {
    const standby = await startTestReplay((path) => ({
      status: 307,
      headers: { location: resourceManager.url + path },
    }));
    const properties = {
      'ha.enabled': true,
      'ha.rm-ids': 'a,b',
      'webapp.address.a': new URL(standby.url).host,
      'webapp.address.b': new URL(resourceManager.url).host,
    };
    const xml = Object.entries(properties).map(
      ([key, value]) => `<property><name>yarn.resourcemanager.${key}</name><value>${value}</value></property>`,
    );
    writeFileSync(join(directory, 'yarn-site.xml'), `\ufeff<configuration>${xml.join('\r\n')}</configuration>`);
    expect(await fetchClusterReports('--hadoop-conf', directory)).toMatchObject([
      { name: 'yarn', total: { cpus: TOTAL_CPUS_BY_RECORDING.labels } },
    ]);
  });

  test("escapes a cluster's control characters in the output", async () => {
    const replay = await startTestReplay({
      ...loadResponses('mesos/quota'),
      '/version': '{"version":"1\\u001b[2J\\u009b\\nTotal 0"}',
    });
    for (const command of [['report'], ['report', '--json'], ['doctor']]) {
      const { stdout } = await runCommand(...command, '--mesos', replay.url);
      expect(stdout).toContain('\\u001b[2J\\u009b');
      expect(stdout).not.toMatch(/[^\P{Cc}\n]|^Total 0/mu);
    }
  });

  test('writes all output to a slow pipe, and no error to a closed one', async () => {
    const runWithReader = (reader: string) =>
      promisify(execFile)(
        'sh',
        ['-c', `"$0" dist/node/vacancy.js report --json --demo-nodes 2000 | (${reader})`, process.execPath],
        { maxBuffer: 2 ** 26 },
      );
    await runCommand('--version');
    const { stdout } = await runWithReader('sleep 2; cat');
    expect(stdout.length).toBeGreaterThan(2 ** 18);
    expect(JSON.parse(stdout).clusters).toHaveLength(2);
    expect(await runWithReader('head -c 1')).toEqual({ stdout: '{', stderr: '' });
  });
});

describe('fit', () => {
  // The real master launched 13.
  test.each([
    ['13', 0],
    ['14', 1],
  ])('of %s tasks exits %i', async (count, exitCode) => {
    const { code, stdout, stderr } = await runCommand(
      'fit',
      '--mesos',
      master.url,
      ...SHAPE_FLAGS,
      '--count',
      count,
      '--json',
    );
    expect([code, stderr]).toEqual([exitCode, '']);
    expect(fitSchema.parse(JSON.parse(stdout))).toMatchObject({ asked: Number(count), fits: 13 });
  });

  test('exits 2 and still prints the bounds where /roles fails', async () => {
    const { url } = await startTestReplay({ ...loadResponses('mesos/quota'), '/roles': { status: 500 } });
    const request = ['--role', 'batch', '--cpus', '1', '--mem', '1024', '--count', '20', '--json'];
    const { code, stdout } = await runCommand('fit', '--mesos', url, ...request);
    expect(code).toBe(2);
    expect(fitSchema.parse(JSON.parse(stdout))).toMatchObject({ fitsAtLeast: 0, outlook: 'uncertain' });
  });

  test('exits 1 where the removal of nodes is unsafe, though the task fits', async () => {
    const request = ['--cpus', '0.1', '--mem', '32', '--without', 'rack=r3'];
    expect((await runCommand('fit', '--mesos', master.url, ...request)).code).toBe(1);
  });

  test('prints the headline first, and takes a filter', async () => {
    const { stdout } = await runCommand(
      'fit',
      '--mesos',
      master.url,
      '--role',
      'web',
      ...SHAPE_FLAGS,
      '--count',
      '100',
      '--where',
      'zone=c',
      '--gpu-capable',
    );
    expect(stdout).toMatch(/^8 of 100 tasks fit/);
  });
});

describe('capture', () => {
  test.each(['saved.json', 'saved.json.gz'])('to %s opens with the same figures and tasks', async (name) => {
    const file = join(directory, name);
    expect(await runCommand('capture', '--mesos', master.url, file)).toMatchObject({ code: 0, stdout: '' });
    const [[live], [saved]] = [
      await fetchClusterReports('--mesos', master.url),
      await fetchClusterReports('--snapshot', file),
    ];
    expect(saved).toEqual({ ...live, name: 'snapshot', snapshot: true, fetchedAt: expect.any(String) });

    const { url } = await startTestServer('--snapshot', file, '--refresh', '100ms');
    const listTaskIds = ({ frameworks }) => frameworks.flatMap(({ tasks }) => tasks.map(({ id }) => id));
    const runningTaskIds = listTaskIds(await (await fetch(`${master.url}/frameworks`)).json());
    expect(runningTaskIds.length).toBeGreaterThan(0);
    expect(listTaskIds(await (await fetch(`${url}/api/clusters/snapshot/details/frameworks`)).json())).toEqual(
      runningTaskIds,
    );
    expect(await (await fetch(`${url}/api/clusters/snapshot/fit?cpus=1&mem=8g`)).json()).toMatchObject({
      fits: 13,
      fetchedAt: saved.fetchedAt,
    });
  });

  test('of the demo is still labelled a demo', async () => {
    const file = join(directory, 'demo.json');
    const [{ name }] = await fetchClusterReports('--demo');
    await runCommand('capture', '--demo', '--cluster', name, file);
    expect(await fetchClusterReports('--snapshot', file)).toMatchObject([{ demo: true }]);
  });

  test('that fails leaves an earlier file as it was', async () => {
    const file = join(directory, 'earlier.json');
    writeFileSync(file, 'earlier');
    expect((await runCommand('capture', '--mesos', (await startTestReplay({})).url, file)).code).toBe(2);
    expect(readFileSync(file, 'utf8')).toBe('earlier');
    expect(readdirSync(directory).join()).not.toContain('partial');
  });
});

test('doctor lists each endpoint with its status and the impact of a failure', async () => {
  const restrictedMaster = await startTestReplay({ ...loadResponses('mesos/quota'), '/flags': { status: 403 } });
  const stoppedServer = await startTestReplay({});
  await stoppedServer.stop();
  const { code, stdout } = await runCommand('doctor', '--mesos', `${restrictedMaster.url},${stoppedServer.url}`);
  expect(code).toBe(0);
  expect(stdout).toMatch(/\/slaves +ok/);
  expect(stdout).toMatch(/\/flags +denied +HTTP 403.*Without it, \w+/);
  expect(stdout).toMatch(/marathon \/v2\/queue +not configured +Without it/);
  expect(stdout).toContain(`${stoppedServer.url}: the connection was refused`);
  expect((await runCommand('doctor', '--mesos', stoppedServer.url)).code).toBe(2);
});

test.each([
  ['report', /Name a source/],
  ['fit --cpus 1', /Name a source/],
  ['doctor', /Name a source/],
  ['reprot --demo', /neither a command/],
  ['report --demo --jsno', /unknown option '--jsno'/],
  ['report --mesos --json', /--mesos needs a value/],
  ['report --marathon MASTER', /needs a --mesos/],
  ['report --demo --cluster prod', /no cluster "prod"/],
  ['report --demo-nodes 1e9', /--demo-nodes/],
  ['report --snapshot absent.json', /Cannot read absent.json: there is no such file/],
  ['report --snapshot package.json', /package.json: The file is neither a snapshot/],
  ['report --hadoop-conf docs', /no yarn-site.xml/],
  ['serve --snapshot absent.json --listen 0', /Cannot read absent.json/],
  ['serve --refresh 0', /--refresh/],
  ['fit --demo --cpus 1', /choose one with --cluster/],
  ['fit --mesos MASTER', /\w+/],
  ['fit --mesos MASTER --cpus 1 --cpus 2', /only once/],
  ['fit --mesos MASTER --mem lots', /cannot read "lots"/],
  ['fit --yarn MANAGER --queue nowhere --mem 1g', /nowhere/],
  ['capture --mesos MASTER', /missing required argument/],
  ['capture --mesos MASTER absent/file.json', /Cannot write absent\/file.json/],
])('"%s" exits 2 with a message and no stack trace', async (commandLine, message) => {
  const { code, stdout, stderr } = await runCommand(
    ...commandLine.replace('MASTER', master.url).replace('MANAGER', resourceManager.url).split(' '),
  );
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at |Something went wrong/m);
});

test.each(['--help', '--version', 'fit --help'])('%s exits 0', async (commandLine) => {
  expect(await runCommand(...commandLine.split(' '))).toMatchObject({
    code: 0,
    stderr: '',
    stdout: expect.stringMatching(/\w/),
  });
});
