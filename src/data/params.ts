import type { Params } from '../core/model/link.ts';

/** These characters have no special meaning in a query string's value, so links leave them unescaped. */
const SAFE_ESCAPES = /%(2C|2F|3A|3B|3D|40)/g;

/** Values of a repeated parameter are joined by commas, or for `watch`, whose values hold commas, by semicolons. */
export function parseParams(search: string): Params {
  const searchParams = new URLSearchParams(search);
  return Object.fromEntries(
    [...searchParams.keys()].map((key) => [key, searchParams.getAll(key).join(key === 'watch' ? ';' : ',')]),
  );
}

/** The query string with its "?", or an empty string. An empty value stays: it names the default partition. */
export function formatParams(params: Params): string {
  const pairs = Object.entries(params).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const [name, text = ''] = new URLSearchParams([[key, value]]).toString().split('=');
    return `${name}=${text.replace(SAFE_ESCAPES, decodeURIComponent)}`;
  });
  return pairs.length > 0 ? `?${pairs.join('&')}` : '';
}

export const pickParams = (params: Params, keys: readonly string[]): Params =>
  Object.fromEntries(keys.flatMap((key) => (params[key] === undefined ? [] : [[key, params[key]]])));
