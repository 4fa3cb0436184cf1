import { DEFAULT_SETTINGS } from '../../proxy/settings.ts';
import { openSource } from '../../proxy/upstream/open-source.ts';
import { PolledSource } from '../../proxy/upstream/polled-source.ts';
import { isResponse, type RequestResult } from '../../proxy/upstream/service.ts';
import type { PollResult, Source } from '../../proxy/upstream/source.ts';
import type { Upstream } from '../../proxy/upstream/upstream.ts';
import { ADAPTERS } from '../../src/core/adapters/index.ts';
import { formatCount, formatNumber } from '../../src/core/messages/format.ts';
import { getSchedulerText } from '../../src/core/messages/formatter.ts';
import type { Endpoint } from '../../src/core/model/endpoint.ts';
import { MissingDataError } from '../../src/core/model/errors.ts';
import { resolveClusters, type SourceOptions } from '../sources.ts';
import { printBlocks, printToStderr } from '../terminal/output.ts';
import { formatBulletList, formatTable, joinBlocks, listMessages } from '../terminal/text.ts';

export async function runDoctor(options: SourceOptions): Promise<number> {
  const clusters = await resolveClusters(options);
  const sources = await Promise.all(clusters.map((cluster) => openSource(cluster, DEFAULT_SETTINGS.refreshMs)));
  const results = await Promise.all(sources.map(checkCluster));
  printBlocks(results.map(({ text }) => text).join('\n\n\n'));
  const errors = results.flatMap(({ error }) => error ?? []);
  for (const error of errors) printToStderr(error);
  return errors.length > 0 ? 2 : 0;
}

async function checkCluster(source: Source): Promise<{ text: string; error: string | null }> {
  const upstream = source instanceof PolledSource ? source.upstream : null;
  let pollResult: PollResult | null = null;
  let error: string | null = null;
  try {
    pollResult = await source.pollForCommand();
  } catch (thrown) {
    if (!(thrown instanceof MissingDataError)) throw thrown;
    error = thrown.message;
  }

  const capturedResults = Object.entries({ ...pollResult?.capture.responses, ...pollResult?.capture.failures });
  const endpointResults = new Map<string, RequestResult | null>(upstream?.attempts.at(-1)?.results ?? capturedResults);
  const endpoints = Object.entries(ADAPTERS[source.kind]?.endpoints ?? {});
  for (const [name, endpoint] of endpoints) {
    if (upstream && pollResult && endpoint.isOnDemand) endpointResults.set(name, await upstream.requestEndpoint(name));
  }
  const { endpointImpacts, terminology } = getSchedulerText(source.kind);
  const rows = endpoints.flatMap(([name, endpoint]) => {
    const cells = formatEndpointResult(endpoint, endpointImpacts[name] as string, endpointResults.get(name), upstream);
    return cells ? [[`${endpoint.service ? `${endpoint.service} ` : ''}${endpoint.path.split('?')[0]}`, ...cells]] : [];
  });

  const snapshot = pollResult?.snapshot;
  const cluster = snapshot?.cluster;
  const clusterDetails = cluster && [
    [terminology.scheduler, cluster.version].filter(Boolean).join(' '),
    cluster.nodes ? formatCount(cluster.nodes.length, terminology.node) : `no list of ${terminology.node[1]}`,
    formatCount(cluster.tenants.length, terminology.tenant),
  ];
  const text = joinBlocks([
    [
      `${source.name}${source.isDemo ? ' (demo)' : ''}: ${clusterDetails ? `works; ${clusterDetails.join(', ')}` : 'gives no figures'}`,
      ...(upstream && !source.isDemo ? await checkReplicas(upstream, pollResult) : []),
    ],
    formatTable([{ title: 'Endpoint' }, { title: 'Result' }, { title: '' }], rows),
    formatBulletList('Notes', listMessages(snapshot?.formatter.formatNotes(snapshot.cluster.notes) ?? [])),
  ]);
  return { text, error };
}

/** Null for a fallback that was not needed. */
function formatEndpointResult(
  endpoint: Endpoint,
  impact: string,
  result: RequestResult | null | undefined,
  upstream: Upstream | null,
): [string, string] | null {
  const impactText = `Without it, ${impact}.`;
  if (result && isResponse(result)) return ['ok', `${formatNumber(Math.ceil(result.byteCount / 1000))} kB`];
  if (result) return [result.kind === 'absent' ? 'missing' : result.kind, `${result.message}. ${impactText}`];
  return upstream && endpoint.service && !upstream.services[endpoint.service] ? ['not configured', impactText] : null;
}

/** Also requests the replicas that the poll did not use, since a wrong address would otherwise fail only in a failover. */
function checkReplicas({ attempts, adapter, scheduler }: Upstream, pollResult: PollResult | null): Promise<string[]> {
  const probeEndpointName = Object.keys(pollResult?.capture.responses ?? {}).find(
    (name) => adapter.endpoints[name]?.isEssential,
  );
  return Promise.all(
    scheduler.addresses.map(async (address) => {
      const attempt = attempts.find((candidate) => candidate.address === address);
      if (attempt) return `  ${address.base}: ${attempt.failure?.message ?? 'leads'}`;
      const result = probeEndpointName ? await scheduler.requestReplica(address, probeEndpointName) : null;
      return `  ${address.base}: ${result ? (isResponse(result) ? 'responds too' : result.message) : 'not tried'}`;
    }),
  );
}
