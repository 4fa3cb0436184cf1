import { getDominantShare, MEM, subtractAmounts } from '../../model/amounts.ts';
import type { Cluster } from '../../model/cluster.ts';
import type { Finding } from '../../model/note.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import { detectUnevenPartitions, listDemandFindings } from './demand-findings.ts';
import {
  detectFragmentation,
  detectMaintenance,
  detectOutOfServiceNodes,
  listStrandedFindings,
} from './node-findings.ts';

export interface FormattedFinding extends Pick<Finding, 'kind' | 'clusterShare' | 'link'> {
  /** Unique in its list, and independent of the values in `message`. */
  key: string;
  message: string;
}

/** A loss of capacity is a finding above this share of the peak. */
const CAPACITY_DROP_SHARE = 0.05;

/** The `subject` of each is the endpoint's name. */
export const listEndpointFindings = ({ endpoints }: Cluster): (Finding & { subject: string })[] =>
  endpoints.flatMap(({ name, path, service, error }) =>
    error === null
      ? []
      : {
          kind: 'endpoint-failed',
          subject: name,
          message: { code: 'finding.endpoint-failed', name, path, service, error },
          clusterShare: 0,
          link: { view: 'overview', params: {} },
        },
  );

const SETTLING_FINDING: Finding = {
  kind: 'settling',
  message: { code: 'finding.settling' },
  clusterShare: 0,
  link: { view: 'nodes', params: {} },
};

function detectCapacityDrop({ cluster, capture }: ClusterSnapshot): Finding | null {
  const { peak } = capture.history;
  const { total } = cluster.totals;
  if (!peak || !total || !cluster.isSettled) return null;
  const peakTotal = cluster.resourceNames.toAmounts(peak.total).slice(0, MEM + 1);
  const lost = subtractAmounts(peakTotal, total);
  const clusterShare = getDominantShare(lost, peakTotal);
  if (clusterShare <= CAPACITY_DROP_SHARE) return null;
  return {
    kind: 'capacity-drop',
    message: { code: 'finding.capacity-drop', lost, elapsedMs: capture.fetchedAt - peak.observedAt },
    clusterShare,
    link: { view: 'overview', params: { range: '1h' } },
  };
}

const rankFindings = (findings: readonly (Finding | null)[]): Finding[] =>
  findings.filter((finding) => finding !== null).sort((a, b) => b.clusterShare - a.clusterShare);

function collectFindings(snapshot: ClusterSnapshot): Finding[] {
  const { cluster } = snapshot;
  const { nodes } = cluster;
  const demandFindings = listDemandFindings(cluster);
  const strandedFindings = nodes ? listStrandedFindings(cluster, nodes) : [];
  // Pending demand and stranded resources are more specific than fragmentation.
  const hasSpecificFinding = demandFindings.length + strandedFindings.length > 0;
  return [
    ...listEndpointFindings(cluster),
    ...(cluster.isSettled ? [] : [SETTLING_FINDING]),
    ...rankFindings(demandFindings),
    ...rankFindings([
      detectUnevenPartitions(cluster),
      ...strandedFindings,
      nodes && detectOutOfServiceNodes(cluster, nodes),
      nodes && detectMaintenance(cluster, nodes),
      nodes && !hasSpecificFinding ? detectFragmentation(cluster, nodes) : null,
      detectCapacityDrop(snapshot),
      ...cluster.listFindings(),
    ]),
  ];
}

/** Lists missing input, then pending demand, then the rest. Within each group the largest `clusterShare` is first. */
export const listFindings = (snapshot: ClusterSnapshot): FormattedFinding[] =>
  collectFindings(snapshot).map(({ kind, subject, message, clusterShare, link }) => ({
    key: JSON.stringify([kind, subject, link]),
    kind,
    message: snapshot.formatter.formatLabel(message),
    clusterShare,
    link,
  }));
