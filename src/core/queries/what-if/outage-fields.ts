import { listCountedNodes } from '../../evaluation/context.ts';
import { countValues, formatFieldName, listGroupingFields, listMostCommonValues } from '../../filter/values.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { Query } from '../query.ts';
import { formatValueLabel } from '../shared/value-label.ts';

/** A field, and the values by which a what-if could select the nodes to remove. */
export interface OutageField {
  field: string;
  /** The number of distinct values, of which `values` has the most common. */
  valueCount: number;
  values: { value: string; label: string; nodeCount: number }[];
}

const MAX_FIELDS = 12;
const MAX_VALUES = 300;

/** The names of fields that are usually fault domains, in the order in which they are listed. */
const FAULT_DOMAIN_PATTERNS = [/rack/i, /zone|^az$/i, /region|data_?cent|^dc$/i, /^(maintenance|partition)$/];

function getFieldRank(name: string): number {
  const index = FAULT_DOMAIN_PATTERNS.findIndex((pattern) => pattern.test(name));
  return index < 0 ? FAULT_DOMAIN_PATTERNS.length : index;
}

/** Omits the values that every node has. */
function listOutageFields({ cluster, context }: ClusterSnapshot): OutageField[] {
  const nodes = listCountedNodes(context);
  return listGroupingFields(cluster)
    .sort((a, b) => getFieldRank(a.name) - getFieldRank(b.name))
    .slice(0, MAX_FIELDS)
    .flatMap((field) => {
      const counts = [...countValues(nodes, field)].filter(([, count]) => count < nodes.length);
      const values = listMostCommonValues(counts, MAX_VALUES).map(({ value, count }) => ({
        value,
        label: formatValueLabel(field, value),
        nodeCount: count,
      }));
      return values.length > 0 ? { field: formatFieldName(field), valueCount: counts.length, values } : [];
    });
}

export const outageFields: Query<null, OutageField[]> = { parseInput: () => null, run: listOutageFields };
