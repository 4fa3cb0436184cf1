/** The codes of the hints that say why a filter may match other nodes than intended. */
export interface FilterMessageArgs {
  'filter.unknown-attribute': { attribute: string };
  /** `values` differ from a value of the filter only in case. */
  'filter.case-mismatch': { attribute: string; values: readonly string[] };
  /** On `nodeCount` nodes, a value of the filter is not the first value of the repeated attribute. */
  'filter.repeated-attribute': { attribute: string; nodeCount: number };
}
