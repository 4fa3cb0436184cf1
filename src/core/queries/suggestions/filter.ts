/** Autocompletion for the node filter language. */
import { resolveField } from '../../filter/field.ts';
import { MAX_FILTER_LENGTH } from '../../filter/parse.ts';
import {
  countValues,
  formatFieldName,
  listAttributeFields,
  listGroupingFields,
  listMostCommonValues,
} from '../../filter/values.ts';
import { formatCount, formatPartitionName } from '../../messages/format.ts';
import { getTerminology } from '../../messages/formatter.ts';
import type { Cluster } from '../../model/cluster.ts';
import { InputError } from '../../model/errors.ts';
import { AMOUNT_FIELDS, quoteFilterValue } from '../../model/filter-term.ts';
import type { Query } from '../query.ts';
import { listClusterResources } from '../table/resource-columns.ts';

const MAX_SUGGESTION_COUNT = 12;

export interface Suggestion {
  label: string;
  detail: string;
  /** The whole input text, with its incomplete last token replaced by the suggestion. */
  text: string;
}

/** `replacement` replaces the incomplete last token. */
type Completion = Omit<Suggestion, 'text'> & { replacement: string };

/** Captures a quoted or a bare field, the operator and, after any complete values, the incomplete value. */
const COMPARISON_PATTERN = /^(?:"([^"]*)"|([^\s=!~<>"]+))(!?=|[<>]=?|!?~)(?:(?:"[^"]*"|[^,"]*),)*(.*)$/s;
/** Matches one whitespace-delimited term, whose last quote may be unclosed. */
const TERM_PATTERN = /(?:"[^"]*(?:"|$)|[^\s"])*/g;

const EXAMPLE_SIZES: ReadonlyMap<string, readonly string[]> = new Map([
  ['mem', ['1GiB', '4GiB', '8GiB', '32GiB']],
  ['disk', ['10GiB', '100GiB', '1TiB']],
]);
const EXAMPLE_COUNTS = ['1', '2', '4', '8'];

const EXAMPLE_AMOUNT_FIELD = 'offerable.mem';
/** With an empty input these are always among the suggestions, to demonstrate the syntax. */
const SYNTAX_COMPLETIONS: readonly Completion[] = [
  {
    label: EXAMPLE_AMOUNT_FIELD,
    detail: `as in ${EXAMPLE_AMOUNT_FIELD}>=8GiB`,
    replacement: `${EXAMPLE_AMOUNT_FIELD}>=`,
  },
  { label: 'has:', detail: 'carries an attribute', replacement: 'has:' },
  { label: 'host~', detail: 'matches a pattern', replacement: 'host~' },
];

/** Returns the items whose label contains `token` in any case, with prefix matches first. */
function filterByToken<Item>(items: readonly Item[], token: string, getLabel: (item: Item) => string): Item[] {
  const searchText = token.toLowerCase().replace(/^"|"$/g, '');
  const isPrefixMatch = (item: Item): boolean => getLabel(item).toLowerCase().startsWith(searchText);
  return items
    .filter((item) => getLabel(item).toLowerCase().includes(searchText))
    .sort((a, b) => Number(isPrefixMatch(b)) - Number(isPrefixMatch(a)));
}

function listValueCompletions(cluster: Cluster, fieldName: string, operator: string, token: string): Completion[] {
  const field = resolveField(fieldName, cluster);
  if (field.kind === 'resource') {
    const examples = token ? [] : (EXAMPLE_SIZES.get(field.resource) ?? EXAMPLE_COUNTS);
    return examples.map((label) => ({ label, detail: '', replacement: `${label} ` }));
  }
  if (operator.endsWith('~')) return [];
  const formatValue = (value: string): string => (fieldName === 'partition' ? formatPartitionName(value) : value);
  const counts = filterByToken([...countValues(cluster.nodes ?? [], field)], token, ([value]) => formatValue(value));
  return listMostCommonValues(counts, MAX_SUGGESTION_COUNT).map(({ value, count }) => ({
    label: formatValue(value),
    detail: formatCount(count, getTerminology(cluster).node),
    replacement: `${quoteFilterValue(formatValue(value))} `,
  }));
}

function listFieldCompletions(cluster: Cluster, isHasTerm: boolean): Completion[] {
  const textCompletions = (isHasTerm ? listAttributeFields : listGroupingFields)(cluster).map((field) => ({
    label: formatFieldName(field),
    detail:
      field.kind === 'attribute'
        ? `on ${formatCount(cluster.getAttributeCounts().get(field.name) ?? 0, getTerminology(cluster).node)}`
        : '',
    replacement: quoteFilterValue(formatFieldName(field)) + (isHasTerm ? ' ' : '='),
  }));
  if (isHasTerm) return textCompletions;
  const amountCompletions = AMOUNT_FIELDS.toReversed()
    .flatMap((amountField) => listClusterResources(cluster).map(([, resource]) => `${amountField}.${resource}`))
    .filter((name) => name !== EXAMPLE_AMOUNT_FIELD)
    .map((name) => ({ label: name, detail: '', replacement: `${quoteFilterValue(name)}>=` }));
  return [
    ...textCompletions.toSpliced(MAX_SUGGESTION_COUNT - SYNTAX_COMPLETIONS.length, 0, ...SYNTAX_COMPLETIONS),
    ...amountCompletions,
    { label: '!has:', detail: 'lacks an attribute', replacement: '!has:' },
  ];
}

/** Returns the incomplete last token of `term` and its completions. */
function completeTerm(term: string, cluster: Cluster): { token: string; completions: Completion[] } {
  const [, quotedField, bareField, operator, value = ''] = COMPARISON_PATTERN.exec(term) ?? [];
  if (operator) {
    return {
      token: value,
      completions: listValueCompletions(cluster, quotedField ?? bareField ?? '', operator, value),
    };
  }
  const token = term.replace(/^!?has:/i, '');
  return {
    token,
    completions: filterByToken(listFieldCompletions(cluster, token !== term), token, ({ label }) => label),
  };
}

/** The completions of the filter `text`. An invalid `text` has none. */
export const filterSuggestions: Query<{ text: string }, Suggestion[]> = {
  parseInput: ({ text = '' }) => ({ text }),
  run({ cluster }, { text }) {
    if (text.length > MAX_FILTER_LENGTH) return [];
    const lastTerm = [...text.matchAll(TERM_PATTERN)].find(
      (match) => match.index + match[0].length === text.length,
    )?.[0];
    try {
      const { token, completions } = completeTerm(lastTerm ?? '', cluster);
      const prefix = text.slice(0, text.length - token.length);
      return completions
        .slice(0, MAX_SUGGESTION_COUNT)
        .map(({ label, detail, replacement }) => ({ label, detail, text: prefix + replacement }));
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  },
};
