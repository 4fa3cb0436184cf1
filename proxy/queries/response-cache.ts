import { LRUCache } from 'lru-cache';
import type { ResponseBody } from '../response-body.ts';

const ENTRY_OVERHEAD_BYTES = 1024;

/** `forceFetch(key, { context })` calls `context` once for all concurrent callers. Failures are not cached. */
export type ResponseCache = LRUCache<string, ResponseBody, () => Promise<ResponseBody>>;

export const createResponseCache = (maxBytes: number): ResponseCache =>
  new LRUCache({
    maxSize: maxBytes,
    sizeCalculation: (body, key) => body.sizeBytes + key.length + ENTRY_OVERHEAD_BYTES,
    // Evicting an entry that is still being computed must not fail its callers.
    ignoreFetchAbort: true,
    fetchMethod: (_key, _staleBody, { context: buildBody }) => buildBody(),
  });

export const buildCacheKey = (clusterName: string, captureId: string | null, ...parts: unknown[]): string =>
  JSON.stringify([clusterName, captureId, ...parts]);

/** Deletes the entries that were computed from the cluster's other captures. */
export function evictOtherCaptures(cache: ResponseCache, clusterName: string, captureId: string): void {
  for (const key of [...cache.keys()]) {
    const [keyClusterName, keyCaptureId] = JSON.parse(key);
    if (keyClusterName === clusterName && keyCaptureId !== captureId) cache.delete(key);
  }
}
