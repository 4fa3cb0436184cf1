import type { Cluster } from '../model/cluster.ts';
import type { Message } from '../model/message.ts';
import type { ClusterNode } from '../model/node.ts';
import type { Note } from '../model/note.ts';
import { resolveField } from './field.ts';
import { parseFilter } from './parse.ts';

function listValueHints(nodes: readonly ClusterNode[], attribute: string, filterValues: readonly string[]): Message[] {
  const isFilterValue = (value: string): boolean => filterValues.includes(value);
  const firstValues = new Set<string>();
  let nodeCount = 0;
  for (const node of nodes) {
    const values = node.attributes.get(attribute);
    if (values?.[0] === undefined) continue;
    firstValues.add(values[0]);
    if (values.length > 1 && values.findIndex(isFilterValue) > 0) nodeCount++;
  }
  const lowerValues = new Set(filterValues.map((value) => value.toLowerCase()));
  const values = [...firstValues].filter((value) => lowerValues.has(value.toLowerCase()) && !isFilterValue(value));
  const hints: Message[] = [];
  if (values.length > 0) hints.push({ code: 'filter.case-mismatch', attribute, values });
  if (nodeCount > 0) hints.push({ code: 'filter.repeated-attribute', attribute, nodeCount });
  return hints;
}

/** Returns the reasons why `filter` may match other nodes than intended. */
export function listFilterHints(filter: string, cluster: Cluster): Message[] {
  return parseFilter(filter).flatMap((term): Message[] => {
    if (term.kind === 'word') return [];
    if (term.kind === 'has' && cluster.resourceNames.findIndex(term.field) !== undefined) return [];
    const field = resolveField(term.field, cluster);
    if (field.kind !== 'attribute') return [];
    if (!cluster.getAttributeCounts().has(field.name))
      return [{ code: 'filter.unknown-attribute', attribute: field.name }];
    return term.kind === 'compare' && term.operator.endsWith('=')
      ? listValueHints(cluster.nodes ?? [], field.name, term.values)
      : [];
  });
}

export const listFilterNotes = (filter: string, cluster: Cluster): Note[] =>
  listFilterHints(filter, cluster).map((message) => ({ kind: 'filter', message }));
