import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadResponses } from '../adapters/testing/load-responses.ts';
import type { Capture } from '../model/capture.ts';
import { InputError, MissingDataError } from '../model/errors.ts';
import { openCapture } from '../queries/cluster-snapshot.ts';
import { runQuery } from '../queries/run-query.ts';
import { decompressIfGzip, formatSnapshotFile, getStoredResponse, isGzip, parseSnapshotFile } from './snapshot-file.ts';

// Every release must open both version 1 files; never regenerate them.

/** Written by the first release from the `fragmentation` recording. */
const VERSION_1_GZIP = readFileSync('fixtures/snapshots/version-1.json.gz');
const VERSION_1 = gunzipSync(VERSION_1_GZIP).toString();
/** Synthetic: it has every stored field and every failure kind. */
const VERSION_1_ALL_FIELDS = readFileSync('fixtures/snapshots/version-1-all-fields.json', 'utf8');

const MESOS_RESPONSES = loadResponses('mesos/reservations') as Record<string, string>;
const YARN_RESPONSES = loadResponses('yarn/labels') as Record<string, string>;

const openSnapshot = (capture: Capture) => openCapture(capture, async (name) => getStoredResponse(capture, name).text);

const getTotalCpus = (content: string | Uint8Array) =>
  openSnapshot(parseSnapshotFile(content, 'saved')).cluster.totals.total[0] / 1000;

const overrideFields = (overrides: object) => JSON.stringify({ ...JSON.parse(VERSION_1_ALL_FIELDS), ...overrides });

function overrideResponses(bodies: Record<string, string>) {
  const responses = Object.entries(bodies).map(([name, text]) => [name, { text, at: 1, bytes: text.length }]);
  return overrideFields({ answers: { ...JSON.parse(VERSION_1_ALL_FIELDS).answers, ...Object.fromEntries(responses) } });
}

describe('version 1', () => {
  test('a recorded snapshot opens, with its tasks', async () => {
    const snapshot = openSnapshot(parseSnapshotFile(VERSION_1, 'saved'));
    expect((await runQuery('fit', snapshot, { cpus: '1', mem: '8GiB' })).fits).toBe(13);
    expect((await snapshot.listTasks()).tasks.length).toBeGreaterThan(0);
  });

  test('every stored field is read', () => {
    expect(parseSnapshotFile(VERSION_1_ALL_FIELDS, 'saved')).toEqual({
      id: expect.any(String),
      cluster: 'saved',
      kind: 'mesos',
      fetchedAt: 1_800_000_000_000,
      demo: true,
      history: {
        firstSeenAt: { 'offer S1 web': 1_799_999_400_000 },
        peak: { total: { cpus: 16, mem: null }, observedAt: 1_799_999_000_000 },
      },
      shapes: [{ name: 'web', params: { role: 'web', cpus: '2' } }],
      failures: {
        flags: { kind: 'denied', message: 'HTTP 403' },
        summary: { kind: 'too-large', message: 'larger than 256 MiB' },
        metrics: { kind: 'failed', message: 'HTTP 500' },
        maintenance: { kind: 'absent', message: 'HTTP 404' },
      },
      responses: {
        slaves: { text: expect.stringContaining('agent-1'), fetchedAt: 1_799_999_999_900, byteCount: 1234 },
        roles: { text: '{"roles":[{"name":"web","weight":2}]}', fetchedAt: 1_799_999_999_950, byteCount: 56 },
      },
    });
    expect(getTotalCpus(VERSION_1_ALL_FIELDS)).toBe(8);
  });

  test('every stored field is written back unchanged, and no internal field is added', () => {
    const capture = parseSnapshotFile(VERSION_1_ALL_FIELDS, 'prod');
    const { responses, failures, history, shapes } = capture;
    for (const part of [capture, responses.slaves, failures.flags, history, history.peak, shapes[0]]) part.internal = 1;
    expect(formatSnapshotFile(capture)).toBe(VERSION_1_ALL_FIELDS);
  });
});

