import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/model/errors.ts';
import { loadConfig } from './load.ts';
import { buildConfigJsonSchema } from './schema.ts';

const VERSION_1_PATH = 'fixtures/config/version-1.yaml';
const VERSION_1_OTHER_KEYS_PATH = 'fixtures/config/version-1-other-keys.yaml';
const directory = mkdtempSync(join(tmpdir(), 'vacancy-config-'));
const file = join(directory, 'vacancy.yaml');
afterAll(() => rmSync(directory, { recursive: true }));

const readHadoopConf = (path: string) => {
  if (path.endsWith('absent')) throw new InputError('there is no yarn-site.xml; check the directory.');
  return ['http://rm.example.com:8088'];
};

function loadContent(content: string | Buffer, selectedNames?: string[]) {
  writeFileSync(file, content);
  return loadConfig(file, { readHadoopConf, selectedNames });
}

const getLoadError = (content: string) =>
  loadContent(content).then(
    () => 'accepted',
    (error) => (error instanceof InputError ? error.message.replaceAll(`${file}, `, '') : Promise.reject(error)),
  );

/** The cluster's own keys start at line 5. */
const buildConfig = (...lines: string[]) =>
  ['version: 1', 'clusters:', '  - name: prod', '    mesos: m1:5050', ...lines.map((line) => `    ${line}`)].join('\n');

test('reads a version 1 file', async () => {
  const resolveFixturePath = (name: string) => resolve('fixtures/config', name);
  const small = { name: 'small', params: { cpus: '0.5', mem: '512' } };
  const defaults = { origin: 'live', services: {}, shapes: [small], timeoutMs: 20_000, maxResponseBytes: 104_857_600 };
  const dcos = { type: 'dcos', token: { file: resolveFixturePath('dcos-token') } };
  const web = { role: 'web', cpus: '1', mem: '8GiB', port: '80,443', resource: 'fpga=1', where: 'rack=r1,r2' };
  expect(await loadConfig(VERSION_1_PATH, { readHadoopConf })).toEqual({
    listen: { host: '127.0.0.1', port: 9000 },
    basePath: '/vacancy',
    refreshMs: 30_000,
    logLevel: 'warn',
    access: { token: { file: resolveFixturePath('secrets/access-token') } },
    allowedHosts: ['ops.example.com'],
    frameAncestors: ['https://grafana.example.com'],
    keytab: resolveFixturePath('vacancy.keytab'),
    metrics: { tenants: 50, partitions: 1000 },
    names: ['services', 'dcos', 'analytics', 'lab', 'incident'],
    clusters: [
      {
        origin: 'live',
        name: 'services',
        kind: 'mesos',
        scheduler: {
          addresses: ['https://master1.example.com:5050', 'https://master2.example.com:5050'],
          auth: { type: 'basic', user: 'vacancy', password: { env: 'MESOS_PASSWORD' } },
          tls: {
            ca: { file: '/etc/ssl/private-ca.pem' },
            cert: { file: resolveFixturePath('client.pem') },
            key: { file: resolveFixturePath('client.key') },
            passphrase: { env: 'KEY_PASSPHRASE' },
            verify: true,
          },
        },
        services: {
          marathon: {
            addresses: ['https://marathon.example.com:8443'],
            auth: { type: 'bearer', token: { file: resolveFixturePath('marathon-token') } },
            tls: { verify: false },
          },
        },
        shapes: [{ name: 'web', params: { ...web, 'gpu-capable': 'true' } }, small],
        timeoutMs: 60_000,
        maxResponseBytes: 419_430_400,
      },
      {
        ...defaults,
        name: 'dcos',
        kind: 'mesos',
        scheduler: { addresses: ['https://dcos.example.com/mesos'], auth: dcos },
        services: { marathon: { addresses: ['https://dcos.example.com/service/marathon'], auth: dcos } },
      },
      {
        ...defaults,
        name: 'analytics',
        kind: 'yarn',
        scheduler: {
          addresses: ['http://rm.example.com:8088'],
          auth: { type: 'kerberos', service: 'HTTP', principal: 'vacancy@EXAMPLE.COM' },
        },
      },
      {
        ...defaults,
        name: 'lab',
        kind: 'yarn',
        scheduler: { addresses: ['rm1:8088', 'rm2:8088'], auth: { type: 'simple', user: 'reader' } },
        shapes: [{ name: 'small', params: { queue: 'root.default', partition: '', cpus: '1', mem: '1g' } }],
      },
      { origin: 'snapshot', name: 'incident', file: resolveFixturePath('incident.json.gz'), shapes: [small] },
    ],
  });
});

