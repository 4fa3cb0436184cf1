/** Compiles the comparison of a text field into a predicate on the field's value. */
import { RE2JS } from 're2js';
import { quoteExcerpt } from '../messages/excerpt.ts';
import { DEFAULT_PARTITION_ALIAS } from '../model/filter-term.ts';
import { parseDecimal } from './decimal.ts';
import { throwFilterError } from './error.ts';
import type { TextField } from './field.ts';
import { RELATIONAL_OPERATORS } from './operators.ts';
import type { ComparisonTerm } from './parse.ts';

type TextPredicate = (text: string) => boolean;

/** Shared by all the regular expressions of one filter. */
export interface PatternBudget {
  remainingProgramSize: number;
}

const MAX_PATTERN_LENGTH = 500;
/** Matching time is proportional to the compiled size, which a repetition such as a{999} multiplies. */
const MAX_PROGRAM_SIZE = 500;
const MAX_SYNTAX_ERROR_LENGTH = 80;

const BOOLEAN_ALIASES: ReadonlyMap<string, string> = new Map([
  ['true', 'true'],
  ['yes', 'true'],
  ['false', 'false'],
  ['no', 'false'],
]);

export const createPatternBudget = (): PatternBudget => ({ remainingProgramSize: MAX_PROGRAM_SIZE });

const throwPatternSizeError = (): never =>
  throwFilterError('its patterns are too large; shorten them or use fewer repeats');

function compilePattern(source: string, isCaseInsensitive: boolean, budget: PatternBudget): TextPredicate {
  if (source.length > MAX_PATTERN_LENGTH) throwPatternSizeError();
  let pattern: RE2JS;
  try {
    pattern = RE2JS.compile(source, isCaseInsensitive ? RE2JS.CASE_INSENSITIVE : 0);
  } catch (error) {
    const cause = (error as Error).message.replace('error parsing regexp: ', '').slice(0, MAX_SYNTAX_ERROR_LENGTH);
    throwFilterError(`${quoteExcerpt(source)} is not an RE2 pattern (${cause})`);
  }
  budget.remainingProgramSize -= pattern.programSize();
  if (budget.remainingProgramSize < 0) throwPatternSizeError();
  return (text) => pattern.test(text);
}

/** Whether `text` is a list of ranges, such as "[1-2, 5-6]", that contains one of `numbers`. */
function hasNumberInRanges(text: string, numbers: readonly number[]): boolean {
  if (!/^\[[\d\s,-]*\]$/.test(text)) return false;
  return [...text.matchAll(/(\d+)-(\d+)/g)].some(([, begin, end]) =>
    numbers.some((number) => number >= Number(begin) && number <= Number(end)),
  );
}

function compileEquality(field: TextField, values: readonly string[]): TextPredicate {
  if (field.kind === 'attribute') {
    // A Hadoop rack is a path; its leading slash is optional in a filter.
    const texts = new Set(field.name === 'rack' ? values.flatMap((value) => [value, `/${value}`]) : values);
    const numbers = values.map(parseDecimal).filter((number) => !Number.isNaN(number));
    return (text) =>
      texts.has(text) ||
      (numbers.length > 0 && (numbers.includes(parseDecimal(text)) || hasNumberInRanges(text, numbers)));
  }
  if (field.name === 'id') return (text) => values.includes(text);
  if (field.name === 'partition') {
    return (text) => values.includes(text) || (text === '' && values.includes(DEFAULT_PARTITION_ALIAS));
  }
  const lowerValues = values.map((value) => value.toLowerCase());
  const expectedValues = new Set(
    field.name === 'maintenance'
      ? lowerValues.map((value) => BOOLEAN_ALIASES.get(value) ?? throwFilterError('maintenance is true or false'))
      : lowerValues,
  );
  return (text) => expectedValues.has(text.toLowerCase());
}

/** Ignores the negation in `!=` and `!~`, which the caller applies. Throws InputError. */
export function compileTextPredicate(field: TextField, term: ComparisonTerm, budget: PatternBudget): TextPredicate {
  const [firstValue = ''] = term.values;
  if (term.operator.endsWith('~')) {
    return compilePattern(firstValue, field.kind === 'built-in' && ['host', 'state'].includes(field.name), budget);
  }
  const compareNumbers = RELATIONAL_OPERATORS[term.operator];
  if (!compareNumbers) return compileEquality(field, term.values);
  const operand = parseDecimal(firstValue);
  if (Number.isNaN(operand) || term.values.length > 1) {
    throwFilterError(
      `${quoteExcerpt(term.field + term.operator)} needs one plain number, not ${quoteExcerpt(term.values.join(','))}`,
    );
  }
  return (text) => compareNumbers(parseDecimal(text), operand);
}
