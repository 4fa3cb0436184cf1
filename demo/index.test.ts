import { describe, expect, test } from 'vitest';
import { createDemoClusters } from './index.ts';

const NOW = Date.UTC(2026, 2, 3, 14);

describe.each([
  [0, '/slaves'],
  [1, '/ws/v1/cluster/nodes'],
])('cluster %i', (index, path) => {
  const getResponse = (options, now) => createDemoClusters(options)[index].getResponse(path, undefined, now);

  test('returns the same response for a timestamp regardless of earlier requests', () => {
    const cluster = createDemoClusters()[index];
    cluster.getResponse(path, undefined, NOW + 3_600_000);
    expect(cluster.getResponse(path, undefined, NOW)).toBe(getResponse({}, NOW));
  });

  test('changes with the time and with the seed', () => {
    expect(getResponse({}, NOW + 60_000)).not.toBe(getResponse({}, NOW));
    expect(getResponse({ seed: 2 }, NOW)).not.toBe(getResponse({}, NOW));
  });

  test('returns null for an unknown path or service', () => {
    const cluster = createDemoClusters()[index];
    expect(cluster.getResponse('/master/state.json', undefined, NOW)).toBeNull();
    expect(cluster.getResponse('constructor', undefined, NOW)).toBeNull();
    expect(cluster.getResponse(path, 'marathon', NOW)).toBeNull();
  });
});