test('reads the version 1 keys that the first file lacks', async () => {
  const { access, clusters } = await loadConfig(VERSION_1_OTHER_KEYS_PATH, { readHadoopConf });
  expect(access).toBe('front-proxy');
  expect(clusters[0].scheduler.auth).toEqual({ type: 'kerberos', service: 'yarn' });
  expect(clusters[0].shapes.map(({ params }) => params)).toEqual([
    { tenant: 'web', user: 'alice', disk: '10GiB', gpus: '1', ports: '2', spread: 'host,rack:2' },
    { cpus: '1', 'executor-cpus': '0.1', 'executor-mem': '32', 'region-aware': 'true', 'reserved-only': 'true' },
    { mem: '64', 'unreserved-only': 'true', 'no-refinement': 'true', 'own-reservations': 'true' },
  ]);
});

test('the version 1 files use every key of the schema', () => {
  const schemaKeys = new Set<string>();
  JSON.stringify(buildConfigJsonSchema(), (key, value) => {
    if (key === 'properties') for (const name of Object.keys(value)) schemaKeys.add(name);
    return value;
  });
  const content = [VERSION_1_PATH, VERSION_1_OTHER_KEYS_PATH].map((path) => readFileSync(path, 'utf8')).join('\n');
  expect(schemaKeys).toContain('passphrase');
  expect(schemaKeys.difference(new Set(content.match(/[\w-]+(?=:\s)/g)))).toEqual(new Set());
});

test('reads the example', async () => {
  expect((await loadConfig('deploy/vacancy.yaml', { readHadoopConf })).names).toEqual([
    'services',
    'dcos',
    'analytics',
  ]);
});

test('the JSON Schema is current; "npm run config-schema" writes it', () => {
  expect(JSON.parse(readFileSync('deploy/vacancy.schema.json', 'utf8'))).toEqual(buildConfigJsonSchema());
});

describe('encoding and spelling variants', () => {
  const original = readFileSync(VERSION_1_PATH, 'utf8');
  const mapKeys = (mapKey: (key: string) => string) => original.replace(/(?<=^[ -]*)[a-z][a-z-]*(?=:(\s))/gm, mapKey);

  test.each<[string, string | Buffer]>([
    ['Windows line ends and a byte-order mark', `\ufeff${original.replaceAll('\n', '\r\n')}`],
    ['no-break spaces and bare carriage returns', original.replaceAll(' ', '\u00a0').replaceAll('\n', '\r')],
    ['UTF-16', Buffer.from(`\ufeff${original}`, 'utf16le')],
    ['document markers', `---\n${original}...\n`],
    ['upper-case keys', mapKeys((key) => key.toUpperCase().replaceAll('-', '_'))],
    ['camel-case keys', mapKeys((key) => key.replace(/-(.)/g, (_, letter) => letter.toUpperCase()))],
    ['other spellings', original.replace('true', 'Yes').replace('false', 'OFF').replace('basic', 'Basic')],
    [
      'other units',
      original.replace('30s', '0.5 min').replace('100MiB', '100 MB').replace('version: 1', 'version: "1"'),
    ],
    ['a key with nothing under it', original.replace('auth: kerberos', 'auth: kerberos\n    shapes:')],
  ])('%s', async (_, variant) => {
    expect(await loadContent(variant)).toEqual(await loadContent(original));
  });

  test.each(['no', '007', '1.10', 'Zürich 1'])('keeps the name %s as written', async (name) => {
    expect((await loadContent(buildConfig().replace('prod', name))).names).toEqual([name]);
  });

  test('shares settings by anchors', async () => {
    const first = 'version: 1\nclusters:\n  - &first {name: a, yarn: rm1, auth: kerberos}';
    const { clusters } = await loadContent(`${first}\n  - {<<: *first, name: b, yarn: rm2}`);
    expect(clusters[1]).toMatchObject({ name: 'b', scheduler: { addresses: ['rm2'], auth: { type: 'kerberos' } } });
  });
});

