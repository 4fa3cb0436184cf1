/** Queries the built Vacancy, and converts its report and the scheduler's internal state to one comparable form. */
import { runVacancy } from '../e2e/support/server.ts';
import type { InternalState } from '../src/core/adapters/yarn/testing/recordings.ts';
import type { Amounts, Probe } from '../src/core/adapters/yarn/testing/scenario.ts';
import type { ClusterReport, Report } from '../src/core/api/schemas.ts';
import type { FitResult } from '../src/core/queries/fit/types.ts';
import type { PendingRequestDetail } from '../src/core/queries/pending/requests.ts';

type ReportedAmounts = ClusterReport['total'];

async function fetchJson<Body>(url: string): Promise<Body> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`GET ${url} returned ${response.status}: ${await response.text()}`);
  return (await response.json()) as Body;
}

export async function runReportCommand(sourceArgs: string[], env: Record<string, string> = {}): Promise<ClusterReport> {
  const { stdout, stderr, code } = await runVacancy(['report', ...sourceArgs, '--json'], { env });
  if (code !== 0) throw new Error(`vacancy report exited with code ${code}: ${stderr}`);
  return (JSON.parse(stdout) as Report).clusters[0] as ClusterReport;
}

export async function fetchReport(serverUrl: string): Promise<ClusterReport> {
  return (await fetchJson<Report>(`${serverUrl}/api/report`)).clusters[0] as ClusterReport;
}

export function fetchFit(serverUrl: string, { queue, partition, user, shape }: Probe): Promise<FitResult> {
  const query = new URLSearchParams({ tenant: queue, ...(partition && { partition }), ...(user && { user }) });
  for (const [name, amount] of Object.entries(shape)) {
    if (['cpus', 'mem', 'gpus'].includes(name)) query.append(name, String(amount));
    else query.append('resource', `${name}=${amount}`);
  }
  return fetchJson(`${serverUrl}/api/clusters/yarn/fit?${query}`);
}

/** Returns the cause's key for each pending request of an application. */
export async function fetchPendingCauses(serverUrl: string, applicationId: string): Promise<string[]> {
  const url = `${serverUrl}/api/clusters/yarn/captures/latest/queries/pendingRequests?application=${applicationId}`;
  const { result } = await fetchJson<{ result: PendingRequestDetail[] }>(url);
  return result.map(({ cause }) => cause.code);
}

export function omitZeros(amounts: ReportedAmounts): ReportedAmounts {
  return amounts && Object.fromEntries(Object.entries(amounts).filter(([, amount]) => amount !== 0));
}

export function getReportedPartitions(report: ClusterReport): object {
  const partitions = report.partitions.map(({ name, nodes, total, allocated, pending }) => ({
    name,
    nodes,
    total: omitZeros(total),
    allocated: omitZeros(allocated),
    pending: omitZeros(pending),
  }));
  return indexNonEmptyPartitions(partitions);
}

export function getExpectedPartitions({ partitions }: InternalState): object {
  return indexNonEmptyPartitions(
    Object.entries(partitions).map(([name, { reserved, ...fields }]) => ({ name, ...fields })),
  );
}

/** Indexes by name. Omits a partition with no nodes and no pending resources, which a report may or may not list. */
function indexNonEmptyPartitions(
  partitions: { name: string; nodes: number | null; pending: ReportedAmounts | Amounts }[],
): object {
  const nonEmpty = partitions.filter(({ nodes, pending }) => nodes !== 0 || Object.keys(pending ?? {}).length > 0);
  return Object.fromEntries(nonEmpty.map(({ name, ...fields }) => [name, fields]));
}
