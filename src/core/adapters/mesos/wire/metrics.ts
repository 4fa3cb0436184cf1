/** `/metrics/snapshot` names every role that has quota, whatever the ACLs allow, so only sums over all roles are kept. */
import { asNumber, asObject, type JsonObject, parseResponseJson } from '../../../model/json.ts';

const ALLOWED_METRICS = ['master/slaves_unreachable', 'master/elected', 'registrar/registry_size_bytes'];
const ROLE_QUOTA_METRIC = /^allocator\/mesos\/quota\/roles\/(.+)\/resources\/(.+)\/(guarantee|limit)$/;
const QUOTA_SUM_METRIC = /^quota_sum\/(guarantee|limit|unused_guarantee)\/(.+)$/;

export type QuotaSumKind = 'guarantee' | 'limit' | 'unused_guarantee';

/** Returns each quota sum of a scrubbed response, as its kind, its resource name and its amount. */
export const listQuotaSums = (metrics: JsonObject): [QuotaSumKind, string, number][] =>
  Object.entries(metrics).flatMap(([key, value]) => {
    const [, kind, resource] = QUOTA_SUM_METRIC.exec(key) ?? [];
    return resource && typeof value === 'number' ? [[kind as QuotaSumKind, resource, value]] : [];
  });

export function scrubMetrics(text: string): string {
  const metrics = asObject(parseResponseJson('metrics', text));
  const allowed: Record<string, number> = {};
  const addToSum = (kind: string, resource: string, amount: number): void => {
    const key = `quota_sum/${kind}/${resource}`;
    allowed[key] = (allowed[key] ?? 0) + amount;
  };
  for (const [key, value] of Object.entries(metrics)) {
    if (typeof value !== 'number') continue;
    if (ALLOWED_METRICS.includes(key) || QUOTA_SUM_METRIC.test(key)) allowed[key] = value;
    const [, role, resource, kind] = ROLE_QUOTA_METRIC.exec(key) ?? [];
    if (!resource || !kind) continue;
    addToSum(kind, resource, value);
    if (kind !== 'guarantee') continue;
    // Neither metric exceeds what the allocator charges to the role. `consumed` exists from 1.10 on.
    const usages = ['consumed', 'offered_or_allocated'].map(
      (name) => asNumber(metrics[`allocator/mesos/quota/roles/${role}/resources/${resource}/${name}`]) ?? 0,
    );
    addToSum('unused_guarantee', resource, Math.max(0, value - Math.max(...usages)));
  }
  return JSON.stringify(allowed);
}
