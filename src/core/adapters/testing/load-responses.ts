import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';

const FIXTURES_DIRECTORY = fileURLToPath(new URL('../../../../fixtures', import.meta.url));

/** A string is the body of a response with status 200. */
export type MockResponse = string | { status: number; body?: string; headers?: Record<string, string> };

const readText = (file: string): string =>
  (file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file)).toString();

/**
 * "mesos/reservations" or "yarn/labels" under fixtures, or a directory of saved responses. There a file is named for its
 * path, with "-" for "/" and without /ws/v1/cluster: slaves.json, metrics-snapshot.json.gz, nodes.json.
 */
export function loadResponses(source: string): Record<string, MockResponse> {
  const path = resolve(FIXTURES_DIRECTORY, source);
  if (existsSync(`${path}.json.gz`)) {
    const { answers: bodies, failures } = JSON.parse(readText(`${path}.json.gz`));
    return { ...bodies, ...failures };
  }
  return Object.fromEntries(
    readdirSync(path).flatMap((file) => {
      const name = /^(.+)\.json(\.gz)?$/.exec(file)?.[1];
      if (!name) return [];
      const text = readText(join(path, file));
      const paths = [`/${name}`, `/${name.replaceAll('-', '/')}`, `/ws/v1/cluster/${name}`];
      return paths.map((endpointPath) => [endpointPath, text]);
    }),
  );
}
