/** The text fields of a cluster's nodes, and their distinct values. */
import type { Cluster } from '../model/cluster.ts';
import { formatAttributeField } from '../model/filter-term.ts';
import type { ClusterNode } from '../model/node.ts';
import { createTextGetter, type TextField } from './field.ts';
import { sortNaturally } from './natural-sort.ts';

export interface ValueCount {
  value: string;
  count: number;
}

/** Returns the name of `field` in a filter, a link or a column key. */
export const formatFieldName = (field: TextField): string =>
  field.kind === 'attribute' ? formatAttributeField(field.name) : field.name;

/** In descending order of the number of nodes that have the attribute. */
export const listAttributeFields = (cluster: Cluster): TextField[] =>
  [...cluster.getAttributeCounts()].sort(([, a], [, b]) => b - a).map(([name]) => ({ kind: 'attribute', name }));

/** Returns the fields by which nodes can be grouped, which excludes `host` and `id`. */
export function listGroupingFields(cluster: Cluster): TextField[] {
  const fields: TextField[] = [{ kind: 'built-in', name: 'state' }];
  if (cluster.features.hasPartitions) fields.push({ kind: 'built-in', name: 'partition' });
  if (cluster.nodes?.some((node) => node.maintenance)) fields.push({ kind: 'built-in', name: 'maintenance' });
  return [...fields, ...listAttributeFields(cluster)];
}

/** Returns the number of `nodes` that have each value of `field`. */
export function countValues(nodes: readonly ClusterNode[], field: TextField): Map<string, number> {
  const getText = createTextGetter(field);
  const counts = new Map<string, number>();
  for (const node of nodes) {
    const text = getText(node);
    if (text !== undefined) counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  return counts;
}

/** Sorts by each entry's key in natural order, with the empty key (the default partition) first and undefined last. */
export const sortValueEntries = <Entry extends [string | undefined, unknown]>(entries: readonly Entry[]): Entry[] =>
  sortNaturally(entries, ([value]) => (value === '' ? Number.NEGATIVE_INFINITY : (value ?? null)));

/** Returns the `maxCount` most frequent values, in natural order. */
export function listMostCommonValues(counts: Iterable<[string, number]>, maxCount: number): ValueCount[] {
  const mostCommon = [...counts].sort(([, a], [, b]) => b - a).slice(0, maxCount);
  return sortValueEntries(mostCommon).map(([value, count]) => ({ value, count }));
}
