import { DEFAULT_SETTINGS } from '../../proxy/settings.ts';
import { openSource } from '../../proxy/upstream/open-source.ts';
import type { PollResult, Source } from '../../proxy/upstream/source.ts';
import { buildClusterReport } from '../../src/core/api/report.ts';
import type { ClusterReport, Report } from '../../src/core/api/schemas.ts';
import type { Cluster } from '../../src/core/model/cluster.ts';
import { MissingDataError } from '../../src/core/model/errors.ts';
import { resolveClusters, type SourceOptions } from '../sources.ts';
import { printBlocks, printJson, printToStderr } from '../terminal/output.ts';
import { formatReport } from '../terminal/report-text.ts';

/** A cluster whose result is older than this when the last cluster has been read is polled again. */
const MAX_RESULT_AGE_MS = 5000;

interface ClusterResult {
  source: Source;
  entry: ClusterReport;
  /** Null if the poll failed. */
  cluster: Cluster | null;
  finishedAt: number;
}

export async function runReport(options: SourceOptions & { json?: boolean }): Promise<number> {
  const clusters = await resolveClusters(options);
  const sources = await Promise.all(clusters.map((cluster) => openSource(cluster, DEFAULT_SETTINGS.refreshMs)));
  const includesNodes = options.json === true;
  const firstResults = await Promise.all(
    sources.map((source) => readCluster(source, () => source.pollForCommand(), includesNodes)),
  );
  // Polls again each cluster whose result exceeded MAX_RESULT_AGE_MS while a slower cluster was read.
  const results = await Promise.all(
    firstResults.map((result) => {
      const { source, cluster, finishedAt } = result;
      const isStale = cluster !== null && Date.now() - finishedAt > MAX_RESULT_AGE_MS;
      return isStale ? readCluster(source, () => source.pollCluster(), includesNodes) : result;
    }),
  );
  if (options.json) {
    printJson({ schema: 1, clusters: results.map(({ entry }) => entry) } satisfies Report);
  } else {
    const texts = results.flatMap(({ entry, cluster }) => (cluster ? formatReport(entry, cluster) : []));
    if (texts.length > 0) printBlocks(texts.join('\n\n\n'));
  }
  const errors = results.flatMap(({ entry }) => entry.error ?? []);
  for (const error of errors) printToStderr(error);
  return errors.length > 0 ? 2 : 0;
}

async function readCluster(
  source: Source,
  pollCluster: () => Promise<PollResult>,
  includesNodes: boolean,
): Promise<ClusterResult> {
  const { name, kind, isDemo } = source;
  const buildResult = (snapshot: PollResult['snapshot'] | null, error: string | null): ClusterResult => {
    const state = { name, kind, demo: isDemo, snapshot: source.origin === 'snapshot', stale: error !== null, error };
    const entry = buildClusterReport(state, snapshot, { nodes: includesNodes });
    return { source, entry, cluster: snapshot?.cluster ?? null, finishedAt: Date.now() };
  };
  try {
    return buildResult((await pollCluster()).snapshot, null);
  } catch (error) {
    if (!(error instanceof MissingDataError)) throw error;
    return buildResult(null, error.message);
  }
}