test("a Marathon on another server gets none of the master's credentials", async () => {
  const { clusters } = await loadContent(buildConfig('marathon: m1:8080', 'auth: {type: bearer, token: {env: T}}'));
  expect(clusters[0]).toHaveProperty('services', { marathon: { addresses: ['m1:8080'] } });
});

test('a cluster that is not selected needs none of its files', async () => {
  const content = `${buildConfig()}\n  - {name: far, hadoop-conf: absent}`;
  expect((await loadContent(content, ['prod'])).clusters).toHaveLength(1);
  expect(await getLoadError(content)).toMatch(/^line 5: hadoop-conf: there is no yarn-site.xml/);
});

test.each([
  ['', /^line 1: version: start the file with "version: 1"/],
  ['version: 2\nfuture: 1', /^line 1: version: this release reads version 1 of the file; upgrade Vacancy\.$/],
  ['version: 1', /^line 1: clusters: it is missing/],
  ['version: 1\nclusters:\n  prod:\n    mesos: m1', /^line 2: clusters: write a list/],
  ['version: 1\nclusters:\n  - name: prod', /^line 3: clusters: give each cluster exactly one of mesos, yarn/],
  ['version: 1\nclusters:\n\t- name: prod', /^line 3: YAML allows no tabs/],
  [`${buildConfig()}\nrefresh: soon`, /^line 5: refresh: cannot use "soon"; write a time/],
  [`${buildConfig()}\nshapes:\n  - name: web\n    cpus: 1\n    mem:`, /^line 8: shapes.mem: it is empty/],
  [`${buildConfig()}\naccess: everyone`, /^line 5: access: write open or front-proxy/],
  [`${buildConfig()}\naccess:\n  token:`, /^line 6: access.token: write \{file: PATH\}/],
  [`${buildConfig()}\nframe-ancestors: "*"`, /^line 5: frame-ancestors: write "self", or an origin/],
  [`${buildConfig()}\n  - name: prod\n    yarn: rm`, /^line 5: name: an earlier entry has this name/],
  [buildConfig().replace('prod', 'a/b'), /^line 3: name: write up to 63 letters/],
  [buildConfig().replace('m1:5050', '\n      - m1\n      - zk://m2:2181/mesos'), /^line 6: mesos: .*http or https/],
  [buildConfig('maraton: m1:8080'), /^line 5: maraton: there is no such key here; .* marathon/],
  [buildConfig('mesos: m2'), /^line 5: this key is given twice/],
  [buildConfig('MESOS: m2'), /^line 5: MESOS: it is given twice/],
  [buildConfig('yarn: rm'), /^line 5: yarn: give each cluster exactly one/],
  [buildConfig('auth: basic'), /^line 5: auth.user: basic needs it.*\nline 5: auth.password: basic needs it/],
  [buildConfig('auth: ntlm'), /^line 5: auth: write basic or bearer/],
  [buildConfig('auth:', '  type: simple', '  user: me', '  password: {env: P}'), /^line 8: .*simple does not use it/],
  [buildConfig('tls: {ca: ca.pem}'), /^line 4: mesos: tls is set, but http:\/\/m1:5050 is not encrypted/],
  [buildConfig('tls:', '  cert: me.pem'), /^line 5: tls: give both cert and key/],
  [buildConfig('tls:', '  verify: maybe'), /^line 6: tls.verify: write true or false/],
  [buildConfig('marathon:', '  url: m1', '  auht: kerberos'), /^line 7: marathon.auht: there is no such key/],
  [buildConfig('shapes:', '  - name: web', '    mem: 1,5g'), /^line 7: shapes.mem: .*a comma is ambiguous/],
  [buildConfig('shapes:', '  - {name: web, role: web}'), /^line 6: shapes: it requests no resources/],
  [buildConfig('shapes:', '  - {name: web, cpus: 1, role: a, queue: b}'), /^line 6: shapes: .*give only one/],
  [buildConfig('shapes:', '  - name: web', '    cpus: 1', '    where: !has:ssd'), /^line 8: .*"!" needs quotes/],
  [buildConfig('shapes:', '  - name: web', '    cpus: 1', '    role: *'), /^line 8: .*"\*" or "&" needs quotes/],
  [buildConfig('auth: *shared'), /^line 5: no anchor above has this name/],
])('names the line and the remedy: %j', async (content, message) => {
  expect(await getLoadError(content)).toMatch(message);
});

