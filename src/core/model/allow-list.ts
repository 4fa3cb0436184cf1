/** Combinators for allow-lists: only the listed fields of a response leave the server. */
import { isObject } from './json.ts';

/** Returns the allowed part of a JSON value, or undefined to omit the value. */
export type ValueFilter = (value: unknown) => unknown;

export const isPrimitive = (value: unknown): boolean => value !== undefined && typeof value !== 'object';

export const keepPrimitive: ValueFilter = (value) => (isPrimitive(value) ? value : undefined);

const splitKeys = (keys: string): string[] => keys.match(/\S+/g) ?? [];

/** Maps each of the whitespace-separated `keys` to `filter`. */
export const mapKeysToFilter = (keys: string, filter: ValueFilter): Record<string, ValueFilter> =>
  Object.fromEntries(splitKeys(keys).map((key) => [key, filter]));

/**
 * Creates a filter that keeps only the listed fields of an object. The whitespace-separated `primitiveKeys` are omitted
 * if their value is an object or an array, which could contain unlisted fields.
 */
export function createObjectFilter(
  primitiveKeys: string,
  nestedFilters: Record<string, ValueFilter> = {},
): ValueFilter {
  const filters = Object.entries({ ...mapKeysToFilter(primitiveKeys, keepPrimitive), ...nestedFilters }).map(
    ([key, filter]) => ({ key, filter }),
  );
  return (value) => {
    if (!isObject(value)) return undefined;
    const result: Record<string, unknown> = {};
    for (const { key, filter } of filters) {
      const field = value[key];
      const filtered = field === undefined ? undefined : filter(field);
      if (filtered !== undefined) result[key] = filtered;
    }
    return result;
  };
}

/** Creates a filter that applies `filter` to each item of an array. */
export const keepItems =
  (filter: ValueFilter): ValueFilter =>
  (value) =>
    Array.isArray(value) ? value.map((item) => filter(item)).filter((item) => item !== undefined) : undefined;

/** Creates a filter for an object whose keys are data, such as role names. It applies `filter` to each value. */
export const keepValues =
  (filter: (value: unknown, key: string) => unknown): ValueFilter =>
  (value) => {
    if (!isObject(value)) return undefined;
    // The spread preserves a key named "__proto__".
    const result: Record<string, unknown> = { ...value };
    for (const key in result) result[key] = filter(result[key], key);
    return result;
  };
