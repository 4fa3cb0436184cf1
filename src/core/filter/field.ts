import { quoteExcerpt } from '../messages/excerpt.ts';
import type { Cluster } from '../model/cluster.ts';
import { MissingDataError } from '../model/errors.ts';
import { AMOUNT_FIELDS, type AmountField, BUILT_IN_FIELDS, type BuiltInField } from '../model/filter-term.ts';
import { formatList } from '../model/list.ts';
import type { ClusterNode } from '../model/node.ts';
import { throwFilterError } from './error.ts';

export type TextField = { kind: 'built-in'; name: BuiltInField } | { kind: 'attribute'; name: string };

/** One resource of one of a node's amounts, such as `idle.mem`. */
export interface ResourceField {
  kind: 'resource';
  amountField: AmountField;
  resource: string;
  resourceIndex: number;
}

const ATTRIBUTE_PREFIX = 'attr.';
const MAX_LISTED_RESOURCES = 8;

const RESOURCE_ALIASES: ReadonlyMap<string, string> = new Map([
  ['cpu', 'cpus'],
  ['vcore', 'cpus'],
  ['vcores', 'cpus'],
  ['memory', 'mem'],
  ['gpu', 'gpus'],
]);

/** Returns the exact match of `name`, or else its only case-insensitive match. Throws InputError if there are several. */
function findName(name: string, candidates: readonly string[]): string | undefined {
  if (candidates.includes(name)) return name;
  const matches = candidates.filter((candidate) => candidate.toLowerCase() === name.toLowerCase());
  if (matches.length > 1)
    throwFilterError(`${quoteExcerpt(name)} could be ${formatList(matches)}; match the case of one`);
  return matches[0];
}

function resolveResourceField(amountField: AmountField, name: string, cluster: Cluster): ResourceField {
  const names = cluster.resourceNames.all;
  const resource =
    findName(name, names) ??
    RESOURCE_ALIASES.get(name.toLowerCase()) ??
    throwFilterError(
      `there is no resource ${quoteExcerpt(name)}; this cluster has ${formatList(names, MAX_LISTED_RESOURCES)}`,
    );
  return { kind: 'resource', amountField, resource, resourceIndex: names.indexOf(resource) };
}

function resolveAttributeField(name: string, cluster: Cluster): TextField {
  const attributeNames = [...cluster.getAttributeCounts().keys()];
  // "@zone" is the scheduler's own property of a node. "zone" resolves to it unless an attribute has that name.
  const attributeName = findName(name, attributeNames) ?? findName(`@${name}`, attributeNames);
  const lowerName = name.toLowerCase();
  if (!attributeName && (RESOURCE_ALIASES.has(lowerName) || cluster.resourceNames.findIndex(lowerName) !== undefined)) {
    throwFilterError(
      `${quoteExcerpt(name)} is a resource; say which figure, as in total.${lowerName} or offerable.${lowerName}`,
    );
  }
  return { kind: 'attribute', name: attributeName ?? name };
}

/** An unknown `name` resolves to an attribute that no node has. Throws InputError or MissingDataError. */
export function resolveField(name: string, cluster: Cluster): TextField | ResourceField {
  const lowerName = name.toLowerCase();
  if (lowerName.startsWith(ATTRIBUTE_PREFIX)) return { kind: 'attribute', name: name.slice(ATTRIBUTE_PREFIX.length) };
  const builtInField = BUILT_IN_FIELDS.find((field) => field === lowerName);
  if (builtInField === 'maintenance' && !cluster.known.maintenance) {
    throw new MissingDataError(
      'The maintenance schedule could not be read, so a filter on maintenance has no result; retry later.',
    );
  }
  if (builtInField) return { kind: 'built-in', name: builtInField };
  const amountField = AMOUNT_FIELDS.find((field) => lowerName.startsWith(`${field}.`));
  return amountField
    ? resolveResourceField(amountField, name.slice(amountField.length + 1), cluster)
    : resolveAttributeField(name, cluster);
}

/** Returns a getter for the value that is matched, sorted and grouped by: for a repeated attribute, the first. */
export function createTextGetter(field: TextField): (node: ClusterNode) => string | undefined {
  if (field.kind === 'attribute') return (node) => node.attributes.get(field.name)?.[0];
  const { name } = field;
  return name === 'maintenance' ? (node) => String(node.maintenance) : (node) => node[name];
}