test.each([
  buildConfig('auth: {type: basic, user: me, password: hunter2}'),
  buildConfig('auth: {type: basic, user: me, password:hunter2}'),
  buildConfig('auth: {type: bearer, token: {env: $hunter2}}'),
  buildConfig('auth: hunter2'),
  buildConfig('auth:', '  password: "hunter2'),
  buildConfig('auth:', '  password: !hunter2'),
  buildConfig('auth:', '  password: *hunter2'),
  buildConfig('auth:', '  password: @hunter2'),
  buildConfig('tls:', '  ca: -----BEGIN PRIVATE KEY----- hunter2'),
  buildConfig().replace('m1', 'http://me:hunter2@m1'),
  buildConfig().replace('m1', 'zk://me:hunter2@m1'),
  buildConfig().replace('m1', 'http://me:hunter2,x y@m1'),
  buildConfig().replace('m1', 'http://me:hunter2/#@m1'),
  `${buildConfig()}\naccess: hunter2`,
  `${buildConfig()}\naccess: {token: hunter2}`,
  'hunter2',
])('rejects a pasted secret without quoting it: %j', async (content) => {
  const message = await getLoadError(content);
  expect(message).toMatch(/^line \d+: /);
  expect(message).not.toContain('hunter2');
});

test('rejects a file that exceeds the size, depth or alias limit', async () => {
  const levels = [...'abcdefghi'].map((name, index) => `${name}: &n${index + 1} [${Array(9).fill(`*n${index}`)}]`);
  expect(await getLoadError(['z: &n0 x', ...levels].join('\n'))).toMatch(/aliases expand too far/);
  expect(await getLoadError('#'.repeat(2 ** 20))).toMatch(/larger than 512 KiB/);
  expect(await getLoadError(`version: 1\nclusters: ${'['.repeat(50_000)}`)).toMatch(/^line 2: /);
});

test('any corruption of a file gives settings or an InputError', async () => {
  const original = readFileSync(VERSION_1_PATH, 'utf8');
  const fragments = fc.constantFrom(
    '',
    '\n',
    ' ',
    ':',
    '- ',
    '[',
    '{}',
    '[]',
    '~',
    '"',
    '*',
    '&a ',
    '#',
    '<<: ',
    '? ',
    '|',
  );
  await fc.assert(
    fc.asyncProperty(fc.nat(original.length), fc.nat(30), fragments, async (index, length, fragment) => {
      const message = await getLoadError(original.slice(0, index) + fragment + original.slice(index + length));
      expect(message).toMatch(/^accepted$|^line \d+: |aliases/);
    }),
    { seed: 1, numRuns: 300 },
  );
});
