import { compileFilter } from '../filter/compile.ts';
import type { NodeAvailability } from '../model/policy.ts';
import type { EvaluationContext } from './context.ts';
import { createOfferableGetter } from './limits.ts';
import type { CacheSlot } from './result-cache.ts';

const FILTER_MATCHES: CacheSlot<boolean[]> = { maxEntries: 4 };

/** Returns whether each node of `context` matches `filter`, or null if the filter is empty. */
export function matchNodeFilter(context: EvaluationContext, filter: string, parameterName = 'where'): boolean[] | null {
  if (!filter.trim()) return null;
  const { cluster, policy, nodes, availabilities, cache } = context;
  return cache.memoize(FILTER_MATCHES, filter, () => {
    const isMatch = compileFilter(filter, cluster, parameterName);
    const getOfferable = createOfferableGetter(policy);
    return nodes.map((node, index) =>
      isMatch(node, () => getOfferable(node, availabilities[index] as NodeAvailability)),
    );
  });
}
