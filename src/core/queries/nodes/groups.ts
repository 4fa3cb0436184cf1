import { createTextGetter, resolveField } from '../../filter/field.ts';
import { formatFieldName, sortValueEntries } from '../../filter/values.ts';
import type { Amounts } from '../../model/amounts.ts';
import type { Cluster } from '../../model/cluster.ts';
import { InputError } from '../../model/errors.ts';
import { type AmountField, formatFilterTerm } from '../../model/filter-term.ts';
import type { ClusterNode } from '../../model/node.ts';
import { formatValueLabel } from '../shared/value-label.ts';
import type { NodeAggregator } from './aggregation.ts';

export interface NodeGroup {
  label: string;
  /** The filter term that selects `nodes` from the list, or null if no single term does. */
  term: string | null;
  nodes: readonly ClusterNode[];
}

/** A group with its sums, each of which is computed on first access. */
export class AggregatedGroup implements NodeGroup {
  readonly label: string;
  readonly term: string | null;
  readonly nodes: readonly ClusterNode[];
  readonly #aggregator: NodeAggregator;
  readonly #sums: Partial<Record<AmountField, Amounts>> = {};

  constructor({ label, term, nodes }: NodeGroup, aggregator: NodeAggregator) {
    this.label = label;
    this.term = term;
    this.nodes = nodes;
    this.#aggregator = aggregator;
  }

  getAmounts(field: AmountField): Amounts {
    this.#sums[field] ??= this.#aggregator.sumField(this.nodes, field);
    return this.#sums[field];
  }

  /** Null if the request has no task. */
  countTasks(): number | null {
    return this.#aggregator.countTasks(this.nodes);
  }
}

/** Returns the groups in the natural order of their values, with the nodes that lack the field last. Throws InputError. */
export function groupNodes(nodes: readonly ClusterNode[], groupField: string, cluster: Cluster): NodeGroup[] {
  const field = resolveField(groupField.trim(), cluster);
  if (field.kind === 'resource') {
    throw new InputError('group: name an attribute, state or partition, not an amount.', 'group');
  }
  const name = formatFieldName(field);
  return sortValueEntries([...Map.groupBy(nodes, createTextGetter(field))]).map(([value, members]) => ({
    label: value === undefined ? `(no ${field.name})` : formatValueLabel(field, value),
    term: value === undefined ? formatFilterTerm(name, '!has') : formatFilterTerm(name, '=', value),
    nodes: members,
  }));
}
