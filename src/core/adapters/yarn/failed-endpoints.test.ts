import { describe, expect, test } from 'vitest';
import { MissingDataError } from '../../model/errors.ts';
import { createLazyGetter } from '../../model/lazy.ts';
import { ENDPOINTS } from './endpoints.ts';
import { replayRecording } from './testing/capture.ts';
import { buildProbeParams, buildReport, parseCluster, queryFit, queryWhatIf } from './testing/queries.ts';
import { listRecordingNames, loadRecording } from './testing/recordings.ts';

const ENDPOINTS_THAT_FIT_IGNORES = ['info', 'totals', 'jmx-partitions'];

const getBounds = ({ fitsAtLeast, fits }) => [fitsAtLeast, fits];
const listDemands = (capture) => parseCluster(capture).getPendingDemand().demands ?? [];

describe.for(listRecordingNames())('%s', (name) => {
  const recording = loadRecording(name);

  const getHealthyCapture = createLazyGetter(() => replayRecording(recording));

  test.for(Object.keys(ENDPOINTS))('with %s failing, each result is right or unknown', async (endpoint) => {
    const [healthy, degraded] = [await getHealthyCapture(), await replayRecording(recording, [endpoint])];
    if (!degraded.failures[endpoint]) return expect(degraded).toEqual(healthy);

    for (const probe of recording.probes) {
      const params = buildProbeParams(probe);
      const label = JSON.stringify(probe);
      if (endpoint === 'nodes') {
        await expect(queryFit(degraded, params)).rejects.toThrow(MissingDataError);
        continue;
      }
      const [expected, result] = [await queryFit(healthy, params), await queryFit(degraded, params)];
      expect(result.fitsAtLeast, label).toBeLessThanOrEqual(probe.granted);
      expect(result.fits, label).toBeGreaterThanOrEqual(probe.granted);
      if (result.outlook === 'never') expect(expected.outlook, label).toBe('never');
      if (ENDPOINTS_THAT_FIT_IGNORES.includes(endpoint)) expect(getBounds(result)).toEqual(getBounds(expected));
    }

    const [expectedReport, report] = [buildReport(healthy), buildReport(degraded)];
    expect(report.failedEndpoints.map((candidate) => candidate.name)).toContain(endpoint);
    expect(report.findings[0].kind).toBe('endpoint-failed');
    const expectedKinds = [...expectedReport.findings.map(({ kind }) => kind), 'endpoint-failed', 'demand-waiting'];
    for (const { kind } of report.findings) expect(expectedKinds).toContain(kind);
    if (recording.waiting.length > 0 && report.pending) {
      expect(report.findings.map(({ kind }) => kind)).toContain('demand-waiting');
    }
    for (const partition of report.partitions) {
      const expected = expectedReport.partitions.find((candidate) => candidate.name === partition.name);
      for (const key of ['nodesToAdd', 'nodesForRoom', 'nodesToLiftLimits']) {
        if (expected?.[key] !== null) expect([expected?.[key] ?? 0, null], key).toContain(partition[key]);
      }
    }

    const expectedDemands = listDemands(healthy);
    for (const { id, partition, cause } of listDemands(degraded)) {
      const codes = expectedDemands.flatMap((candidate) =>
        candidate.id === id && candidate.partition === partition ? candidate.cause.code : [],
      );
      expect([...codes, 'unknown'], id).toContain(cause.code);
    }
  });
});

describe('the reported faults', () => {
  const findPartition = async (name, failingEndpoints) =>
    buildReport(await replayRecording(loadRecording(name), failingEndpoints)).partitions[0];

  test.for([
    ['active-users', 4],
    ['fair-waiting', 3],
  ])('%s needs no node for demand that is at a limit while resources are idle', async ([name, nodesToLiftLimits]) => {
    expect(await findPartition(name)).toMatchObject({ nodesToAdd: 0, nodesToLiftLimits });
  });

  test('without the label list, the bounds are those of exclusive and of non-exclusive labels', async () => {
    const capture = await replayRecording(loadRecording('borrowing'), ['labels']);
    const result = await queryFit(capture, { tenant: 'root.small', cpus: '1', mem: '2GiB', count: '10' });
    expect(result).toMatchObject({ fitsAtLeast: 4, outlook: 'uncertain', decision: 'unknown' });
    expect(result.fits).toBeGreaterThanOrEqual(34);
  });

  test('without the queues, the decision is unknown and the limit amount is null', async () => {
    const capture = await replayRecording(loadRecording('wait-queue-maximum'), ['scheduler']);
    const result = await queryFit(capture, { tenant: 'any', cpus: '1', mem: '1GiB' });
    expect(result).toMatchObject({ fitsAtLeast: 0, decision: 'unknown' });
    expect(result.account.find(({ reason }) => reason === 'limit').amount).toEqual({ cpus: null, mem: null });
  });

  test('without the application list, it is unknown whether an application waits', async () => {
    const recording = loadRecording('wait-partition-full');
    expect(parseCluster(await replayRecording(recording)).getPendingDemand().namesAllApplications).toBe(true);
    expect(parseCluster(await replayRecording(recording, ['apps'])).getPendingDemand().namesAllApplications).toBe(
      false,
    );
    expect(await findPartition('wait-partition-full', ['apps'])).toMatchObject({ nodesToAdd: null });
  });

  test('the removal of a node is unknown if it runs containers, and safe if it is empty', async () => {
    const capture = await replayRecording(loadRecording('wait-on-host-and-rack'));
    expect(await queryWhatIf(capture, { without: 'allocated.mem>0' })).toMatchObject({ verdict: 'unknown' });
    expect(await queryWhatIf(capture, { without: 'allocated.mem=0' })).toMatchObject({ verdict: 'safe' });
  });
});
