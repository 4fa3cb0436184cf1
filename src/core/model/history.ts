import { getDominantShare, subtractAmounts } from './amounts.ts';
import type { Capture, CaptureHistory } from './capture.ts';
import type { Cluster } from './cluster.ts';

const PEAK_LIFETIME_MS = 3_600_000;

interface ParsedCapture {
  capture: Pick<Capture, 'history' | 'fetchedAt'>;
  cluster: Cluster;
}

/** Returns the history for the next capture of the same cluster. */
export function computeNextHistory({ capture: { history, fetchedAt }, cluster }: ParsedCapture): CaptureHistory {
  const { firstSeenAt, peak } = history;
  const { resourceNames, totals } = cluster;
  const isPeakRetained = (): boolean => {
    if (!peak || fetchedAt - peak.observedAt >= PEAK_LIFETIME_MS) return false;
    const peakTotal = resourceNames.toAmounts(peak.total);
    return !totals.total || getDominantShare(subtractAmounts(peakTotal, totals.total), peakTotal) > 0;
  };
  const currentPeak = totals.total && { total: resourceNames.toResources(totals.total), observedAt: fetchedAt };
  return {
    firstSeenAt: Object.fromEntries(cluster.listOngoingConditions().map((key) => [key, firstSeenAt[key] ?? fetchedAt])),
    peak: isPeakRetained() ? peak : currentPeak,
  };
}
