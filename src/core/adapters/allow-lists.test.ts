/** Every endpoint's allow-list, over every recording. proxy/secrets.integration.ts checks the outputs of the built product. */
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createDemoClusters } from '../../../demo/index.ts';
import { isObject } from '../model/json.ts';
import { ADAPTERS } from './index.ts';
import { CANARY, plantCanaries, SYNTHETIC_MESOS_RESPONSES } from './testing/canary.ts';
import { loadResponses } from './testing/load-responses.ts';

const stripQuery = (path) => path.split('?')[0];

/** Returns [path, body] pairs. */
function listResponses(kind) {
  const recordings = readdirSync(`fixtures/${kind}`).map((name) =>
    loadResponses(`${kind}/${name.replace('.json.gz', '')}`),
  );
  const demo = createDemoClusters().find((cluster) => cluster.kind === kind);
  return [
    ...[...recordings, SYNTHETIC_MESOS_RESPONSES].flatMap(Object.entries),
    ...Object.values(ADAPTERS[kind].endpoints).map(({ path, service }) => [path, demo.getResponse(path, service, 0)]),
  ].filter(([, body]) => typeof body === 'string' && body.startsWith('{'));
}

/** Returns "key": "value" for each occurrence of the canary. */
const findLeaks = (text) =>
  text.includes(CANARY) ? [...new Set(text.match(new RegExp(`("[^"]*":)?\\[?"[^"]*${CANARY}[^"]*"`, 'g')))] : [];

/** Replaces each primitive with an object that contains the canary. */
const wrapPrimitives = (body) =>
  JSON.stringify(JSON.parse(body, (_, value) => (isObject(value) || Array.isArray(value) ? value : { x: CANARY })));

function scrubOrGetError(endpoint, body) {
  try {
    return endpoint.scrub(body);
  } catch (error) {
    expect(error.name).toBe('ResponseError');
    return JSON.stringify(error.message);
  }
}

describe.each(Object.keys(ADAPTERS))('%s', (kind) => {
  const responses = listResponses(kind);

  test.each(Object.entries(ADAPTERS[kind].endpoints))('%s removes every canary, and is idempotent', (_, endpoint) => {
    // /state.json is the old name of /state.
    const path = stripQuery(endpoint.path).replace(/\.json$/, '');
    const bodies = new Set(responses.filter(([candidate]) => stripQuery(candidate) === path).map(([, body]) => body));
    expect(bodies.size).toBeGreaterThan(0);
    for (const body of bodies) {
      const planted = plantCanaries(body);
      expect(planted).toContain(CANARY);
      const scrubbed = endpoint.scrub(planted);
      expect(findLeaks(scrubbed)).toEqual([]);
      // A snapshot is scrubbed again when it is read.
      expect(endpoint.scrub(scrubbed)).toBe(scrubbed);
      expect(findLeaks(scrubOrGetError(endpoint, wrapPrimitives(body)))).toEqual([]);
    }
  });
});
