import { buildClusterReport } from '../../../api/report.ts';
import type { ClusterReport } from '../../../api/schemas.ts';
import type { Capture } from '../../../model/capture.ts';
import type { Cluster } from '../../../model/cluster.ts';
import type { Params } from '../../../model/link.ts';
import { type ClusterSnapshot, openCapture } from '../../../queries/cluster-snapshot.ts';
import type { FitResult } from '../../../queries/fit/types.ts';
import { runQuery } from '../../../queries/run-query.ts';
import type { Summary } from '../../../queries/summary/types.ts';
import type { WhatIfResult } from '../../../queries/what-if/types.ts';
import type { Probe } from './scenario.ts';

export const openSnapshot = (capture: Capture): ClusterSnapshot =>
  openCapture(capture, () => Promise.reject(new Error('YARN has no on-demand endpoint')));

export const parseCluster = (capture: Capture): Cluster => openSnapshot(capture).cluster;

/** Returns what `vacancy fit --json` prints. */
export const queryFit = async (capture: Capture, params: Params): Promise<FitResult> =>
  runQuery('fit', openSnapshot(capture), params);

/** Returns what `vacancy report --json` prints. */
export const buildReport = (capture: Capture): ClusterReport =>
  buildClusterReport(
    { name: 'yarn', kind: 'yarn', stale: false, error: null, demo: false, snapshot: false },
    openSnapshot(capture),
    {
      nodes: false,
    },
  );

/** Without `tenant`, the summary is for any queue. */
export const querySummary = async (capture: Capture, tenant?: string): Promise<Summary> =>
  runQuery('summary', openSnapshot(capture), { tenant });

export const queryWhatIf = (capture: Capture, params: Params): Promise<WhatIfResult> =>
  runQuery('whatIf', openSnapshot(capture), params);

export function buildProbeParams({ queue, partition, user, shape }: Probe): Params {
  const { cpus = 0, mem = 0, gpus = 0, ...custom } = shape;
  const resources = Object.entries(custom).map((pair) => pair.join('='));
  return {
    tenant: queue,
    ...(partition !== undefined && { partition: partition || '(default)' }),
    ...(user && { user }),
    cpus: String(cpus),
    mem: String(mem),
    ...(gpus > 0 && { gpus: String(gpus) }),
    ...(resources.length > 0 && { resource: resources.join() }),
  };
}
