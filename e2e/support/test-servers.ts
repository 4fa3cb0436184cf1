/** Shared helpers for the integration tests. */
import { expect, onTestFinished } from 'vitest';
import { DEFAULT_LIMITS, type LiveCluster } from '../../proxy/settings.ts';
import { createLiveSource } from '../../proxy/upstream/live-source.ts';
import type { PolledSource } from '../../proxy/upstream/polled-source.ts';
import type { ClusterReport } from '../../src/core/api/schemas.ts';
import { type MockResponses, type ReplayServer, startReplayServer } from './replay.ts';
import { startVacancy, type VacancyServer } from './server.ts';

/** The sums of the recorded agents' and nodes' resources. */
export const TOTAL_CPUS_BY_RECORDING = { reservations: 180, fragmentation: 752, labels: 64 };

/** It stops when the test ends. */
export async function startTestReplay(
  source: string | MockResponses,
  options?: { prefix: string },
): Promise<ReplayServer> {
  const replay = await startReplayServer(source, options);
  onTestFinished(() => replay.stop());
  return replay;
}

/** It stops when the test ends. */
export async function startTestServer(...args: string[]): Promise<VacancyServer> {
  const vacancy = await startVacancy(args);
  onTestFinished(async () => void (await vacancy.stop()));
  return vacancy;
}

export const createTestSource = (
  kind: string,
  addresses: string[],
  overrides: Partial<LiveCluster> = {},
): PolledSource =>
  createLiveSource(
    {
      origin: 'live',
      name: 'prod',
      kind,
      scheduler: { addresses },
      services: {},
      shapes: [],
      ...DEFAULT_LIMITS,
      ...overrides,
    },
    10_000,
  );

export async function fetchClusterReport({ url }: VacancyServer, name: string): Promise<ClusterReport> {
  const { clusters } = await (await fetch(`${url}/api/report`)).json();
  return clusters.find((cluster: ClusterReport) => cluster.name === name);
}

export const expectPolled = <Value>(getValue: () => Value): ReturnType<typeof expect.poll<Value>> =>
  expect.poll(getValue, { timeout: 30_000, interval: 50 });
