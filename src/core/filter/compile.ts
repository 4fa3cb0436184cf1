import { MAX_EXCERPT_LENGTH, quoteExcerpt } from '../messages/excerpt.ts';
import { type Amounts, getAmount, toFixedPoint } from '../model/amounts.ts';
import type { Cluster } from '../model/cluster.ts';
import { InputError } from '../model/errors.ts';
import { BUILT_IN_FIELDS } from '../model/filter-term.ts';
import { getOrCreate } from '../model/lazy.ts';
import type { ClusterNode } from '../model/node.ts';
import { parseQuantity } from '../model/quantity.ts';
import { throwFilterError } from './error.ts';
import { createTextGetter, type ResourceField, resolveField, type TextField } from './field.ts';
import { RELATIONAL_OPERATORS } from './operators.ts';
import { type ComparisonTerm, type FilterTerm, parseFilter } from './parse.ts';
import { compileTextPredicate, createPatternBudget, type PatternBudget } from './text-predicate.ts';

/** `getOfferable` is called only by a term on an offerable amount. */
export type NodeFilter = (node: ClusterNode, getOfferable: () => Amounts) => boolean;

function compileTextComparison(field: TextField, term: ComparisonTerm, budget: PatternBudget): NodeFilter {
  const getText = createTextGetter(field);
  const matchText = compileTextPredicate(field, term, budget);
  const isNegated = term.operator.startsWith('!');
  // An attribute has few distinct values, so the result for each is memoized.
  const resultsByValue = new Map<string, boolean>();
  const isMatch =
    field.kind === 'attribute'
      ? (text: string): boolean => getOrCreate(resultsByValue, text, () => matchText(text))
      : matchText;
  return (node) => {
    const text = getText(node);
    return (text !== undefined && isMatch(text)) !== isNegated;
  };
}

function createAmountGetter({
  amountField,
  resourceIndex,
}: ResourceField): (...args: Parameters<NodeFilter>) => number {
  return amountField === 'offerable'
    ? (_, getOfferable) => getAmount(getOfferable(), resourceIndex)
    : (node) => getAmount(node[amountField], resourceIndex);
}

/** An unknown amount (NaN) matches no comparison, not even `!=`. */
function compileAmountComparison(field: ResourceField, term: ComparisonTerm): NodeFilter {
  if (term.operator.endsWith('~'))
    throwFilterError(`${quoteExcerpt(term.field)} is an amount; compare it with =, >= or <`);
  const compareNumbers = RELATIONAL_OPERATORS[term.operator];
  const joinedValues = term.values.join(',');
  // The comma in "8,192" may be a thousands separator, so it is never read as the two values 8 and 192.
  const quantities = compareNumbers || /\d,\d{3}(?!\d)/.test(joinedValues) ? [joinedValues] : term.values;
  const operands = quantities.map((text) =>
    toFixedPoint(parseQuantity(field.resource, text, `Filter: ${term.field.slice(0, MAX_EXCERPT_LENGTH)}`)),
  );
  const getNodeAmount = createAmountGetter(field);
  if (compareNumbers)
    return (node, getOfferable) => compareNumbers(getNodeAmount(node, getOfferable), operands[0] as number);
  return (node, getOfferable) => {
    const amount = getNodeAmount(node, getOfferable);
    return !Number.isNaN(amount) && operands.includes(amount) === (term.operator === '=');
  };
}

/** A bare word matches a substring of the host name, in any case. */
function compileWordTerm(word: string, cluster: Cluster): NodeFilter {
  const [name = '', ...valueParts] = word.split(':');
  if (
    valueParts.length > 0 &&
    (cluster.getAttributeCounts().has(name) || BUILT_IN_FIELDS.some((field) => field === name))
  ) {
    throwFilterError(`write ${quoteExcerpt(`${name}=${valueParts.join(':')}`)}, with = and not a colon`);
  }
  const substring = word.toLowerCase();
  return (node) => node.host.toLowerCase().includes(substring);
}

/** `has:` on a resource that is not also an attribute tests for a positive total. */
function compileHasTerm(name: string, cluster: Cluster): NodeFilter {
  const isResource = cluster.resourceNames.findIndex(name) !== undefined && !cluster.getAttributeCounts().has(name);
  const field = resolveField(isResource ? `total.${name}` : name, cluster);
  if (field.kind === 'resource') {
    const getNodeAmount = createAmountGetter(field);
    return (node, getOfferable) => getNodeAmount(node, getOfferable) > 0;
  }
  if (field.kind === 'attribute') return (node) => node.attributes.has(field.name);
  return (node) => Boolean(node[field.name]);
}

function compileTerm(term: FilterTerm, cluster: Cluster, budget: PatternBudget): NodeFilter {
  if (term.kind === 'compare') {
    const field = resolveField(term.field, cluster);
    return field.kind === 'resource'
      ? compileAmountComparison(field, term)
      : compileTextComparison(field, term, budget);
  }
  const isMatch = term.kind === 'word' ? compileWordTerm(term.word, cluster) : compileHasTerm(term.field, cluster);
  return term.isNegated ? (node, getOfferable) => !isMatch(node, getOfferable) : isMatch;
}

/** An empty `filter` matches every node. Throws an InputError whose `field` is `parameterName`, or a MissingDataError. */
export function compileFilter(filter: string, cluster: Cluster, parameterName?: string): NodeFilter {
  const budget = createPatternBudget();
  try {
    const termFilters = parseFilter(filter).map((term) => compileTerm(term, cluster, budget));
    return (node, getOfferable) => termFilters.every((isMatch) => isMatch(node, getOfferable));
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message, parameterName) : error;
  }
}
