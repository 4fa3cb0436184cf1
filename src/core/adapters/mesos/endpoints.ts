import type { EndpointFetcher } from '../../model/adapter.ts';
import type { Endpoint } from '../../model/endpoint.ts';
import { scrubMarathonInfo, scrubQueue } from './marathon/scrub.ts';
import { scrubMetrics } from './wire/metrics.ts';
import {
  createFrameworksScrubber,
  createStateScrubber,
  scrubAgents,
  scrubFlags,
  scrubMaintenanceStatus,
  scrubRoles,
  scrubVersion,
} from './wire/scrub.ts';

/** /state-summary repeats every agent, so above this size it is polled only once a minute. */
const LARGE_SUMMARY_BYTES = 2 ** 20;

/** No endpoint is in the master's read-write realm, so a read-only account is sufficient. The keys are stored in snapshots. */
export const ENDPOINTS = {
  slaves: { path: '/slaves', isEssential: true, scrub: scrubAgents },
  state: { path: '/state', isEssential: true, scrub: createStateScrubber('state') },
  'state-json': { path: '/state.json', isEssential: true, scrub: createStateScrubber('state-json') },
  'summary-agents': { path: '/state-summary', isEssential: true, scrub: createStateScrubber('summary-agents') },
  roles: { path: '/roles', scrub: scrubRoles },
  flags: { path: '/flags', scrub: scrubFlags },
  summary: {
    path: '/state-summary',
    getReuseMs: ({ byteCount }) => (byteCount > LARGE_SUMMARY_BYTES ? 60_000 : 0),
    scrub: createFrameworksScrubber('summary'),
  },
  metrics: { path: '/metrics/snapshot', scrub: scrubMetrics },
  maintenance: { path: '/maintenance/status', scrub: scrubMaintenanceStatus },
  version: { path: '/version', scrub: scrubVersion },
  frameworks: { path: '/frameworks', isOnDemand: true, scrub: createFrameworksScrubber('frameworks') },
  queue: { service: 'marathon', path: '/v2/queue', scrub: scrubQueue },
  info: { service: 'marathon', path: '/v2/info', scrub: scrubMarathonInfo },
} satisfies Record<string, Endpoint>;

export type EndpointName = keyof typeof ENDPOINTS;

/** Fallbacks for masters without /slaves, in descending order of detail. */
export const STATE_ENDPOINTS = ['state', 'state-json', 'summary-agents'] as const;

/** Returns the first of `STATE_ENDPOINTS` that responds. Only an absent endpoint falls back to the next one. */
async function fetchState(fetchEndpoint: EndpointFetcher): Promise<EndpointName | null> {
  for (const name of STATE_ENDPOINTS) {
    const result = await fetchEndpoint(name);
    if (result && 'text' in result) return name;
    if (result?.kind !== 'absent') break;
  }
  return null;
}

export async function pollEndpoints(fetchAnyEndpoint: EndpointFetcher): Promise<void> {
  const fetchEndpoint = (name: EndpointName): ReturnType<EndpointFetcher> => fetchAnyEndpoint(name);
  const marathonRequests = Promise.all([fetchEndpoint('queue'), fetchEndpoint('info')]);
  // Quota consumption is computed from the agents, so /slaves and /roles are requested concurrently.
  const [slaves] = await Promise.all([fetchEndpoint('slaves'), fetchEndpoint('roles')]);
  // Before 0.23 /slaves has no `used_resources`, and before 1.0 a standby returns an empty list. /state resolves both.
  const isStateNeeded =
    slaves && ('text' in slaves ? !slaves.text.includes('"used_resources"') : slaves.kind === 'absent');
  const stateEndpoint = isStateNeeded ? await fetchState(fetchAnyEndpoint) : null;
  const optionalEndpoints: EndpointName[] = ['flags', 'metrics', 'maintenance', 'version'];
  if (!stateEndpoint) optionalEndpoints.push('summary');
  await Promise.all([marathonRequests, ...optionalEndpoints.map(fetchEndpoint)]);
}
