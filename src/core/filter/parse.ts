import { MAX_EXCERPT_LENGTH, quoteExcerpt } from '../messages/excerpt.ts';
import type { Operator } from '../model/filter-term.ts';
import { throwFilterError } from './error.ts';

/** These limits bound the time that a filter from a link can consume in the page or on the server. */
export const MAX_FILTER_LENGTH = 4000;
const MAX_TERM_COUNT = 50;

export interface ComparisonTerm {
  kind: 'compare';
  field: string;
  operator: Operator;
  values: string[];
}

export type FilterTerm =
  | { kind: 'word'; word: string; isNegated: boolean }
  | { kind: 'has'; field: string; isNegated: boolean }
  | ComparisonTerm;

const OPERATOR_ALIASES: Readonly<Record<string, Operator>> = { '==': '=', '=~': '~', '≠': '!=', '≥': '>=', '≤': '<=' };

// The tokens, as sticky regular expressions.
const SPACE = /[\s\u200b]*/y;
const NEGATION = /!\s*/y;
const HAS_PREFIX = /has\s*:\s*/iy;
const FIELD_NAME = /[^\s\u200b=!~<>≠≥≤,"]+/y;
const OPERATOR = /\s*(?:==|=~|!=|!~|>=|<=|[=~<>≠≥≤])/y;
const EXTRA_OPERATOR_CHARACTERS = /[=<>]+/y;
const VALUE = /[^\s\u200b,"]+/y;
const REGEXP_SOURCE = /\S+/y;
const COMMA = /\s*,\s*/y;
const OPENING_QUOTE = /["'“‘]/y;
/** A quote is escaped by doubling it, so that the backslashes of a regular expression need no escaping. */
const QUOTED_STRING = /"(?:[^"]|"")*"|'(?:[^']|'')*'|“[^”]*”|‘[^’]*’/y;
const UNIT = /\s+(?:[kmgtp]i?b?|v?(?:cpu|core)s?|gpus?)(?=\s|$)(?!\s*[=!~<>])/iy;
const AMOUNT_FIELD_PREFIX = /^(?:total|allocated|held|idle|offerable)\./i;

class Scanner {
  position = 0;

  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  /** Advances past a match of the sticky `pattern` and returns it, or returns null. */
  consumeToken(pattern: RegExp): string | null {
    pattern.lastIndex = this.position;
    const token = pattern.exec(this.text)?.[0] ?? null;
    this.position += token?.length ?? 0;
    return token;
  }

  /** Returns the unescaped content of a quoted string, or else the match of `barePattern`. */
  consumeString(barePattern: RegExp): string | null {
    const quoted = this.consumeToken(QUOTED_STRING);
    if (quoted) return quoted.slice(1, -1).replaceAll(quoted.charAt(0).repeat(2), quoted.charAt(0));
    return this.consumeToken(OPENING_QUOTE)
      ? throwFilterError('a quote is not closed; add the closing one')
      : this.consumeToken(barePattern);
  }

  get remainingText(): string {
    return this.text.slice(this.position);
  }
}

function parseValues(scanner: Scanner, field: string, operator: Operator): string[] {
  const isPattern = operator.endsWith('~');
  const values: string[] = [];
  const extraCharacters = scanner.consumeToken(EXTRA_OPERATOR_CHARACTERS);
  if (extraCharacters)
    throwFilterError(`${quoteExcerpt(operator + extraCharacters)} is no operator; use =, !=, ~, !~, >, >=, < or <=`);
  let isAfterSpace = scanner.consumeToken(SPACE) !== '';
  for (;;) {
    // In "rack= zone=a", what follows the space is the next term, not a value.
    const isNextTerm = isAfterSpace && !isPattern && /^(?:!|has:|[^\s,"'“‘]*[=~<>])/i.test(scanner.remainingText);
    const value = isNextTerm ? null : scanner.consumeString(isPattern ? REGEXP_SOURCE : VALUE);
    if (value === null)
      return throwFilterError(`${quoteExcerpt(field + operator)} lacks a value; write "" for an empty one`);
    values.push(value + ((AMOUNT_FIELD_PREFIX.test(field) && /\d$/.test(value) && scanner.consumeToken(UNIT)) || ''));
    const comma = isPattern ? null : scanner.consumeToken(COMMA);
    if (comma === null) return values;
    isAfterSpace = comma !== ',';
  }
}

function parseTerm(scanner: Scanner): FilterTerm {
  const start = scanner.position;
  const isNegated = scanner.consumeToken(NEGATION) !== null;
  if (scanner.consumeToken(HAS_PREFIX)) {
    const field =
      scanner.consumeString(FIELD_NAME) ?? throwFilterError('"has:" lacks the name of an attribute, as in has:ssd');
    return { kind: 'has', field, isNegated };
  }
  const isUnquoted = !/["'“‘]/.test(scanner.text.charAt(scanner.position));
  const field =
    scanner.consumeString(FIELD_NAME) ??
    throwFilterError(`cannot read ${quoteExcerpt(scanner.text.slice(start))}; write terms such as rack=r1`);
  const operatorText = scanner.consumeToken(OPERATOR)?.trim();
  if (operatorText === undefined) {
    if (isUnquoted && /^(?:and|or|not|&&?|\|\|?)$/i.test(field)) {
      throwFilterError(
        `${quoteExcerpt(field)} is not needed: terms apart by spaces must all hold, and rack=r1,r2 means either`,
      );
    }
    return { kind: 'word', word: field, isNegated };
  }
  if (isNegated)
    throwFilterError(
      `"!" cannot start a comparison; write ${field.slice(0, MAX_EXCERPT_LENGTH)}!=… or ${field.slice(0, MAX_EXCERPT_LENGTH)}!~…`,
    );
  const operator = OPERATOR_ALIASES[operatorText] ?? (operatorText as Operator);
  const values = parseValues(scanner, field, operator);
  return { kind: 'compare', field, operator, values };
}

/** Returns the terms of `text`, all of which must match. Throws InputError for a syntax error. */
export function parseFilter(text: string): FilterTerm[] {
  if (text.length > MAX_FILTER_LENGTH)
    throwFilterError(`it is longer than ${MAX_FILTER_LENGTH} characters; use a pattern or an attribute`);
  const scanner = new Scanner(text);
  const terms: FilterTerm[] = [];
  for (scanner.consumeToken(SPACE); scanner.position < text.length; scanner.consumeToken(SPACE)) {
    if (terms.length === MAX_TERM_COUNT)
      throwFilterError(`it has more than ${MAX_TERM_COUNT} terms; join values with commas`);
    terms.push(parseTerm(scanner));
  }
  return terms;
}
