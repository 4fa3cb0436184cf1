import type { EndpointFetcher } from '../../model/adapter.ts';
import type { EndpointFailure, EndpointResponse } from '../../model/capture.ts';
import type { Endpoint } from '../../model/endpoint.ts';
import { SETTLING_MS } from './settling.ts';
import { createScrubber } from './wire/scrub.ts';

export const API_PATH = '/ws/v1/cluster';
const BEAN_QUERY_PATH = '/jmx?qry=Hadoop:service=ResourceManager,name=';
const MINUTE_MS = 60_000;
/** The application list is reused for one second per 0.5 MB, which limits the load on a busy ResourceManager. */
const APPS_BYTES_PER_MS = 500;

export const ENDPOINTS = {
  info: { path: `${API_PATH}/info`, scrub: createScrubber('info') },
  nodes: { path: `${API_PATH}/nodes`, isEssential: true, scrub: createScrubber('nodes') },
  scheduler: { path: `${API_PATH}/scheduler`, isEssential: true, scrub: createScrubber('scheduler') },
  metrics: { path: `${API_PATH}/metrics`, scrub: createScrubber('metrics') },
  /** Replaces `metrics` in a poll in which both `nodes` and `scheduler` failed. */
  totals: { path: `${API_PATH}/metrics`, isEssential: true, scrub: createScrubber('metrics', 'totals') },
  apps: {
    path: `${API_PATH}/apps?states=ACCEPTED,RUNNING`,
    getReuseMs: ({ byteCount }) => Math.min(MINUTE_MS, Math.floor(byteCount / APPS_BYTES_PER_MS / 1000) * 1000),
    scrub: createScrubber('apps'),
  },
  labels: { path: `${API_PATH}/get-node-labels`, getReuseMs: () => MINUTE_MS, scrub: createScrubber('labels') },
  overview: { path: `${API_PATH}/scheduler-overview`, getReuseMs: () => MINUTE_MS, scrub: createScrubber('overview') },
  // 2.7 selects the format by the query, later releases by the Accept header.
  conf: { path: '/conf?format=json', getReuseMs: () => 10 * MINUTE_MS, scrub: createScrubber('conf') },
  jmx: { path: `${BEAN_QUERY_PATH}QueueMetrics,q0=root`, isEssential: true, scrub: createScrubber('jmx') },
  /** The same bean as `jmx`. It identifies the resource calculator on a small idle cluster. */
  calculator: {
    path: `${BEAN_QUERY_PATH}QueueMetrics,q0=root`,
    getReuseMs: () => MINUTE_MS,
    scrub: createScrubber('jmx', 'calculator'),
  },
  'jmx-partitions': {
    path: `${BEAN_QUERY_PATH}PartitionQueueMetrics,partition=*`,
    scrub: createScrubber('jmx', 'jmx-partitions'),
  },
} satisfies Record<string, Endpoint>;

export type EndpointName = keyof typeof ENDPOINTS;

/** If so, the applications' start times are needed to distinguish a failover from a first start. */
function isRecentlyStarted(info: EndpointResponse | EndpointFailure | null): boolean {
  if (!info || !('text' in info)) return false;
  return info.fetchedAt - Number(/"startedOn":"?(\d+)/.exec(info.text)?.[1]) <= SETTLING_MS;
}

export async function pollEndpoints(fetchEndpoint: EndpointFetcher): Promise<void> {
  const fetchText = async (name: EndpointName): Promise<string | null> => {
    const result = await fetchEndpoint(name);
    return result && 'text' in result ? result.text : null;
  };
  const [nodes, scheduler, info] = await Promise.all([
    fetchText('nodes'),
    fetchText('scheduler'),
    fetchEndpoint('info'),
  ]);
  // Only the Capacity Scheduler from 2.8 on reports pending resources by partition. Scrubbing drops a zero `pending`.
  const hasQueuePending = scheduler?.includes('"resourceUsagesByPartition"') ?? false;
  const isNothingPending = hasQueuePending && !scheduler?.includes('"pending":');
  const canBeMemoryOnly = hasQueuePending && !/"amLimit":\{"memory":\d+,"vCores":(?![01]\b)/.test(scheduler ?? '');
  const [metrics] = await Promise.all([
    fetchText(nodes === null && scheduler === null ? 'totals' : 'metrics'),
    fetchText('labels'),
    fetchText('overview'),
    fetchText('conf'),
    isNothingPending && !isRecentlyStarted(info) ? null : fetchText('apps'),
    canBeMemoryOnly ? fetchText('calculator') : null,
    scheduler === null ? fetchText('jmx-partitions') : null,
  ]);
  if (!hasQueuePending && !metrics?.includes('"pendingMB"')) await fetchText('jmx');
}