test.each([
  ['/slaves', MESOS_RESPONSES['/slaves'], 180],
  ['/state', MESOS_RESPONSES['/state'], 180],
  ['/nodes', YARN_RESPONSES['/ws/v1/cluster/nodes'], 64],
])('a saved %s response opens in any encoding and formatting', (_, text, expectedCpus) => {
  const indented = JSON.stringify(JSON.parse(text), null, '\t').replaceAll('\n', '\r\n');
  const variants = [text, `\n${indented}\n`, Buffer.from(`\ufeff${text}`), Buffer.from(`\ufeff${indented}`, 'utf16le')];
  expect(variants.map(getTotalCpus)).toEqual(variants.map(() => expectedCpus));
});

test('a saved response keeps repeated attributes, gets the given timestamp, and is scrubbed', () => {
  const state = MESOS_RESPONSES['/state'].replace('"flags":{', '"flags":{"zk":"zk://mesos:hunter2@zk/mesos",');
  expect(state).toContain('hunter2');
  const capture = parseSnapshotFile(state, 'saved', 1000);
  expect(capture.fetchedAt).toBe(1000);
  expect(formatSnapshotFile(capture)).not.toContain('hunter2');
  const pools = openSnapshot(capture).cluster.nodes.map(({ attributes }) => attributes.get('pool'));
  expect(pools).toContainEqual(['general', 'ssd']);
  expect(() => getStoredResponse(capture, 'constructor')).toThrow(MissingDataError);
});

test('stored responses are scrubbed, and those of unknown endpoints are dropped', () => {
  const file = overrideResponses({ roles: '{"roles":[],"note":"hunter2"}', quota: '"hunter2"' });
  expect(formatSnapshotFile(parseSnapshotFile(file, 'saved'))).not.toContain('hunter2');
});

test('an invalid stored response is a failure of an optional endpoint, and an error for an essential one', () => {
  const { responses, failures } = parseSnapshotFile(overrideResponses({ roles: '<p>hunter2</p>' }), 'saved');
  expect(responses).not.toHaveProperty('roles');
  expect(failures.roles).toEqual({ kind: 'failed', message: expect.stringContaining('HTML') });
  expect(() => parseSnapshotFile(overrideResponses({ slaves: '{}' }), 'saved')).toThrow(/no "slaves"/);
});

describe('gzip', () => {
  test('is detected by content', async () => {
    expect([VERSION_1_GZIP, Buffer.from(VERSION_1), Buffer.alloc(0)].map(isGzip)).toEqual([true, false, false]);
    expect(getTotalCpus(await decompressIfGzip(VERSION_1_GZIP))).toBe(752);
    expect(getTotalCpus(await decompressIfGzip(Buffer.from(VERSION_1)))).toBe(752);
  });

  test('is named in the error if the data is truncated or still compressed', async () => {
    await expect(decompressIfGzip(VERSION_1_GZIP.subarray(0, 500))).rejects.toThrow(/gzip data is truncated/);
    const compressedTwice = await decompressIfGzip(gzipSync(VERSION_1_GZIP));
    expect(() => parseSnapshotFile(compressedTwice, 'saved')).toThrow(/compressed with gzip; .*gunzip/);
  });
});

test.each([
  [' \n', /empty/],
  ['<html>', /HTML or XML/],
  ['HTTP/1.1 200 OK\r\n\r\n{}', /HTTP headers/],
  [VERSION_1.slice(0, 5000), /cut off/],
  ['host,cpus', /not JSON/],
  ['['.repeat(1e6), /nests deeper/],
  [overrideResponses({ roles: '['.repeat(1e6) }), /nests deeper/],
  ['[]', /neither a snapshot/],
  [overrideFields({ version: 2 }), /later release/],
  [overrideFields({ kind: 'constructor' }), /later release/],
  [overrideFields({ at: 1e30 }), /damaged: "at"/],
  [overrideFields({ answers: { slaves: { text: {} } } }), /damaged: "answers.slaves.text"/],
])('the error for an invalid file names the cause (%#)', (text, message) => {
  expect(() => parseSnapshotFile(text, 'saved')).toThrow(message);
});

test('any value in any field gives a capture or an InputError', async () => {
  const keys = fc.constantFrom(...Object.keys(JSON.parse(VERSION_1_ALL_FIELDS)));
  const property = fc.property(keys, fc.jsonValue(), (key, value) => {
    try {
      expect(parseSnapshotFile(overrideFields({ [key]: value }), 'saved').fetchedAt).toBeTypeOf('number');
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
