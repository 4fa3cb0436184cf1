import { asObject, isObject, type JsonObject } from '../../../model/json.ts';

// Depending on the endpoint and the release, YARN serializes a number or a boolean as a string, a one-item list as
// the item itself, and an empty list as null, "", {} or an absent key.

export function parseList(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return value === null || value === undefined || value === '' ? [] : [value];
}

/** Returns the non-empty objects of `{ [key]: [...] }`. */
export const parseRows = (wrapper: unknown, key: string): JsonObject[] =>
  parseList(asObject(wrapper)[key]).filter((row): row is JsonObject => isObject(row) && Object.keys(row).length > 0);

export const parseStrings = (value: unknown): string[] =>
  parseList(value).flatMap((name) => (typeof name === 'string' || typeof name === 'number' ? [String(name)] : []));

export const parseString = (value: unknown): string | null =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : null;

export function parseNumber(value: unknown): number | null {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : null;
}

export function parseBoolean(value: unknown): boolean | null {
  const text = typeof value === 'string' ? value.trim().toLowerCase() : value;
  if (text === true || text === 'true') return true;
  return text === false || text === 'false' ? false : null;
}

const JAVA_INT_MAX = 2 ** 31 - 1;

/** Java's Integer.MAX_VALUE and Long.MAX_VALUE both mean "no limit". */
export const isUnlimited = (number: number): boolean => number === JAVA_INT_MAX || number >= 2 ** 62;

export function parseCountLimit(value: unknown): number {
  const number = parseNumber(value);
  return number === null || number < 0 || isUnlimited(number) ? Number.POSITIVE_INFINITY : number;
}

/** Normalizes both names of the default partition to "". */
export function parsePartitionName(value: unknown): string {
  const name = parseString(value)?.trim() ?? '';
  return name === '<DEFAULT_PARTITION>' ? '' : name;
}
