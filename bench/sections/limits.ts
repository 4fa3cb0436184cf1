import { once } from 'node:events';
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DEFAULT_LIMITS } from '../../proxy/settings.ts';
import { MAX_SNAPSHOT_BYTES } from '../../src/core/api/snapshot-file.ts';
import { createUpperBound, recordResult, runMeasurement } from '../results.ts';
import { runCommand } from '../vacancy-process.ts';

const HEAP_LIMIT_FLAG = '--max-old-space-size=512';

/** Returns gzipped JSON with 2 GB of spaces. A gzip file may consist of concatenated members. */
function buildOversizedGzip(): Buffer {
  const spaces = gzipSync(Buffer.alloc(2 ** 24, ' '));
  return Buffer.concat([gzipSync('{"slaves":['), ...Array.from({ length: 128 }, () => spaces), gzipSync(']}')]);
}

/** Compressed input is buffered up to its size limit before it is rejected. This is the memory allowed beyond that. */
const PROCESS_OVERHEAD_MB = 150;

function measureRejection(label: string, args: string[], limitBytes = 0): Promise<void> {
  return runMeasurement(label, async () => {
    const { exitCode, stderr, durationMs, peakMB } = await runCommand(args, HEAP_LIMIT_FLAG);
    if (exitCode !== 2 || /^\s+at /m.test(stderr))
      throw new Error(`Expected exit code 2 and no stack trace; got code ${exitCode}: ${stderr}`);
    recordResult(`${label}: rejected after`, durationMs, 'ms', createUpperBound(5000));
    recordResult(
      `${label}: peak memory`,
      peakMB,
      'MB',
      createUpperBound(Math.round(limitBytes / 1e6) + PROCESS_OVERHEAD_MB),
    );
  });
}

async function measureResponseRejection(label: string, gzippedBody: Buffer): Promise<void> {
  const server = createServer((request, response) => {
    if (request.url?.endsWith('/slaves')) response.setHeader('content-encoding', 'gzip').end(gzippedBody);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  await measureRejection(
    label,
    ['report', '--mesos', `http://127.0.0.1:${(server.address() as AddressInfo).port}`],
    DEFAULT_LIMITS.maxResponseBytes,
  );
  server.close();
}

/** Checks that input above the documented limits is rejected with a message, within time and memory bounds. */
export async function benchmarkLimits(): Promise<void> {
  const oversizedGzip = buildOversizedGzip();
  await measureResponseRejection('a response of 2 GB', oversizedGzip);
  await measureResponseRejection(
    'a response nested 20 million deep',
    gzipSync(`{"slaves":${'['.repeat(2e7)}${']'.repeat(2e7)}}`),
  );

  const directory = mkdtempSync(join(tmpdir(), 'vacancy-bench-'));
  const [jsonPath, gzipPath] = [join(directory, 'huge.json'), join(directory, 'huge.json.gz')];
  writeFileSync(jsonPath, '{');
  truncateSync(jsonPath, 2e9);
  writeFileSync(gzipPath, oversizedGzip);
  await measureRejection('a snapshot of 2 GB', ['report', '--snapshot', jsonPath]);
  await measureRejection(
    'a snapshot that decompresses to 2 GB',
    ['report', '--snapshot', gzipPath],
    MAX_SNAPSHOT_BYTES,
  );
  await measureRejection('a configuration of 2 GB', ['report', '--config', jsonPath]);
  rmSync(directory, { recursive: true });

  await measureRejection('a filter of 100 kB', [
    'fit',
    '--demo',
    '--cluster',
    'mesos',
    '--cpus',
    '1',
    '--where',
    'host~a* '.repeat(12_500),
  ]);
}
