import { QueryObserver } from '@tanstack/react-query';
import { type ClusterStatus, KNOWN_SUMMARIES_HEADER, type Status } from '../core/api/status.ts';
import { queryClient } from './client.ts';
import { workerExecutor } from './executors/worker-executor.ts';
import { fetchJson } from './http.ts';
import { type DisplayedCluster, findDisplayedCluster, useStore } from './store.ts';
import { listActiveQueries, prefetchActiveQueries } from './views.ts';

/** An idle server polls once a minute, so this is the greatest age of a healthy cluster's capture at page load. */
const MAX_IDLE_AGE_MS = 75_000;

const clampNumber = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

/** Half of `refreshMs`, so that a new capture is shown soon; less while a cluster's first poll is running. */
function getPollIntervalMs(status: Status | undefined): number {
  if (!status) return 1000;
  const isStarting = status.clusters.some(({ captureId, error }) => !captureId && !error);
  return clampNumber(status.refreshMs / 2, 100, isStarting ? 250 : 5000);
}

export const getPollTimeoutMs = (): number => clampNumber(useStore.getState().refreshMs * 2, 3000, 15_000);

/** The clusters whose active queries are being prefetched for a new capture. */
const switchingClusterNames = new Set<string>();

const releaseOtherCaptures = (clusters: DisplayedCluster[]): void =>
  workerExecutor.releaseOtherCaptures(
    clusters.map(({ name, captureId }) => ({ clusterName: name, captureId: captureId ?? '' })),
  );

async function switchCapture(next: DisplayedCluster, captureId: string): Promise<void> {
  switchingClusterNames.add(next.name);
  await prefetchActiveQueries(next.name, captureId);
  switchingClusterNames.delete(next.name);
  useStore.setState(({ clusters }) => ({
    clusters: clusters?.map((cluster) => (cluster.name === next.name ? next : cluster)) ?? null,
  }));
  releaseOtherCaptures([next]);
}

/** A cluster with active queries stays at its displayed capture until all of them have a result for the next one. */
function selectDisplayedCluster(next: DisplayedCluster): DisplayedCluster {
  const displayed = findDisplayedCluster(next.name);
  if (!displayed?.captureId || displayed.captureId === next.captureId) return next;
  // A restarted server has no capture yet, so the last one stays, marked stale.
  if (!next.captureId) return { ...displayed, stale: true, error: next.error };
  if (switchingClusterNames.has(next.name)) return displayed;
  if (listActiveQueries(next.name).length === 0) return next;
  void switchCapture(next, next.captureId);
  return displayed;
}

function applyStatus(status: Status): void {
  const receivedAt = Date.now();
  const fileClusters = useStore.getState().clusters?.filter(({ origin }) => origin === 'file') ?? [];
  const clusters = [
    ...status.clusters.map((cluster) => selectDisplayedCluster({ ...cluster, receivedAt })),
    ...fileClusters,
  ];
  useStore.setState({ clusters, refreshMs: status.refreshMs, lastResponseAt: receivedAt, statusPollError: null });
  if (switchingClusterNames.size === 0) releaseOtherCaptures(clusters);
}

/** The server omits the summaries that the page already has. */
async function fetchStatus(): Promise<Status> {
  const summaries = new Map(useStore.getState().clusters?.map(({ summaryId, summary }) => [summaryId, summary]));
  const headers = { [KNOWN_SUMMARIES_HEADER]: [...summaries.keys()].join() };
  const status = await fetchJson<Status>('api/status', { timeoutMs: getPollTimeoutMs(), headers });
  const clusters = status.clusters.map((cluster) => ({
    ...cluster,
    summary: summaries.get(cluster.summaryId) ?? cluster.summary,
  }));
  return { ...status, clusters };
}

/** A capture that is old only because the server was idle shows its age and no stale banner, until the first poll. */
const clearIdleStaleness = (cluster: ClusterStatus): ClusterStatus =>
  !cluster.error && (cluster.ageMs ?? 0) < MAX_IDLE_AGE_MS ? { ...cluster, stale: false } : cluster;

/** Starts the page's only poll, from the status that the server inlined in the document. */
export function startPolling(): void {
  const inlinedJson = document.getElementById('status')?.textContent;
  const initialData = inlinedJson ? (JSON.parse(inlinedJson) as Status) : undefined;
  let pageBuild = initialData?.build;
  if (initialData) applyStatus({ ...initialData, clusters: initialData.clusters.map(clearIdleStaleness) });
  const isPollDue = initialData?.clusters.some(({ ageMs }) => (ageMs ?? 0) > initialData.refreshMs);

  new QueryObserver<Status>(queryClient, {
    queryKey: ['status'],
    async queryFn() {
      const status = await fetchStatus();
      pageBuild ??= status.build;
      if (status.build !== pageBuild) useStore.setState({ isOutdated: true });
      applyStatus(status);
      return status;
    },
    initialData,
    staleTime: isPollDue ? 0 : getPollIntervalMs(initialData),
    refetchInterval: ({ state }) => getPollIntervalMs(state.data),
  }).subscribe(({ error }) => error && useStore.setState({ statusPollError: error.message }));
}
