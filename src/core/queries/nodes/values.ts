import type { CacheSlot } from '../../evaluation/result-cache.ts';
import { createTextGetter, type TextField } from '../../filter/field.ts';
import { formatFieldName, listGroupingFields, listMostCommonValues } from '../../filter/values.ts';
import type { Cluster } from '../../model/cluster.ts';
import { formatFilterTerm } from '../../model/filter-term.ts';
import type { Query } from '../query.ts';
import { listAllNodes } from '../shared/filtered-nodes.ts';
import { formatValueLabel } from '../shared/value-label.ts';
import { type NodeCriteria, parseNodeCriteria } from './input.ts';
import { selectNodes } from './selection.ts';

/** A field with more distinct values than this lists only `TRUNCATED_VALUE_COUNT` of them. */
const MAX_VALUE_COUNT = 12;
const TRUNCATED_VALUE_COUNT = 6;

export interface FieldValues {
  field: string;
  /** The most frequent values, followed by an entry for the nodes that lack the field. `count` is of nodes. */
  values: { label: string; count: number; term: string }[];
  /** The number of distinct values that `values` omits. */
  omittedCount: number;
}

/** One field of every node, dictionary-encoded: integers are counted many times faster than strings. */
interface EncodedField {
  field: TextField;
  /** Codes start at 1. 0 means that the node lacks the field. */
  codesByValue: Map<string, number>;
  /** By index in `Cluster.nodes`. */
  codes: Uint32Array;
}

const ENCODED_FIELDS: CacheSlot<EncodedField[]> = { maxEntries: 1 };

function encodeFields(cluster: Cluster): EncodedField[] {
  const nodes = listAllNodes(cluster);
  const fields = listGroupingFields(cluster).map((field) => ({
    field,
    getText: createTextGetter(field),
    codesByValue: new Map<string, number>(),
    codes: new Uint32Array(nodes.length),
  }));
  nodes.forEach((node, index) => {
    for (const { getText, codesByValue, codes } of fields) {
      const text = getText(node);
      if (text !== undefined)
        codes[index] = codesByValue.get(text) ?? codesByValue.set(text, codesByValue.size + 1).size;
    }
  });
  return fields;
}

/** Returns null if none of the nodes at `nodeIndexes` has the field. */
function countFieldValues(
  { field, codesByValue, codes }: EncodedField,
  nodeIndexes: readonly number[],
): FieldValues | null {
  const countsByCode = new Uint32Array(codesByValue.size + 1);
  for (const index of nodeIndexes) (countsByCode[codes[index] as number] as number)++;
  const counts: [string, number][] = [];
  for (const [value, code] of codesByValue) if (countsByCode[code]) counts.push([value, countsByCode[code]]);
  if (counts.length === 0) return null;
  const name = formatFieldName(field);
  const listedCount = counts.length > MAX_VALUE_COUNT ? TRUNCATED_VALUE_COUNT : counts.length;
  const values = listMostCommonValues(counts, listedCount).map(({ value, count }) => ({
    label: formatValueLabel(field, value),
    count,
    term: formatFilterTerm(name, '=', value),
  }));
  if (countsByCode[0]) values.push({ label: '(none)', count: countsByCode[0], term: formatFilterTerm(name, '!has') });
  return { field: name, values, omittedCount: counts.length - listedCount };
}

/** Counts the selected nodes that have each value of each grouping field. */
export const nodeValues: Query<NodeCriteria, FieldValues[]> = {
  parseInput: parseNodeCriteria,
  run(snapshot, criteria) {
    const { nodeIndexes } = selectNodes(snapshot, criteria);
    return snapshot.context.cache
      .memoize(ENCODED_FIELDS, '', () => encodeFields(snapshot.cluster))
      .flatMap((field) => countFieldValues(field, nodeIndexes) ?? []);
  },
};
