import { asObject, asString, type JsonObject } from '../../../model/json.ts';
import { getOrCreate } from '../../../model/lazy.ts';

/** Fault domains use Marathon's field names, because an agent may also have attributes named "region" and "zone". */
export const REGION_ATTRIBUTE = '@region';
export const ZONE_ATTRIBUTE = '@zone';

const JSON_STRING_SOURCE = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const ATTRIBUTES_PATTERN = new RegExp(String.raw`"attributes"\s*:\s*\{[^"{}]*(?:${JSON_STRING_SOURCE}[^"{}]*)*\}`, 'g');
const STRING_OR_KEY_PATTERN = new RegExp(String.raw`(${JSON_STRING_SOURCE})(\s*:)?`, 'g');
const REPEATED_KEY_SEPARATOR = '\0';

function markKeysInObject(objectText: string): string {
  const seenKeys = new Set<string>();
  const start = objectText.indexOf('{');
  const members = objectText
    .slice(start)
    .replace(STRING_OR_KEY_PATTERN, (match, key: string, colon?: string, offset?: number) => {
      if (!colon) return match;
      if (seenKeys.has(key)) return `${key.slice(0, -1)}\\u0000${offset}":`;
      seenKeys.add(key);
      return match;
    });
  return objectText.slice(0, start) + members;
}

/** Appends a unique suffix to each repeated attribute key, because JSON.parse keeps only the last value of a key. */
export function markRepeatedKeys(text: string): string {
  const markedByText = new Map<string, string>();
  return text.replace(ATTRIBUTES_PATTERN, (objectText) =>
    getOrCreate(markedByText, objectText, () => markKeysInObject(objectText)),
  );
}

export const getFaultDomainName = (domain: unknown, part: 'region' | 'zone'): string | null =>
  asString(asObject(asObject(asObject(domain).fault_domain)[part]).name);

type Attributes = ReadonlyMap<string, readonly string[]>;

/** Creates a parser that interns values and whole attribute maps, since many agents have equal ones. */
export function createAttributeParser(): (agent: JsonObject) => Attributes {
  const listsByValue = new Map<unknown, readonly string[]>();
  const getSharedList = (value: unknown): readonly string[] =>
    listsByValue.get(value) ?? getOrCreate(listsByValue, value, () => [String(value)]);
  const parseAttributes = (source: JsonObject, region: string | null, zone: string | null): Attributes => {
    const attributes = new Map<string, readonly string[]>();
    for (const key in source) {
      const value = source[key];
      if (typeof value === 'object') continue;
      const separatorIndex = key.indexOf(REPEATED_KEY_SEPARATOR);
      const name = separatorIndex < 0 ? key : key.slice(0, separatorIndex);
      attributes.set(
        name,
        separatorIndex < 0 ? getSharedList(value) : [...(attributes.get(name) ?? []), String(value)],
      );
    }
    if (region) attributes.set(REGION_ATTRIBUTE, getSharedList(region));
    if (zone) attributes.set(ZONE_ATTRIBUTE, getSharedList(zone));
    return attributes;
  };
  const attributesByKey = new Map<string, Attributes>();
  return ({ attributes, domain }) => {
    const parts = [
      asObject(attributes),
      getFaultDomainName(domain, 'region'),
      getFaultDomainName(domain, 'zone'),
    ] as const;
    return getOrCreate(attributesByKey, JSON.stringify(parts), () => parseAttributes(...parts));
  };
}
