import type { Status } from '../../src/core/api/status.ts';
import { getOrCreate } from '../../src/core/model/lazy.ts';
import { ResponseBody } from '../response-body.ts';

const MEMO_LIFETIME_MS = 250;

/** Calls `compute` once per `MEMO_LIFETIME_MS`, and again whenever a cluster's capture, staleness or error changes. */
export function memoizeByStatus<Result>(compute: (status: Status) => Result): (status: Status) => Result {
  let cached: { key: string; result: Result } | undefined;
  return (status) => {
    const states = status.clusters.map(({ captureId, stale, error }) => [captureId, stale, error]);
    const key = JSON.stringify([Math.floor(Date.now() / MEMO_LIFETIME_MS), states]);
    if (cached?.key !== key) cached = { key, result: compute(status) };
    return cached.result;
  };
}

/** Returns a function that serializes `status` without the summaries in `knownSummaryIds`, once per combination. */
export function createStatusBodyCache(status: Status): (knownSummaryIds: string) => ResponseBody {
  const bodies = new Map<string, ResponseBody>();
  return (knownSummaryIds) => {
    const isOmitted = status.clusters.map(({ summaryId }) => summaryId !== null && knownSummaryIds.includes(summaryId));
    return getOrCreate(bodies, isOmitted.join(), () => {
      const clusters = status.clusters.map((cluster, index) =>
        isOmitted[index] ? { ...cluster, summary: null } : cluster,
      );
      return new ResponseBody(JSON.stringify({ ...status, clusters }));
    });
  };
}
