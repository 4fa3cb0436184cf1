import { afterAll, expect, test, vi } from 'vitest';
import { startVacancy } from '../e2e/support/server.ts';
import { DEFAULT_HADOOP_VERSION } from './build.ts';
import { runExperiment } from './experiment.ts';
import { SCENARIOS } from './scenarios/index.ts';
import { generateOverloadedScenario, generateRandomScenario, listSeeds } from './scenarios/random.ts';
import {
  fetchFit,
  fetchPendingCauses,
  fetchReport,
  getExpectedPartitions,
  getReportedPartitions,
  omitZeros,
} from './vacancy-client.ts';

// A ResourceManager's startup is mostly single-threaded, and the scenarios are independent.
vi.setConfig({ maxConcurrency: 2 });

const hadoopVersion = process.env.LAB_HADOOP ?? DEFAULT_HADOOP_VERSION;
const seededScenarios = await Promise.all(
  listSeeds().flatMap((seed) => [generateRandomScenario(seed), generateOverloadedScenario(seed)]),
);
const probeCounts = { exact: 0, equalToUpperBound: 0, belowUpperBound: 0 };

async function queryVacancy(resourceManagerUrl, probes, pendingApplications) {
  const vacancy = await startVacancy(['--yarn', resourceManagerUrl]);
  try {
    return {
      report: await fetchReport(vacancy.url),
      causes: await Promise.all(pendingApplications.map(({ app }) => fetchPendingCauses(vacancy.url, app))),
      fits: await Promise.all(probes.map((probe) => fetchFit(vacancy.url, probe))),
    };
  } finally {
    await vacancy.stop();
  }
}

test.concurrent.for([...SCENARIOS, ...seededScenarios])(
  '$name matches the live scheduler',
  async (scenario, { expect }) => {
    let actual: Awaited<ReturnType<typeof queryVacancy>>;
    const recording = await runExperiment(scenario, hadoopVersion, async (url, pendingApplications) => {
      actual = await queryVacancy(url, scenario.probes ?? [], pendingApplications);
    });

    expect.soft(getReportedPartitions(actual.report)).toEqual(getExpectedPartitions(recording.internal));
    expect.soft(actual.causes).toEqual(recording.waiting.map(({ cause }) => [cause]));
    for (const [index, probe] of recording.probes.entries()) {
      const { fits, fitsAtLeast, bound, shape } = actual.fits[index];
      const label = `${bound} fit of ${JSON.stringify(probe)}`;
      expect.soft(fitsAtLeast, `fitsAtLeast in the ${label}`).toBeLessThanOrEqual(probe.granted);
      expect.soft(fits, `fits in the ${label}`).toBeGreaterThanOrEqual(probe.granted);
      expect.soft(bound, label).toBe(fitsAtLeast === fits ? 'exact' : 'upTo');
      if (probe.size) expect.soft(omitZeros(shape), `normalized shape in the ${label}`).toEqual(probe.size);
      probeCounts[bound === 'exact' ? 'exact' : fits === probe.granted ? 'equalToUpperBound' : 'belowUpperBound']++;
    }
  },
);

test('at least 75% of the probes have an exact fit', () => {
  const totalCount = probeCounts.exact + probeCounts.equalToUpperBound + probeCounts.belowUpperBound;
  expect(totalCount).toBeGreaterThanOrEqual(60);
  expect(probeCounts.exact / totalCount).toBeGreaterThanOrEqual(0.75);
});

afterAll(() => console.log('Probes:', probeCounts));
