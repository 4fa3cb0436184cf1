/** The field names of the node filter language, and functions that write its terms. `filter/` parses them. */

export type Operator = '=' | '!=' | '~' | '!~' | '>' | '>=' | '<' | '<=';

export const BUILT_IN_FIELDS = ['host', 'id', 'state', 'partition', 'maintenance'] as const;
export const AMOUNT_FIELDS = ['total', 'allocated', 'held', 'idle', 'offerable'] as const;

export type BuiltInField = (typeof BUILT_IN_FIELDS)[number];
export type AmountField = (typeof AMOUNT_FIELDS)[number];

/** A value of `partition` that means the default partition, whose name is empty. */
export const DEFAULT_PARTITION_ALIAS = '(default)';

const RESERVED_FIELD_PATTERN = new RegExp(
  `^(?:(?:${BUILT_IN_FIELDS.join('|')})$|(?:attr|${AMOUNT_FIELDS.join('|')})\\.)`,
  'i',
);

/** Quotes `text` unless it parses as one bare name or value. */
export const quoteFilterValue = (text: string): string =>
  /^(?!has\s*:)[^\s\u200b=!~<>≠≥≤,"'“‘]+$/i.test(text) && text.toLowerCase() !== 'has'
    ? text
    : `"${text.replaceAll('"', '""')}"`;

/** Returns the field name of an attribute, with the prefix "attr." if a reserved name shadows it. */
export const formatAttributeField = (name: string): string =>
  RESERVED_FIELD_PATTERN.test(name) ? `attr.${name}` : name;

/** Returns one term, quoted as needed. It matches any of `values`. */
export function formatFilterTerm(field: string, operator: Operator | 'has' | '!has', ...values: string[]): string {
  if (operator === 'has' || operator === '!has') return `${operator}:${quoteFilterValue(field)}`;
  return (
    quoteFilterValue(field) +
    operator +
    (operator.endsWith('~') ? quoteFilterValue(values.join('|')) : values.map(quoteFilterValue).join(','))
  );
}

/** Returns the conjunction of two filters. */
export const joinFilters = (first: string | undefined, second: string): string => `${first ?? ''} ${second}`.trim();
